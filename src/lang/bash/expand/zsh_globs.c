/* zsh's globs: groups, negation, and the qualifiers in parentheses at the end. */
#include "lang/bash/expand/expand.h"

/* Of an unescaped `(`, the index of its partner; else 0. */
static size_t group_end(Str pattern, size_t open)
{
    size_t depth = 0;
    for (size_t i = open; pattern.ptr[open] == '(' && i < pattern.len; i++) {
        i += pattern.ptr[i] == '\\';
        depth += str_at(pattern, i) == '(' && pattern.ptr[i - (i > 0)] != '\\';
        if (str_at(pattern, i) == ')' && --depth == 0)
            return i;
    }
    return 0;
}

/* Takes qualifiers up to any modifiers. False at one that runs code or that we do not know. Those
 * that only ask for a kind of file still take all of that kind; the others pick some. */
static bool take_qualifiers(Str *rest, bool *picks)
{
    while (rest->len && rest->ptr[0] != ':') {
        char c = rest->ptr[0];
        *rest = str_skip(*rest, 1);
        if (c == 'o' || c == 'O') {
            if (!text_has(STR("nLlamcdN"), str_at(*rest, 0)))
                return false;
            *rest = str_skip(*rest, 1);
        } else if (c == '[') {
            str_cut(rest, ']');
            *picks = true;
        } else if (text_has(STR("amcLlYugdf"), c)) {
            size_t start = text_has(STR("amcL"), c) && is_alpha(str_at(*rest, 0));
            size_t end = start += text_has(STR("+-"), str_at(*rest, start));
            while (is_digit(str_at(*rest, end)) || is_hole(str_at(*rest, end)))
                end++;
            if (end == start)
                return false;
            *rest = str_skip(*rest, end);
            *picks = true;
        } else if (text_has(STR("@=p*%xsSt"), c) || (c == '^' && str_at(*rest, 0) == 'F')) {
            *picks = true;
        } else if (!text_has(STR("./FrwAIERWXUG^-,NDMTn"), c)) {
            return false;
        }
    }
    return true;
}

const Value *zsh_glob(Shell *shell, const Value *like, Str pattern)
{
    bool extended = shell->state.modes & MODE_EXTENDED_GLOB, picks = false, changed = false;
    Buf plain = {shell->arena};
    Str modifiers = {0};
    for (size_t i = 0; i < pattern.len; i++) {
        size_t end = group_end(pattern, i), length = pattern.ptr[i] == '\\' ? 2 : 1;
        budget_spend_bytes(shell->budget, pattern.ptr[i] == '(' ? pattern.len : 0);
        Str inside = str_slice(pattern, i + 1, end);
        bool qualifies =
            end + 1 == pattern.len &&
            (str_take(&inside, STR("#q")) || (!text_has(inside, '|') && !text_has(inside, '(')));
        changed |= end || (extended && pattern.ptr[i] == '^');
        if (end && qualifies) {
            modifiers = inside;
            if (!take_qualifiers(&modifiers, &picks)) {
                shell_unfollowed(shell, like->origin, "rarer glob qualifiers, which can run code");
                modifiers.len = 0;
            }
            break;
        }
        if (end && (text_has(inside, '/') || str_at(inside, 0) == '#'))
            shell_unfollowed(shell, like->origin, "glob flags, or groups with a slash");
        if (end) {
            buf_byte(&plain, str_at(inside, 0) == '^' ? GLOB_ANY : GLOB_PICKED);
            i = end;
        } else if (extended && pattern.ptr[i] == '^') { /* all but what the rest of the name says */
            buf_byte(&plain, GLOB_ANY);
            while (i + 1 < pattern.len && pattern.ptr[i + 1] != '/' && pattern.ptr[i + 1] != '(')
                i++;
        } else {
            buf_add(&plain, str_slice(pattern, i, i + length));
            i += length - 1;
        }
    }
    if (!changed)
        return NULL;
    Str text = pattern_as_globs(shell->arena, buf_str(&plain));
    const Value *word =
        value_text_like(shell->arena, like, picks ? text_picked(shell->arena, text) : text);
    return zsh_modified(shell, like->origin, word, modifiers);
}
