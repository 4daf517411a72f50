/* Field splitting and globbing.
 *
 * The parts of a word are encoded as text, so that joining them pairs up their alternatives as it
 * does for any text. A backslash makes a glob character literal, or starts one of the signs below.
 * Decoding then cuts each alternative into fields. */
#include "lang/bash/expand.h"

#define SIGN_SPACE "\\s"     /* ends a field, if one has begun */
#define SIGN_DELIMITER "\\d" /* ends a field, even an empty one */
#define SIGN_QUOTED "\\q"    /* begins a field, even an empty one */
#define SIGN_PLURAL "\\p"    /* the field may stand for several */

typedef struct {
    Setting setting;
    Str separators; /* empty if the text is not split */
} Encoder;

static bool is_pattern_character(char c)
{
    return c == '*' || c == '?' || c == '[' || c == ']' || c == '(' || c == '\\';
}

StrVec field_separators(Shell *shell)
{
    const Value *value = variable_get(shell, STR("IFS"));
    StrVec all = {0};
    for (size_t i = 0; i < value->count; i++) {
        const Alt *alt = &value->alts[i];
        PUSH(shell->arena, &all,
             alt->kind == ALT_TEXT && text_is_known(alt->text) ? alt->text : STR(" \t\n"));
    }
    return all;
}

static const Value *encode_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const Encoder *encoder = context;
    bool quoted = encoder->setting.quoted, fields = encoder->setting.form == FORM_FIELDS;
    if (!quoted && !encoder->separators.len && !text_has(text, '\\'))
        return one;
    Buf out = {shell->arena};
    if (quoted && fields)
        buf_text(&out, SIGN_QUOTED);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (text_has(encoder->separators, c)) {
            buf_text(&out, is_space(c) ? SIGN_SPACE : SIGN_DELIMITER);
            continue;
        }
        if (encoder->separators.len && is_open_hole(c) && c != HOLE_VACANT)
            buf_text(&out, SIGN_PLURAL);
        if (quoted ? is_pattern_character(c) : fields && c == '\\')
            buf_byte(&out, '\\');
        buf_byte(&out, c);
    }
    return value_text_like(shell->arena, one, buf_str(&out));
}

static const Value *encode_scalar(Shell *shell, const Value *value, Setting setting, bool split)
{
    value = value_as_text(shell->arena, value);
    if (setting.form == FORM_TEXT)
        return value;
    if (!split || setting.quoted || setting.form != FORM_FIELDS)
        return shell_map(shell, value, encode_text, &(Encoder){setting});
    StrVec separators = field_separators(shell);
    const Value *result = NULL;
    for (size_t i = 0; i < separators.count; i++) {
        Encoder encoder = {setting, separators.items[i]};
        result = value_join(shell->arena, result, shell_map(shell, value, encode_text, &encoder));
    }
    return result;
}

const Value *encode_literal(Shell *shell, const Value *text, Setting setting)
{
    return encode_scalar(shell, text, setting, setting.is_operand);
}

/* The words with the first separator between them, as "$*" has them. */
static const Value *run_together(Shell *shell, Values words)
{
    StrVec separators = field_separators(shell);
    const Value *result = NULL;
    for (size_t i = 0; i < separators.count; i++)
        result = value_join(shell->arena, result,
                            value_join_texts(shell->arena, words.items, words.count,
                                             str_slice(separators.items[i], 0, 1)));
    return result;
}

/* Unquoted, bash may join an array's words before it splits them. That shows if IFS has a
 * delimiter, which makes other empty fields, or is empty. NULL if it cannot show. */
static const Value *encode_rejoined(Shell *shell, Values words, Setting setting)
{
    StrVec separators = field_separators(shell);
    const Value *joined = NULL;
    for (size_t i = 0; i < separators.count; i++) {
        Str set = separators.items[i], between = set.len ? str_slice(set, 0, 1) : STR(" ");
        if (set.len == 0 || str_trim(set).len)
            joined = value_join(shell->arena, joined,
                                value_join_texts(shell->arena, words.items, words.count, between));
    }
    return joined ? encode_scalar(shell, joined, setting, true) : NULL;
}

