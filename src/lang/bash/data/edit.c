/* Patterns, and the parameter operators that change text. A mark is matched only by `*`, so known
 * stretches are edited exactly, and a hole stays a hole whatever is done within it. */
#include "base/unicode.h"
#include "lang/bash/data/data.h"

typedef struct {
    Str op, pattern, replacement;
} PatternEdit;

/* Whether text_matches() understands all of the pattern, and no locale reads it another way. */
static bool is_followed(const Shell *shell, Str text, Str pattern)
{
    Str operators = !is_zsh(shell)                            ? STR("")
                    : shell->state.modes & MODE_EXTENDED_GLOB ? STR("(<^~#")
                                                              : STR("(<");
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i], next = str_at(pattern, i + 1);
        if (c == '\\' && i + 1 < pattern.len)
            i++;
        else if (c == '\\' || is_mark(c) || text_has(operators, c) ||
                 (next == '(' && text_has(STR("?*+@!"), c)) || (c == '[' && next == ':') ||
                 ((c == '?' || c == '[') && !text_is_ascii(text)))
            return false;
    }
    return true;
}

static bool matches(Shell *shell, Str text, Str pattern)
{
    budget_spend_bytes(shell->budget, text.len + pattern.len);
    return text_matches(text, pattern);
}

Truth pattern_matches(Shell *shell, Str text, Str pattern)
{
    if (!is_followed(shell, text, pattern))
        return TRUTH_MAYBE;
    return matches(shell, text, pattern) ? TRUTH_YES : text_is_known(text) ? TRUTH_NO : TRUTH_MAYBE;
}

const Value *edit_picked(Shell *shell, const Value *one, Str text, const void *context)
{
    (void)context;
    return value_text_like(shell->arena, one, text_picked(shell->arena, text));
}

/* A name made from a listed entry no longer stands for every entry. */
static const Value *edited(Shell *shell, const Value *one, Str text)
{
    return str_equal(text, word_text(one)) ? one : edit_picked(shell, one, text, NULL);
}

/* For an edit that we cannot follow, which may also change nothing. */
static const Value *unfollowed(Shell *shell, const Value *one, char hole)
{
    return shell_join(shell, one, value_hole(shell->arena, hole, one->taint));
}

/* The most bytes that the pattern can match. */
static size_t reach_of(Str pattern, Str text)
{
    return text_has(pattern, '*') || pattern.len > text.len ? text.len : pattern.len;
}

/* How much of one end matches, or NOT_FOUND. */
static size_t match_end(Shell *shell, Str text, Str pattern, bool front, bool longest)
{
    size_t most = reach_of(pattern, text);
    for (size_t i = 0; i <= most; i++) {
        size_t length = longest ? most - i : i;
        Str end = front ? str_slice(text, 0, length) : str_skip(text, text.len - length);
        if (matches(shell, end, pattern))
            return length;
    }
    return NOT_FOUND;
}

/* The shortest match ends at the first mark that could complete it, and that mark remains. */
static size_t stop_at_mark(Str text, Str pattern, bool front, size_t length)
{
    bool needs_slash = text_has(pattern, '/');
    for (size_t i = 0; i < length; i++) {
        char c = text.ptr[front ? i : text.len - 1 - i];
        if (needs_slash ? is_open_hole(c) : is_mark(c) && c != HOLE_NUMBER)
            return i;
    }
    return length;
}

static const Value *trim_text(Shell *shell, const Value *one, Str text, const PatternEdit *edit)
{
    Str pattern = edit->pattern;
    bool front = edit->op.ptr[0] == '#', longest = edit->op.len == 2;
    size_t length = pattern.len;
    if (!is_followed(shell, text, pattern)) {
        /* `${file#"$dir"/}`, where both begin with the same hole. */
        if (!(front ? str_starts(text, pattern) : str_ends(text, pattern)) || length == text.len)
            return unfollowed(shell, one, HOLE_OUTPUT);
    } else if (reach_of(pattern, text) > LIMIT_SEARCHED_BYTES) {
        return unfollowed(shell, one, HOLE_LOST);
    } else if ((length = match_end(shell, text, pattern, front, longest)) == NOT_FOUND) {
        return one;
    } else if (!longest) {
        length = stop_at_mark(text, pattern, front, length);
    }
    return edited(shell, one,
                  front ? str_skip(text, length) : str_slice(text, 0, text.len - length));
}

