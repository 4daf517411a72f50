/* One pass over the words of a text. Nothing that a shell would run is taken for a secret, or code
 * could hide from the log by posing as one. */
#include "engine/redact/shapes.h"

#include "engine/redact/names.h"

enum { SHORTEST_SECRET = 4, SHORTEST_KEY_LINE = 16, LONGEST_VALUE = 4096, LONGEST_LOGIN = 256 };

typedef struct {
    Arena *arena;
    Str text;
    SecretSpans found;
    Str previous;                                   /* the last word */
    Str pending;                                    /* a secret's name, whose `value` may follow */
    enum { P_NONE, P_ATTACHED, P_SEPARATE } option; /* how this command's -p takes a password */
    bool setting;                                   /* this command is some `config set` */
} ShapeSearch;

/* What a name or a command says of the value after it. */
typedef struct {
    Hint hint;
    bool phrase;    /* it may have spaces */
    bool like_code; /* a bare word here could be a variable */
    bool like_prose;
} Lead;

static bool is_name_char(int c)
{
    return is_word(c) || c == '-' || c == '.';
}

static bool is_base64_char(int c)
{
    return is_alpha(c) || is_digit(c) || c == '+' || c == '/' || c == '=';
}

static bool is_blank(int c)
{
    return c == ' ' || c == '\t';
}

static bool is_quoting(char c)
{
    return is_one_of(c, "\\\"'");
}

/* Looking ahead of a word must not make the search quadratic. */
static size_t skip(Str text, size_t at, bool (*accepts)(int))
{
    for (size_t end = at + LONGEST_VALUE; at < end && accepts(str_at(text, at));)
        at++;
    return at;
}

static bool runs_code(Str text, size_t at)
{
    char c = str_at(text, at);
    return c == '`' || (c == '$' && is_one_of(str_at(text, at + 1), "({"));
}

/* The end of an unquoted word, within `most` bytes. */
static size_t bare_end(Str text, size_t at, size_t most)
{
    size_t end = at;
    while (end < at + most && (unsigned char)str_at(text, end) > ' ' && !runs_code(text, end) &&
           !is_one_of(text.ptr[end], "\"'\\;&|<>()[]{},"))
        end++;
    return end;
}

static bool is_variable(Str value)
{
    return (value.ptr[0] == '$' && !is_digit(str_at(value, 1)) &&
            skip(value, 1, is_word) == value.len) ||
           (value.ptr[0] == '{' && str_ends(value, STR("}"))) ||
           (value.ptr[0] == '%' && (str_ends(value, STR("%")) || str_ends(value, STR(")s"))));
}

/* Records a secret. Like each of the searches below, returns where to go on from. */
static size_t found(ShapeSearch *search, size_t start, size_t end)
{
    PUSH(search->arena, &search->found, (Span){(uint32_t)start, (uint32_t)end});
    return end;
}

/* Gives `otherwise` unless the stretch can be a secret, given the hint. */
static size_t offer(ShapeSearch *search, size_t start, size_t end, Hint hint, size_t otherwise)
{
    Str value = str_slice(search->text, start, end);
    if (value.len < SHORTEST_SECRET || is_variable(value) || word_is_placeholder(value) ||
        (hint != HINT_SURE && !word_looks_generated(value)))
        return otherwise;
    return found(search, start, end);
}

/* The lines of base64 after a PEM header, which may be in a string, with `\n` between them. */
static size_t private_key(ShapeSearch *search, size_t at)
{
    Str text = search->text;
    for (bool first = true;; first = false) {
        size_t start = at;
        while (is_space(str_at(text, start)) || is_quoting(str_at(text, start)))
            start += text.ptr[start] == '\\' ? 2 : 1;
        Str line = str_skip(text, start);
        if (str_starts(line, STR("Proc-Type:")) || str_starts(line, STR("DEK-Info:"))) {
            at = bare_end(text, skip(text, start + strlen("Proc-Type:"), is_blank), LONGEST_LOGIN);
            at = bare_end(text, at + 1, LONGEST_LOGIN);
            continue;
        }
        size_t end = skip(text, start, is_base64_char);
        bool last = !first && (str_contains(str_slice(text, end, end + 16), STR("-----END")) ||
                               str_starts(str_skip(text, end), STR("\n=")));
        if (end == start || (end - start < SHORTEST_KEY_LINE && !last))
            return at;
        at = found(search, start, end);
    }
}

