/* Cutting encoded words into fields, with their globs; and the ways in which words come out. */
#include "lang/bash/expand/expand.h"

typedef struct {
    Shell *shell;
    const Value *like;
    Fields fields;
    Buf pattern; /* of the field under way */
    bool quoted, plural;
} FieldDecoder;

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
        *at += 1 + (str_at(pattern, start + 2) == '*');
        bool whole =
            (start == 0 || pattern.ptr[start - 1] == '/') && str_at(pattern, *at + 1) == '/';
        return whole ? GLOB_DEEP : GLOB_ANY;
    }
    return c == '*' ? GLOB_ANY : c == '?' ? GLOB_ONE : c;
}

Str pattern_as_globs(Arena *arena, Str pattern)
{
    /* A glob that matches nothing stays as it is, and a URL matches nothing. */
    size_t scheme = str_find(pattern, STR("://"));
    bool globs = scheme == NOT_FOUND || scheme > str_find_byte(pattern, '/');
    Buf text = {arena};
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i];
        if (c == '\\')
            c = str_at(pattern, ++i);
        else if (globs && !is_mark(c))
            c = take_glob(pattern, &i);
        buf_byte(&text, c);
    }
    return buf_str(&text);
}

static void end_field(FieldDecoder *decoder, bool even_if_empty)
{
    Shell *shell = decoder->shell;
    Str pattern = {decoder->pattern.ptr, decoder->pattern.len};
    bool vanishes = pattern.len == 0 || text_is_mark(pattern, HOLE_VACANT);
    if (!vanishes || decoder->quoted || even_if_empty) {
        const Value *word = is_zsh(shell) ? zsh_glob(shell, decoder->like, pattern) : NULL;
        decoder->plural |= word != NULL;
        word = word ? word
                    : value_text_like(shell->arena, decoder->like,
                                      pattern_as_globs(shell->arena, pattern));
        decoder->plural |= text_has_glob(word_text(word)) && !text_has_glob(pattern);
        PUSH(shell->arena, &decoder->fields.words, word);
        decoder->fields.plural = decoder->plural ? word : decoder->fields.plural;
    }
    budget_spend(shell->budget, 1);
    decoder->pattern.len = 0;
    decoder->quoted = decoder->plural = false;
}

static Fields decode_text(Shell *shell, const Value *one)
{
    FieldDecoder decoder = {shell, one, .pattern = {shell->arena}};
    Str encoded = word_text(one);
    budget_spend_bytes(shell->budget, encoded.len);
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
    decoder.fields.unsure = decoder.fields.words.count != 1 && (one->taint.kinds & TAINT_UNSURE);
    return decoder.fields;
}

Splits fields_decode(Shell *shell, const Value *encoded)
{
    Arena *arena = shell->arena;
    Splits splits = {0};
    size_t single = NOT_FOUND; /* the way that gathers the alternatives with one field */
    FOR_EACH (one, arena, encoded) {
        Fields fields = decode_text(shell, one);
        if (fields.words.count != 1 || single == NOT_FOUND) {
            single = fields.words.count == 1 ? splits.count : single;
            PUSH(arena, &splits, fields);
            continue;
        }
        Fields *into = &splits.items[single];
        into->words.items[0] = value_join(arena, into->words.items[0], fields.words.items[0]);
        into->plural = into->plural || fields.plural ? into->words.items[0] : NULL;
    }
    return splits;
}

Splits splits_of_word(Shell *shell, const Value *word)
{
    Fields fields = {values_one(shell->arena, word)};
    return (Splits){arena_copy(shell->arena, &fields, sizeof fields), 1, 1};
}

/* Keeps the items apart, each with its own alternatives, taint and origin. */
Splits splits_of_lists(Shell *shell, const Value *lists)
{
    Splits splits = {0};
    FOR_ALTS (alt, lists) {
        Values words = array_words(shell, alt->items);
        bool unsure = !words.count && (lists->taint.kinds & TAINT_UNSURE);
        PUSH(shell->arena, &splits, (Fields){words, alt->items->rest, unsure});
    }
    return splits;
}

static void fields_append(Shell *shell, Fields *fields, const Fields *more)
{
    budget_spend(shell->budget, 1 + more->words.count / 8);
    for (size_t i = 0; i < more->words.count; i++)
        PUSH(shell->arena, &fields->words, more->words.items[i]);
    fields->plural = more->plural ? more->plural : fields->plural;
    fields->unsure |= more->unsure;
}

Fields splits_flattened(Shell *shell, Splits splits)
{
    Fields all = {0};
    for (size_t i = 0; i < splits.count; i++)
        fields_append(shell, &all, &splits.items[i]);
    return all;
}

void splits_extend(Shell *shell, Splits *splits, Splits more)
{
    if (splits->count == 0) {
        *splits = more;
        return;
    }
    if (more.count <= 1 || splits->count * more.count > LIMIT_READINGS) {
        Fields all = more.count == 1 ? more.items[0] : splits_flattened(shell, more);
        all.unsure |= more.count > 1;
        for (size_t i = 0; i < splits->count; i++)
            fields_append(shell, &splits->items[i], &all);
        return;
    }
    Splits pairs = {0};
    for (size_t i = 0; i < splits->count * more.count; i++) {
        Fields pair = {0};
        fields_append(shell, &pair, &splits->items[i / more.count]);
        fields_append(shell, &pair, &more.items[i % more.count]);
        PUSH(shell->arena, &pairs, pair);
    }
    *splits = pairs;
}

const Value *fields_as_list(Shell *shell, const Fields *fields, size_t first)
{
    Values words = values_slice(fields->words, first, SIZE_MAX);
    const Value *list = shell_list(shell, words, fields->plural);
    return fields->unsure ? shell_assumed(shell, list) : list;
}

const Value *splits_as_lists(Shell *shell, Splits splits)
{
    const Value *lists = NULL;
    for (size_t i = 0; i < splits.count; i++)
        lists = shell_join(shell, lists, fields_as_list(shell, &splits.items[i], 0));
    return lists ? lists : shell_list(shell, (Values){0}, NULL);
}