static const Value *encode_array(Shell *shell, const Items *items, Setting setting, bool joined)
{
    Values words = array_words(shell, items);
    if (setting.form != FORM_FIELDS || (joined && setting.quoted)) {
        const Value *text =
            joined ? run_together(shell, words)
                   : value_join_texts(shell->arena, words.items, words.count, STR(" "));
        if (!joined && shell->may_be_dash) /* which assigns $@ as it does $* */
            text = value_join(shell->arena, text, run_together(shell, words));
        return encode_scalar(shell, text, setting, true);
    }
    const Value *rejoined =
        !setting.quoted && words.count > 1 ? encode_rejoined(shell, words, setting) : NULL;
    /* If a word at one end stands for none, the text beside the array joins the next one in. */
    bool may_shrink = setting.quoted && words.count > 1 && items->rest;
    size_t first = may_shrink && value_equal(words.items[0], items->rest);
    size_t last = may_shrink && value_equal(words.items[words.count - 1], items->rest);
    for (size_t i = 0; i < words.count; i++)
        words.items[i] = encode_scalar(shell, words.items[i], setting, true);
    const Value *all = value_join_texts(shell->arena, words.items, words.count, STR(SIGN_SPACE));
    if (first || last)
        all = value_join(shell->arena, all,
                         value_join_texts(shell->arena, words.items + first,
                                          words.count - first - last, STR(SIGN_SPACE)));
    all = value_join(shell->arena, all, rejoined);
    return items->rest ? value_concat(shell->arena, all, shell_text(shell, STR(SIGN_PLURAL))) : all;
}

const Value *encode_expansion(Shell *shell, const Value *value, Setting setting, bool joined)
{
    const Value *result = NULL;
    for (size_t i = 0; i < value->count; i++) {
        const Alt *alt = &value->alts[i];
        const Value *encoded =
            alt->kind == ALT_LIST || alt->kind == ALT_DICT
                ? encode_array(shell, alt->items, setting, joined)
                : encode_scalar(shell, value_alt(shell->arena, value, i), setting, true);
        result = value_join(shell->arena, result, encoded);
    }
    return result;
}

typedef struct {
    Shell *shell;
    const Value *like;
    Fields fields;
    Buf pattern; /* of the field under way */
    bool quoted, plural;
} Decoder;

/* The index of the unescaped `close` that ends what opens at `at`, or 0. */
static size_t find_closing(Str pattern, size_t at, char close)
{
    for (size_t i = at + 2; i < pattern.len && pattern.ptr[i] != '/'; i++) {
        if (pattern.ptr[i] == '\\')
            i++;
        else if (pattern.ptr[i] == close)
            return close == ']' && pattern.ptr[i - 1] == ':' && str_at(pattern, i + 1) == ']'
                       ? i + 1
                       : i;
    }
    return 0;
}

/* What the pattern has at `*at`: a glob or a plain character. Leaves `*at` on its last byte. */
static char take_glob(Str pattern, size_t *at)
{
    size_t start = *at, end;
    char c = pattern.ptr[start], next = str_at(pattern, start + 1);
    if (next == '(' && text_has(STR("?*+@!"), c) && (end = find_closing(pattern, start, ')'))) {
        *at = end;
        return c == '!' ? GLOB_ANY : GLOB_PICKED;
    }
    if (c == '[' && (end = find_closing(pattern, start, ']'))) {
        *at = end;
        return end == start + 2 && is_word(next) ? next : GLOB_ONE;
    }
    if (c == '*' && next == '*') {
        ++*at;
        bool whole =
            (start == 0 || pattern.ptr[start - 1] == '/') && str_at(pattern, *at + 1) == '/';
        return whole ? GLOB_DEEP : GLOB_ANY;
    }
    return c == '*' ? GLOB_ANY : c == '?' ? GLOB_ONE : c;
}

static Str unescape(Decoder *decoder, Str pattern)
{
    /* A glob that matches nothing stays as it is, and a URL matches nothing. */
    size_t scheme = str_find(pattern, STR("://"));
    bool globs = scheme == NOT_FOUND || scheme > str_find_byte(pattern, '/');
    Buf text = {decoder->shell->arena};
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i];
        if (c == '\\') {
            c = str_at(pattern, ++i);
        } else if (globs && !is_mark(c)) {
            c = take_glob(pattern, &i);
            decoder->plural |= is_glob(c);
        }
        buf_byte(&text, c);
    }
    return buf_str(&text);
}