/* `user:password@host`, or a token in the user's place. People leave symbols unescaped there. */
static size_t url_login(ShapeSearch *search, size_t at)
{
    Str text = search->text;
    size_t end = at, colon = NOT_FOUND, sign = NOT_FOUND;
    for (; end < at + LONGEST_LOGIN && (unsigned char)str_at(text, end) > ' '; end++) {
        char c = text.ptr[end];
        bool in_port = colon != NOT_FOUND && skip(text, colon + 1, is_digit) == end;
        if (is_one_of(c, "\"'<>|;") || runs_code(text, end) ||
            (c == '/' && (colon == NOT_FOUND || sign != NOT_FOUND || in_port)))
            break;
        colon = c == ':' && colon == NOT_FOUND && sign == NOT_FOUND ? end : colon;
        sign = c == '@' ? end : sign;
    }
    if (sign == NOT_FOUND)
        return at;
    size_t user_end = colon == NOT_FOUND ? sign : colon;
    if (user_end - at >= SHORTEST_KEY_LINE)
        offer(search, at, user_end, HINT_WEAK, at);
    Str password = str_slice(text, user_end + 1, sign);
    return password.len && !is_variable(password) ? found(search, user_end + 1, sign) : sign;
}

/* The password in `user:password`. */
static size_t user_password(ShapeSearch *search, size_t at)
{
    Str pair = str_slice(search->text, at, bare_end(search->text, at, LONGEST_LOGIN));
    size_t colon = str_find_byte(pair, ':');
    Str password = str_skip(pair, colon + 1);
    int64_t group;
    if (colon == NOT_FOUND || password.len == 0 || is_one_of(password.ptr[0], "/$") ||
        str_to_int(password, &group))
        return at;
    return found(search, at + colon + 1, at + pair.len);
}

static size_t quoted_value(ShapeSearch *search, size_t at, Lead lead, size_t otherwise)
{
    Str text = search->text;
    char quote = text.ptr[at];
    bool escaped = at > 0 && text.ptr[at - 1] == '\\';
    size_t start = at + (str_at(text, at + 1) == quote && str_at(text, at + 2) == quote ? 3 : 1);
    size_t end = start;
    for (; str_at(text, end) != quote; end++) {
        char c = str_at(text, end);
        /* A phrase could be the code between two strings, but not without a separator. */
        if (!c || c == '\n' || end - start == LONGEST_VALUE || runs_code(text, end) ||
            (is_blank(c) && (!lead.phrase || end == start || is_one_of(text.ptr[end - 1], ";&|:") ||
                             is_one_of(text.ptr[start], "\"';&|)"))))
            return otherwise;
        end += c == '\\' && !escaped && str_at(text, end + 1) == quote &&
               bare_end(text, end + 2, 1) > end + 2;
    }
    return offer(search, start, end - (end > start && text.ptr[end - 1] == '\\'), lead.hint,
                 otherwise);
}

static bool ends_entry(Str text, size_t at)
{
    at = skip(text, at, is_blank);
    return at == text.len || is_one_of(text.ptr[at], "\r\n#\"'\\,}");
}

static size_t bare_value(ShapeSearch *search, size_t at, Lead lead, size_t otherwise)
{
    Str text = search->text;
    if (is_one_of(str_at(text, at), "-=~/$") || str_starts(str_skip(text, at), STR("./")))
        return otherwise;
    size_t end = bare_end(text, at, lead.hint == HINT_SURE ? LONGEST_VALUE : LONGEST_LOGIN);
    Str value = str_slice(text, at, end);
    char next = str_at(text, end);
    if (is_one_of(next, "(["))
        return value.len < LONGEST_LOGIN ? otherwise : end;
    /* A word with no digit or symbol is as likely a variable, or the rest of a sentence. */
    bool plain = true;
    for (size_t i = 0; i < value.len; i++)
        plain &= is_alpha(value.ptr[i]) || is_one_of(value.ptr[i], "_.");
    if (plain &&
        (lead.like_code || is_one_of(next, ",)") || (lead.like_prose && !ends_entry(text, end))))
        return otherwise;
    return offer(search, at, end, lead.hint, otherwise);
}

