/* The parameter operators that change text. A mark is matched only by `*`, so known stretches are
 * edited exactly, and a hole stays a hole whatever is done within it. */
#include "base/unicode.h"
#include "lang/bash/expand.h"

typedef struct {
    Str op, pattern, replacement;
    const int64_t *offset, *length;
} Edit;

bool pattern_is_plain(Str pattern)
{
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i], next = str_at(pattern, i + 1);
        if (c == '\\' && i + 1 < pattern.len)
            i++;
        else if (c == '\\' || is_mark(c) || (next == '(' && text_has(STR("?*+@!"), c)) ||
                 (c == '[' && next == ':'))
            return false;
    }
    return true;
}

static const Value *pick_text(Shell *shell, const Value *one, Str text, const void *context)
{
    (void)context;
    Buf picked = {shell->arena};
    for (size_t i = 0; i < text.len; i++)
        buf_byte(&picked, text.ptr[i] == GLOB_ANY ? GLOB_PICKED : text.ptr[i]);
    return value_text_like(shell->arena, one, buf_str(&picked));
}

const Value *edit_picked(Shell *shell, const Value *value)
{
    return shell_map(shell, value, pick_text, NULL);
}

/* A name made from a listed entry no longer stands for every entry. */
static const Value *edited(Shell *shell, const Value *one, Str text)
{
    return str_equal(text, one->alts[0].text) ? one : pick_text(shell, one, text, NULL);
}

/* For an edit that we cannot follow, which may also change nothing. */
static const Value *unfollowed(Shell *shell, const Value *one, char hole)
{
    return value_join(shell->arena, one, value_hole(shell->arena, hole, one->taint));
}

static bool depends_on_locale(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if ((unsigned char)text.ptr[i] > 0x7F && !is_mark(text.ptr[i]))
            return true;
    return false;
}

bool pattern_splits_characters(Str text, Str pattern)
{
    return (text_has(pattern, '?') || text_has(pattern, '[')) && depends_on_locale(text);
}

static bool matches(Shell *shell, Str text, Str pattern)
{
    budget_spend_bytes(shell->budget, text.len + pattern.len);
    return text_matches(text, pattern);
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

static const Value *trim_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const Edit *edit = context;
    bool front = edit->op.ptr[0] == '#', longest = edit->op.len == 2;
    size_t length = edit->pattern.len;
    if (!pattern_is_plain(edit->pattern)) {
        /* `${file#"$dir"/}`, where both begin with the same hole. */
        if (!(front ? str_starts(text, edit->pattern) : str_ends(text, edit->pattern)) ||
            length == text.len)
            return unfollowed(shell, one, HOLE_OUTPUT);
    } else if (pattern_splits_characters(text, edit->pattern)) {
        return unfollowed(shell, one, HOLE_OUTPUT);
    } else if (reach_of(edit->pattern, text) > LIMIT_SEARCHED_BYTES) {
        return unfollowed(shell, one, HOLE_LOST);
    } else {
        length = match_end(shell, text, edit->pattern, front, longest);
        if (length == NOT_FOUND)
            return one;
        length = longest ? length : stop_at_mark(text, edit->pattern, front, length);
    }
    return edited(shell, one,
                  front ? str_skip(text, length) : str_slice(text, 0, text.len - length));
}

static const Value *edit_each(Shell *shell, const Value *value, TextMap *map, Edit edit,
                              const Value *pattern)
{
    const Value *result = NULL;
    for (size_t i = 0; i < pattern->count; i++) {
        edit.pattern = pattern->alts[i].text;
        result = value_join(shell->arena, result, shell_map(shell, value, map, &edit));
        /* bash looks for an anchor after expanding the pattern, unless that was quoted. */
        char anchor = str_is(edit.op, "/") ? str_at(edit.pattern, 0) : '\0';
        if (anchor == '#' || anchor == '%') {
            Edit anchored = {anchor == '#' ? STR("/#") : STR("/%"), str_skip(edit.pattern, 1),
                             edit.replacement};
            result = value_join(shell->arena, result, shell_map(shell, value, map, &anchored));
        }
    }
    return result;
}

const Value *edit_trim(Shell *shell, const Value *value, Str op, const Value *pattern)
{
    return edit_each(shell, value, trim_text, (Edit){op}, pattern);
}