static Str replace_anchored(Shell *shell, Str text, const PatternEdit *edit)
{
    bool front = edit->op.ptr[1] == '#';
    size_t length = match_end(shell, text, edit->pattern, front, true);
    if (length == NOT_FOUND)
        return text;
    return front
               ? str_concat(shell->arena, edit->replacement, str_skip(text, length))
               : str_concat(shell->arena, str_slice(text, 0, text.len - length), edit->replacement);
}

static const Value *replace_text(Shell *shell, const Value *one, Str text, const PatternEdit *edit)
{
    /* From bash 5.2 on, an unquoted `&` in the replacement stands for what matched. */
    if (!is_followed(shell, text, edit->pattern) || text_has(edit->replacement, '&'))
        return unfollowed(shell, one, HOLE_OUTPUT);
    if (reach_of(edit->pattern, text) > LIMIT_SEARCHED_BYTES / 4)
        return unfollowed(shell, one, HOLE_LOST);
    if (text.len == 0 && edit->pattern.len && matches(shell, text, edit->pattern))
        return shell_join(shell, one, edited(shell, one, edit->replacement));
    if (str_among(edit->op, "/# /%"))
        return edited(shell, one, replace_anchored(shell, text, edit));

    Buf out = {shell->arena};
    while (text.len) {
        size_t length = match_end(shell, text, edit->pattern, true, true);
        bool found = length != NOT_FOUND && length > 0;
        buf_add(&out, found ? edit->replacement : str_slice(text, 0, 1));
        text = str_skip(text, found ? length : 1);
        if (found && edit->op.len == 1)
            break;
    }
    buf_add(&out, text);
    return edited(shell, one, buf_str(&out));
}

static const Value *recase_text(Shell *shell, const Value *one, Str text, const PatternEdit *edit)
{
    size_t length = edit->op.len == 2 ? text.len : 1;
    Str changed = text_recase(shell->arena, str_slice(text, 0, length),
                              edit->op.ptr[0] == '^' ? CASE_UPPER : CASE_LOWER);
    const Value *result =
        edited(shell, one, str_concat(shell->arena, changed, str_skip(text, length)));
    if (!edit->pattern.len && text_is_ascii(text))
        return result;
    return unfollowed(shell, shell_join(shell, result, edit->pattern.len ? one : NULL),
                      HOLE_OUTPUT);
}

static const Value *edit_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const PatternEdit *edit = context;
    char sign = edit->op.ptr[0], anchor = str_is(edit->op, "/") ? str_at(edit->pattern, 0) : '\0';
    if (sign != '/')
        return (sign == '#' || sign == '%' ? trim_text : recase_text)(shell, one, text, edit);
    const Value *result = replace_text(shell, one, text, edit);
    /* bash looks for an anchor after expanding the pattern, unless that was quoted. */
    if (anchor == '#' || anchor == '%') {
        PatternEdit anchored = {anchor == '#' ? STR("/#") : STR("/%"), str_skip(edit->pattern, 1),
                                edit->replacement};
        result = shell_join(shell, result, replace_text(shell, one, text, &anchored));
    }
    /* A pattern can match the empty text, but not a variable that is unset. */
    return text_is_mark(text, HOLE_VACANT) ? shell_join(shell, result, one) : result;
}

const Value *edit_by_pattern(Shell *shell, const Value *value, Str op, const Value *pattern,
                             const Value *replacement)
{
    const Value *result = NULL;
    FOR_ALTS (old, pattern)
        FOR_ALTS (new, replacement)
            result = shell_join(
                shell, result,
                shell_map(shell, value, edit_text, &(PatternEdit){op, old->text, new->text}));
    return shell_unsure(shell, value_tainted(shell->arena, result, replacement->taint),
                        pattern->taint.kinds);
}

const Value *edit_case(Shell *shell, const Value *value, Str op)
{
    return shell_map(shell, value, edit_text, &(PatternEdit){op});
}

static const Value *substring_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const Slice *slice = context;
    if (slice && text_is_known(text) && slice->start < -(int64_t)utf8_length(text))
        return edited(shell, one, STR(""));
    return edited(shell, one, slice ? text_slice(shell->arena, text, *slice) : text_blurred(text));
}

const Value *edit_substring(Shell *shell, const Value *value, const Slice *slice)
{
    return shell_map(shell, value, substring_text, slice);
}
