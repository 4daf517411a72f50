#include "engine/redact/names.h"

#include "extract/tables.h"

enum { LONGEST_NAME = 80, SHORTEST_GENERATED = 8 };

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* Takes the first word of `db_passWord2`, in lower case, and adds it to `letters`. */
static Str take_word(Str *name, char *letters, size_t *count)
{
    while (name->len && !is_alpha(name->ptr[0]))
        *name = str_skip(*name, 1);
    size_t start = *count, at = 0;
    for (; is_alpha(str_at(*name, at)); at++) {
        if (at > 0 && is_capital(name->ptr[at]) && !is_capital(name->ptr[at - 1]))
            break;
        letters[(*count)++] = to_lower(name->ptr[at]);
    }
    *name = str_skip(*name, at);
    return (Str){letters + start, *count - start};
}

static bool ends_with_one_of(Str text, const char *endings)
{
    for (Str rest = str_of(endings); rest.len;)
        if (str_ends(text, str_cut(&rest, ' ')))
            return true;
    return false;
}

/* Spares most words the lists of rules/reading/secrets.yaml, each of whose entries has one of these
 * in it. */
static bool may_hint(Str name)
{
    static const union {
        char text[16][4];
        uint32_t numbers[16]; /* which are compared all at once */
    } parts = {{"pas", "sec", "tok", "key", "aut", "cre", "coo", "ses", "sid", "sig", "sal", "pat",
                "psk", "otp", "jwt", "bea"}};
    unsigned found = 0;
    for (size_t i = 0; !found && i + 1 < name.len; i++) {
        char three[4] = {name.ptr[i] | 0x20, name.ptr[i + 1] | 0x20, str_at(name, i + 2) | 0x20};
        uint32_t number;
        memcpy(&number, three, sizeof number);
        for (size_t k = 0; k < COUNT_OF(parts.numbers); k++)
            found += parts.numbers[k] == number;
        found += three[0] == 'p' && three[1] == 'w';
    }
    return found;
}

Hint name_hint(Str name)
{
    char letters[LONGEST_NAME];
    size_t count = 0;
    Str last = {0}, before = {0};
    bool weak = false;
    if (name.len > LONGEST_NAME || !may_hint(name))
        return HINT_NONE;
    for (Str word; (word = take_word(&name, letters, &count)).len;) {
        before = last;
        last = word;
        weak |= str_among(word, words_secret_weak_words);
    }
    if (str_is(last, "token") && str_among(before, words_secret_other_tokens))
        return HINT_NONE;
    if (ends_with_one_of((Str){letters, count}, words_secret_sure_endings) ||
        (before.len && str_among(last, words_secret_sure_after_a_word)))
        return HINT_SURE;
    return weak && !str_among(last, words_secret_descriptions) ? HINT_WEAK : HINT_NONE;
}

static bool has_digit(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_digit(text.ptr[i]))
            return true;
    return false;
}

bool word_is_token(Str word)
{
    for (const TokenPrefix *token = table_tokens; word.len > 12 && token->present; token++) {
        Str rest = word;
        if (word.ptr[0] == token->prefix[0] && str_take(&rest, str_of(token->prefix)) &&
            rest.len >= token->rest)
            return has_digit(word) || !str_contains(rest, STR("-"));
    }
    return false;
}

bool word_looks_generated(Str word)
{
    /* Names such as `user_2024` and `data/v2.csv` seldom go back from a digit to a letter. */
    size_t turns = 0, symbols = 0;
    for (size_t i = 0; i < word.len; i++) {
        char c = word.ptr[i];
        if (is_space(c))
            return false;
        turns += i > 0 && is_word(c) && c != '_' && is_word(word.ptr[i - 1]) &&
                 word.ptr[i - 1] != '_' && is_digit(c) != is_digit(word.ptr[i - 1]);
        symbols += c == '!' || c == '@' || c == '#' || c == '+' || c == '=';
    }
    Str ending = str_skip(word, str_find_last_byte(word, '.'));
    bool is_file = ending.len > 1 && ending.len < 6 && !has_digit(ending);
    return word.len >= SHORTEST_GENERATED && !is_file && word.ptr[0] != '/' &&
           turns + (turns && symbols) >= 2;
}

bool word_is_placeholder(Str word)
{
    char lower[12];
    size_t stars = 0;
    for (size_t i = 0; i < word.len; i++) {
        stars += word.ptr[i] == '*';
        if (i < sizeof lower)
            lower[i] = to_lower(word.ptr[i]);
    }
    return stars == word.len || (word.ptr[0] == '<' && str_ends(word, STR(">"))) ||
           (word.len <= sizeof lower &&
            str_among((Str){lower, word.len},
                      "true false none null undefined string bytes text required optional set "
                      "unset missing present empty [redacted] redacted secretstr"));
}
