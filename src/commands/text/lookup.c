/* A key's values in INI, TOML, YAML, JSON or dotenv text. Nesting is ignored,
 * so a key that occurs in several sections gives all its values. */
#include "commands/commands.h"
#include "value/items.h"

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
    str_take_any(rest, " ");
    return str_take(rest, STR("=")) || str_take(rest, STR(":"));
}

/* NULL for a section. */
static const Value *value_after(Arena *arena, const Value *like, Str rest)
{
    Str following = rest, line = str_trim(str_cut(&following, '\n'));
    StrVec items = {0};
    if (str_at(line, 0) == '[') {
        Str inside = str_skip(str_trim(str_cut(&rest, ']')), 1);
        bool has_sections = text_has(inside, '{');
        while (str_trim(inside).len)
            PUSH(arena, &items, unquoted(str_cut(&inside, ',')));
        return has_sections ? NULL : list_of_texts(arena, like, items, NULL);
    }
    for (Str item;
         !line.len && (item = str_trim(str_cut(&following, '\n')), str_take(&item, STR("- ")));) {
        if (str_contains(item, STR(": ")))
            return NULL;
        PUSH(arena, &items, unquoted(item));
    }
    if (!line.len || line.ptr[0] == '{')
        return items.count ? list_of_texts(arena, like, items, NULL) : NULL;
    /* Long strings and interpolation are beyond us. */
    if (str_among(line, "| > |- >- \"\"\" '''") || str_contains(line, STR("%(")) ||
        str_contains(line, STR("${")))
        return value_hole(arena, HOLE_OUTPUT, like->taint);
    return value_text_like(arena, like, unquoted(line));
}

void lookup_values(ModelFrame *frame, const Value *one, const void *keys, Values *row)
{
    if (!keys || alt_of(one).kind != ALT_TEXT)
        return;
    const Value *found = NULL;
    FOR_ALTS (key, value_as_text(frame->arena, keys)) {
        Str text = alt_of(one).text, name = key->text, rest;
        for (size_t at = 0, next; name.len && text_is_known(name) &&
                                  (next = str_find(str_skip(text, at), name)) != NOT_FOUND;
             at += next + 1) {
            bool is_set = is_assigned(text, at + next, name.len, &rest);
            budget_spend_bytes(frame->analysis->budget, next + name.len + (is_set ? rest.len : 0));
            found = is_set ? value_join(frame->arena, found, value_after(frame->arena, one, rest))
                           : found;
        }
    }
    if (found)
        PUSH(frame->arena, row, found);
}