/* A literal, perhaps with a prefix or in a call of its own: `b"x"`, `SecretStr("x")`. */
static size_t value_at(ShapeSearch *search, size_t at, Lead lead, size_t otherwise)
{
    Str text = search->text;
    size_t quote = skip(text, at, is_word);
    Str before = str_slice(text, at, quote);
    if (str_among(before, "SecretStr SecretBytes Secret String str") && str_at(text, quote) == '(')
        quote++;
    else if (!str_among(before, "b r u f rb N E"))
        quote = at;
    quote += str_at(text, quote) == '\\';
    return is_one_of(str_at(text, quote), "\"'") ? quoted_value(search, quote, lead, otherwise)
                                                 : bare_value(search, at, lead, otherwise);
}

static bool begins_entry(Str text, size_t at)
{
    while (at > 0 && is_blank(text.ptr[at - 1]))
        at--;
    return at == 0 || is_one_of(text.ptr[at - 1], "\n\"'{,-") ||
           str_ends(str_slice(text, 0, at), STR("\\n"));
}

/* After `name:`: a default in `${name:-x}`, a type and then a value, a block, or the value. */
static size_t after_colon(ShapeSearch *search, size_t start, size_t at, Lead lead, size_t otherwise)
{
    Str text = search->text;
    if (str_ends(str_slice(text, 0, start), STR("${")))
        return is_one_of(str_at(text, at), "-=") ? value_at(search, at + 1, lead, otherwise)
                                                 : otherwise;
    at = skip(text, at, is_blank);
    size_t sign = skip(text, skip(text, at, is_word), is_blank);
    if (sign > at && str_at(text, sign) == '=' && is_blank(text.ptr[sign - 1])) {
        lead.like_code = true;
        return value_at(search, skip(text, sign + 1, is_blank), lead, otherwise);
    }
    size_t block = at + 1 + (str_at(text, at + 1) == '-');
    if (is_one_of(str_at(text, at), "|>") && is_one_of(str_at(text, block), "\r\n"))
        at = skip(text, block, is_space);
    lead.like_prose = true;
    lead.like_code = !begins_entry(text, start);
    return value_at(search, at, lead, otherwise);
}

/* `--name x`, `set name x`, a line `name x`, `PASSWORD 'x'` and "the password is x". */
static size_t after_space(ShapeSearch *search, size_t start, size_t at, Lead lead, size_t otherwise)
{
    Str text = search->text;
    if (str_starts(str_skip(text, at), STR("is "))) {
        at += strlen("is ");
        lead.like_code = true;
    } else if (text.ptr[start] == '-') {
        if (str_starts(str_skip(text, start), STR("--no-")) ||
            str_starts(str_skip(text, start), STR("--with-")) ||
            str_starts(str_skip(text, start), STR("--ask-")))
            return otherwise;
    } else if (!search->setting && !str_among(search->previous, "set setx setenv ENV -x -gx -Ux")) {
        bool quoted = is_quoting(str_at(text, at)) && lead.phrase;
        lead.hint = quoted && !is_quoting(str_at(text, start - 1)) ? lead.hint : HINT_WEAK;
    }
    return value_at(search, at, lead, otherwise);
}

