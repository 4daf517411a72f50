/* A key's values in INI, TOML, YAML, JSON or dotenv text. Nesting is ignored,
 * so a key that occurs in several sections gives all its values. */
#include "commands/commands.h"

static Str unquoted(Str text)
{
    text = str_trim(text);
    char quote = str_at(text, 0);
    if (quote != '"' && quote != '\'')
        return str_trim(str_slice(text, 0, str_find(text, STR(" #"))));
    size_t end = 1;
    while (end < text.len && text.ptr[end] != quote)
        end += 1 + (text.ptr[end] == '\\');
    return str_slice(text, 1, end);
}

/* Whether the key that starts at `at` stands alone and is followed by `=` or `:`. Gives the rest.
 */
static bool is_assigned(Str text, size_t at, size_t length, Str *rest)
{
    char before = at ? text.ptr[at - 1] : '\n';
    *rest = str_skip(text, at + length);
    if (before == '"' || before == '\'')
        *rest = str_at(*rest, 0) == before ? str_skip(*rest, 1) : (Str){0};
    else if (!is_space(before) && before != '{' && before != ',')
        return false;
    while (str_at(*rest, 0) == ' ')
        *rest = str_skip(*rest, 1);
    return str_take(rest, STR("=")) || str_take(rest, STR(":"));
}

static const Value *bracketed_list(ModelFrame *frame, const Value *like, Str rest)
{
    Values items = {0};
    for (Str inside = str_cut(&rest, ']'); str_trim(inside).len;) {
        if (text_has(inside, '{'))
            return NULL;
        PUSH(frame->arena, &items,
             value_text_like(frame->arena, like, unquoted(str_cut(&inside, ','))));
    }
    return value_list(frame->arena, items.items, items.count, NULL);
}

static const Value *dashed_list(ModelFrame *frame, const Value *like, Str rest)
{
    Values items = {0};
    for (Str line; line = str_trim(str_cut(&rest, '\n')), str_take(&line, STR("- "));) {
        if (str_contains(line, STR(": ")))
            return NULL;
        PUSH(frame->arena, &items, value_text_like(frame->arena, like, unquoted(line)));
    }
    return items.count ? value_list(frame->arena, items.items, items.count, NULL) : NULL;
}

/* NULL for a section. */
static const Value *value_after(ModelFrame *frame, const Value *like, Str rest)
{
    Str following = rest, line = str_trim(str_cut(&following, '\n'));
    if (str_at(line, 0) == '[')
        return bracketed_list(frame, like, str_skip(str_trim(rest), 1));
    if (line.len == 0)
        return dashed_list(frame, like, following);
    if (line.ptr[0] == '{')
        return NULL;
    /* Long strings and interpolation are beyond us. */
    if (str_among(line, "| > |- >- \"\"\" '''") || str_contains(line, STR("%(")) ||
        str_contains(line, STR("${")))
        return value_hole(frame->arena, HOLE_OUTPUT, like->taint);
    return value_text_like(frame->arena, like, unquoted(line));
}

static const Value *lookup_setting(ModelFrame *frame, const Value *one, Str key)
{
    Str text = alt_of(one).text, rest;
    const Value *found = NULL;
    if (key.len == 0 || !text_is_known(key))
        return NULL;
    for (size_t at = 0, next; (next = str_find(str_skip(text, at), key)) != NOT_FOUND; at++) {
        at += next;
        budget_spend_bytes(frame->analysis->budget, next + key.len);
        if (is_assigned(text, at, key.len, &rest)) {
            budget_spend_bytes(frame->analysis->budget, rest.len);
            found = value_join(frame->arena, found, value_after(frame, one, rest));
        }
    }
    return found;
}

static void look_up(ModelFrame *frame, const Value *one, const void *keys, Values *row)
{
    const Value *found = NULL;
    if (alt_of(one).kind == ALT_TEXT)
        FOR_ALTS (key, value_as_text(frame->arena, keys))
            found = value_join(frame->arena, found, lookup_setting(frame, one, key->text));
    if (found)
        PUSH(frame->arena, row, found);
}

Values lookup_read(ModelFrame *frame, Grammar grammar, Values input, Values keys)
{
    (void)grammar;
    return keys.count ? values_each(frame, input, look_up, values_any(frame->arena, keys)) : keys;
}