static void end_field(Decoder *decoder, bool even_if_empty)
{
    Shell *shell = decoder->shell;
    Str pattern = {decoder->pattern.ptr, decoder->pattern.len};
    bool vanishes = pattern.len == 0 || text_is_mark(pattern, HOLE_VACANT);
    if (!vanishes || decoder->quoted || even_if_empty) {
        const Value *word =
            value_text_like(shell->arena, decoder->like, unescape(decoder, pattern));
        PUSH(shell->arena, &decoder->fields.words, word);
        decoder->fields.plural = decoder->plural ? word : decoder->fields.plural;
    }
    budget_spend(shell->budget, 1);
    decoder->pattern.len = 0;
    decoder->quoted = decoder->plural = false;
}

static bool is_one_field(Str encoded)
{
    for (size_t i = 0; i < encoded.len; i++)
        if (is_pattern_character(encoded.ptr[i]) || encoded.ptr[i] == HOLE_VACANT)
            return false;
    return encoded.len > 0;
}

static Fields decode_text(Shell *shell, const Value *one)
{
    Decoder decoder = {shell, one, .pattern = {shell->arena}};
    Str encoded = one->alts[0].text;
    budget_spend_bytes(shell->budget, encoded.len);
    if (is_one_field(encoded)) {
        PUSH(shell->arena, &decoder.fields.words, one);
        return decoder.fields;
    }
    bool after_space = false; /* white space and one delimiter end a field together */
    for (size_t i = 0; i < encoded.len; i++) {
        Str token = str_slice(encoded, i, i + (encoded.ptr[i] == '\\' ? 2 : 1));
        i += token.len - 1;
        if (str_is(token, SIGN_SPACE)) {
            after_space |= decoder.pattern.len || decoder.quoted;
            end_field(&decoder, false);
            continue;
        }
        if (str_is(token, SIGN_DELIMITER))
            end_field(&decoder, !after_space);
        else if (str_is(token, SIGN_QUOTED))
            decoder.quoted = true;
        else if (str_is(token, SIGN_PLURAL))
            decoder.plural = true;
        else
            buf_add(&decoder.pattern, token);
        after_space = false;
    }
    end_field(&decoder, false);
    return decoder.fields;
}

Readings fields_decode(Shell *shell, const Value *encoded)
{
    Arena *arena = shell->arena;
    Readings readings = {0};
    size_t single = NOT_FOUND; /* the reading that gathers the alternatives with one field */
    for (size_t i = 0; i < encoded->count; i++) {
        Fields fields = decode_text(shell, value_alt(arena, encoded, i));
        if (fields.words.count != 1 || single == NOT_FOUND) {
            single = fields.words.count == 1 ? readings.count : single;
            PUSH(arena, &readings, fields);
            continue;
        }
        Fields *into = &readings.items[single];
        into->words.items[0] = value_join(arena, into->words.items[0], fields.words.items[0]);
        into->plural = into->plural || fields.plural ? into->words.items[0] : NULL;
    }
    return readings;
}

static void fields_append(Shell *shell, Fields *fields, const Fields *more)
{
    budget_spend(shell->budget, 1 + more->words.count / 8);
    for (size_t i = 0; i < more->words.count; i++)
        PUSH(shell->arena, &fields->words, more->words.items[i]);
    fields->plural = more->plural ? more->plural : fields->plural;
}

Fields readings_flattened(Shell *shell, Readings readings)
{
    Fields all = {0};
    for (size_t i = 0; i < readings.count; i++)
        fields_append(shell, &all, &readings.items[i]);
    return all;
}

void readings_extend(Shell *shell, Readings *readings, Readings more)
{
    if (readings->count == 0) {
        *readings = more;
        return;
    }
    if (more.count <= 1 || readings->count * more.count > LIMIT_READINGS) {
        Fields all = more.count == 1 ? more.items[0] : readings_flattened(shell, more);
        for (size_t i = 0; i < readings->count; i++)
            fields_append(shell, &readings->items[i], &all);
        return;
    }
    Readings pairs = {0};
    for (size_t i = 0; i < readings->count * more.count; i++) {
        Fields pair = {0};
        fields_append(shell, &pair, &readings->items[i / more.count]);
        fields_append(shell, &pair, &more.items[i % more.count]);
        PUSH(shell->arena, &pairs, pair);
    }
    *readings = pairs;
}

const Value *readings_as_lists(Shell *shell, Readings readings)
{
    const Value *lists = NULL;
    for (size_t i = 0; i < readings.count; i++) {
        const Fields *fields = &readings.items[i];
        lists = value_join(
            shell->arena, lists,
            value_list(shell->arena, fields->words.items, fields->words.count, fields->plural));
    }
    return lists ? lists : value_list(shell->arena, NULL, 0, NULL);
}