/* What follows a secret's name, which stands from `start` to `end`. */
static size_t named_value(ShapeSearch *search, size_t start, size_t end, Hint hint)
{
    Str text = search->text, name = str_slice(text, start, end);
    Str lower = str_lower(search->arena, name);
    Lead lead = {hint, str_contains(lower, STR("pass")) || str_contains(lower, STR("pw")) ||
                           str_contains(lower, STR("secret"))};
    size_t closed = end;
    while (closed < end + 3 && (is_quoting(str_at(text, closed)) || str_at(text, closed) == ']'))
        closed++;
    size_t sign = skip(text, closed, is_blank), at = sign + 1;
    char c = str_at(text, sign);
    if (c == ':' && str_at(text, at) != '=')
        return str_at(text, at) == ':' ? end : after_colon(search, start, at, lead, end);
    if (c == '=' || c == ':' || (c == '!' && str_at(text, at) == '=')) {
        while (at < sign + 3 && is_one_of(str_at(text, at), "=>"))
            at++;
        lead.like_code = at > sign + 1 || (sign > closed && !begins_entry(text, start)) ||
                         (sign > closed && !str_among(lower, "password passwd secret"));
        /* Alone, these are secrets only where they are given a value. */
        if (at == end + 1 && str_among(lower, "pass pwd pw") && !str_is(name, "PWD"))
            lead.hint = HINT_SURE;
        if (is_blank(str_at(text, at)) && sign == end && at == sign + 1)
            return end; /* the shell's `name= command` */
        return value_at(search, skip(text, at, is_blank), lead, end);
    }
    if (c == '>' && str_at(text, start - 1) == '<')
        return bare_value(search, at, lead, end);
    lead.like_code = true;
    if (c == '(' && str_starts(str_skip(lower, str_find_last_byte(lower, '.') + 1), STR("set")))
        return value_at(search, at, lead, end);
    /* `getenv("NAME", "x")`, but not a list of names. */
    if (c == ',' && closed > end && str_at(text, start - 2) == '(') {
        at = skip(text, at, is_blank);
        Str next = str_slice(text, at + 1, bare_end(text, at + 1, LONGEST_LOGIN));
        return is_quoting(str_at(text, at)) && name_hint(next) == HINT_NONE
                   ? value_at(search, at, lead, end)
                   : end;
    }
    lead.like_code = false;
    return sign > end && closed == end ? after_space(search, start, sign, lead, end) : end;
}

/* The credentials after `Bearer`, or after `Authorization:` and any scheme. */
static size_t credentials(ShapeSearch *search, size_t after_word)
{
    Str text = search->text;
    size_t at = after_word;
    while (at < after_word + 8 && is_one_of(str_at(text, at), "\\\"']:=, "))
        at++;
    size_t end = bare_end(text, at, LONGEST_VALUE);
    Str word = str_slice(text, at, end);
    if (str_among(word,
                  "Bearer bearer Basic basic Token token ApiKey Api-Key Key Bot SSWS OAuth")) {
        at = skip(text, end, is_blank);
        return offer(search, at, bare_end(text, at, LONGEST_VALUE), HINT_SURE, after_word);
    }
    for (size_t i = 0; at > after_word && i < word.len; i++)
        if (is_digit(word.ptr[i]))
            return offer(search, at, end, HINT_SURE, after_word);
    return after_word;
}

/* Every value in `Cookie: a=x; b=y`. */
static size_t cookies(ShapeSearch *search, size_t after_word)
{
    Str text = search->text;
    size_t at = after_word, done = after_word;
    while (at < after_word + 8 && is_one_of(str_at(text, at), "\\\"']:=, "))
        at++;
    for (size_t sign; str_at(text, sign = skip(text, at, is_name_char)) == '=' && sign > at;) {
        size_t end = bare_end(text, sign + 1, LONGEST_VALUE);
        if (!str_among(str_slice(text, at, sign), "Path Domain SameSite Expires Max-Age"))
            offer(search, sign + 1, end, HINT_SURE, end);
        done = end;
        if (str_at(text, end) != ';' || end > after_word + LONGEST_VALUE)
            break;
        at = skip(text, end + 1, is_blank);
    }
    return done;
}

/* Addresses whose last part is the key. */
static size_t webhook(ShapeSearch *search, size_t start, size_t end)
{
    static const char *const beginnings[] = {
        "hooks.slack.com/services/", "discord.com/api/webhooks/", "discordapp.com/api/webhooks/",
        "api.telegram.org/bot"};
    for (size_t i = 0; i < COUNT_OF(beginnings); i++) {
        size_t at = start + strlen(beginnings[i]);
        if (str_starts(str_skip(search->text, start), str_of(beginnings[i])))
            return offer(search, at, bare_end(search->text, at, LONGEST_LOGIN), HINT_SURE, end);
    }
    return end;
}