static Str replace_anchored(Shell *shell, Str text, const Edit *edit)
{
    bool front = edit->op.ptr[1] == '#';
    size_t length = match_end(shell, text, edit->pattern, front, true);
    if (length == NOT_FOUND)
        return text;
    return front
               ? str_concat(shell->arena, edit->replacement, str_skip(text, length))
               : str_concat(shell->arena, str_slice(text, 0, text.len - length), edit->replacement);
}

static const Value *replace_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const Edit *edit = context;
    /* From bash 5.2 on, an unquoted `&` in the replacement stands for what matched. */
    if (!pattern_is_plain(edit->pattern) || text_has(edit->replacement, '&') ||
        pattern_splits_characters(text, edit->pattern))
        return unfollowed(shell, one, HOLE_OUTPUT);
    if (reach_of(edit->pattern, text) > LIMIT_SEARCHED_BYTES / 4)
        return unfollowed(shell, one, HOLE_LOST);
    if (text.len == 0 && edit->pattern.len && matches(shell, text, edit->pattern))
        return value_join(shell->arena, one, edited(shell, one, edit->replacement));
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

const Value *edit_replace(Shell *shell, const Value *value, Str op, const Value *pattern,
                          const Value *replacement)
{
    const Value *result = NULL;
    for (size_t i = 0; i < replacement->count; i++) {
        Edit edit = {op, .replacement = replacement->alts[i].text};
        result =
            value_join(shell->arena, result, edit_each(shell, value, replace_text, edit, pattern));
    }
    /* A pattern can match the empty text, but not a variable that is unset. */
    for (size_t i = 0; i < value->count; i++)
        if (value->alts[i].kind == ALT_TEXT && text_is_mark(value->alts[i].text, HOLE_VACANT))
            result = value_join(shell->arena, result, shell_vacant(shell));
    return value_tainted(shell->arena, result, replacement->taint);
}

static const Value *recase_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const Edit *edit = context;
    Buf out = {shell->arena};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if ((i == 0 || edit->op.len == 2) &&
            (!edit->pattern.len || matches(shell, (Str){&c, 1}, edit->pattern)))
            c = edit->op.ptr[0] == '^' ? to_upper(c) : to_lower(c);
        buf_byte(&out, c);
    }
    const Value *result = edited(shell, one, buf_str(&out));
    return depends_on_locale(text) ? unfollowed(shell, result, HOLE_OUTPUT) : result;
}

const Value *edit_case(Shell *shell, const Value *value, Str op, const Value *pattern)
{
    return edit_each(shell, value, recase_text, (Edit){op},
                     pattern ? pattern : shell_text(shell, STR("")));
}

static Str skip_characters(Str text, int64_t count)
{
    size_t at = 0;
    for (; count > 0 && at < text.len; count--)
        utf8_next(text, &at);
    return str_skip(text, at);
}

static Str known_substring(Str text, int64_t offset, int64_t length)
{
    offset += offset < 0 ? (int64_t)utf8_length(text) : 0;
    text = skip_characters(text, offset < 0 ? INT64_MAX : offset);
    length += length < 0 ? (int64_t)utf8_length(text) : 0;
    return str_slice(text, 0, text.len - skip_characters(text, length).len);
}

static const Value *substring_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const Edit *edit = context;
    if (!edit->offset || !edit->length)
        return value_hole(shell->arena, HOLE_OUTPUT, one->taint);
    int64_t offset = *edit->offset, length = *edit->length;
    Str head = text_known_prefix(text), tail = text_known_suffix(text);
    int64_t before = (int64_t)utf8_length(head), after = (int64_t)utf8_length(tail);
    if (head.len == text.len || (offset >= 0 && length >= 0 && length <= before - offset))
        return edited(shell, one, known_substring(head, offset, length));
    if (offset < 0 && offset >= -after)
        return edited(shell, one, known_substring(tail, offset, length));
    if (offset < 0 || offset > before)
        return value_hole(shell->arena, HOLE_OUTPUT, one->taint);

    text = str_skip(text, head.len - skip_characters(head, offset).len);
    if (length == INT64_MAX)
        return edited(shell, one, text);
    if (length < 0 && length >= -after)
        return edited(shell, one,
                      str_slice(text, 0, text.len - skip_characters(tail, after + length).len));
    return edited(shell, one, str_slice(text, 0, text_known_prefix(text).len + 1));
}

const Value *edit_substring(Shell *shell, const Value *value, const int64_t *offset,
                            const int64_t *length)
{
    return shell_map(shell, value, substring_text, &(Edit){.offset = offset, .length = length});
}