/* Lines whose last field is a password: `host:5432:db:user:x`, and Go's `user:x@tcp(host)`. */
static size_t colon_fields(ShapeSearch *search, size_t end)
{
    Str text = search->text;
    size_t stop = bare_end(text, end, LONGEST_LOGIN), colons = 0;
    Str fields = str_slice(text, end, stop);
    if (str_at(text, stop) == '(' && str_ends(fields, STR("@tcp")))
        return offer(search, end + 1, stop - strlen("@tcp"), HINT_SURE, end);
    for (size_t i = 0; i < fields.len; i++)
        colons += fields.ptr[i] == ':';
    if (colons != 4 || !(str_starts(fields, STR(":5432:")) || str_starts(fields, STR(":*:"))))
        return end;
    return offer(search, end + str_find_last_byte(fields, ':') + 1, stop, HINT_SURE, end);
}

/* Models know these and many more, but they see only code, and this may be a comment or a log. */
static size_t command_option(ShapeSearch *search, size_t start, size_t end)
{
    Str text = search->text, word = str_slice(text, start, end);
    if (str_among(word, "-u --user --proxy-user"))
        return user_password(search, end + 1 + is_one_of(str_at(text, end + 1), "\"'"));
    if (search->option == P_NONE || !str_starts(word, STR("-p")))
        return end;
    size_t at = start + 2;
    if (search->option == P_SEPARATE)
        at = skip(text, at, is_blank);
    search->option = P_NONE;
    return value_at(search, at, (Lead){HINT_SURE, true}, end);
}

static size_t search_word(ShapeSearch *search, size_t start, size_t end)
{
    Str text = search->text, word = str_slice(text, start, end), after = str_skip(text, end);
    if (word_is_token(word))
        return found(search, start, end);
    if (str_starts(after, STR("://")))
        return url_login(search, end + 3);
    if (str_starts(word, STR("KEY-----")) || str_starts(word, STR("BLOCK-----"))) {
        Str header = str_slice(text, start < 32 ? 0 : start - 32, start);
        header = str_skip(header, str_find_last_byte(header, '-') + 1);
        return str_starts(header, STR("BEGIN")) && str_contains(header, STR("PRIVATE"))
                   ? private_key(search, start + str_find_byte(word, '-') + 5)
                   : end;
    }
    if (str_starts(word, STR("mysql")) || str_is(word, "mariadb") || str_is(word, "sshpass"))
        search->option = word.ptr[0] == 's' ? P_SEPARATE : P_ATTACHED;
    search->setting |= str_is(word, "set") && str_starts(search->previous, STR("config"));
    if (str_is(word, "Bearer") || str_equal_nocase(word, STR("authorization")) ||
        str_equal_nocase(word, STR("proxy-authorization")))
        return credentials(search, end);
    if (str_equal_nocase(word, STR("by")) && str_equal_nocase(search->previous, STR("identified")))
        return value_at(search, skip(text, end, is_blank), (Lead){HINT_SURE, true}, end);

    size_t next = end;
    if (word.ptr[0] == '-')
        next = command_option(search, start, end);
    else if (str_at(after, 0) == '/')
        next = webhook(search, start, end);
    else if (str_at(after, 0) == ':' && (start == 0 || text.ptr[start - 1] != ':'))
        next = colon_fields(search, end);
    if (next == end && (str_equal_nocase(word, STR("cookie")) ||
                        str_equal_nocase(word, STR("set-cookie")) || str_is(word, "--cookie")))
        next = cookies(search, end);
    if (next > end)
        return next;

    /* `name: DB_PASSWORD` and `value: x`, as Kubernetes and XML settings have them. */
    Str name = search->pending.len && str_equal_nocase(word, STR("value")) ? search->pending : word;
    Hint hint = name_hint(name);
    search->pending =
        hint == HINT_SURE && str_among(search->previous, "name Name key Key") ? word : (Str){0};
    return hint == HINT_NONE ? end : named_value(search, start, end, hint);
}

SecretSpans shapes_find(Arena *arena, Str text)
{
    ShapeSearch search = {arena, text};
    for (size_t at = 0; at < text.len;) {
        char c = text.ptr[at];
        if (is_name_char(c)) {
            size_t end = skip(text, at, is_name_char), next = search_word(&search, at, end);
            search.previous = str_slice(text, at, end);
            at = next > end ? next : end;
            continue;
        }
        if (is_one_of(c, "\n;|&")) {
            search.option = P_NONE;
            search.setting = false;
        }
        at += c == '\\' && is_one_of(str_at(text, at + 1), "nt") ? 2 : 1;
    }
    return search.found;
}
