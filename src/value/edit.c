#include "value/edit.h"

#include "base/unicode.h"

static size_t find_last(Str text, Str needle)
{
    for (size_t end = text.len; end >= needle.len; end--)
        if (text.ptr[end - 1] == needle.ptr[needle.len - 1] &&
            str_ends(str_slice(text, 0, end), needle))
            return end - needle.len;
    return NOT_FOUND;
}

StrVec text_split(Arena *arena, Str text, Str separator, size_t limit, Side from)
{
    StrVec pieces = {0};
    bool backwards = from == SIDE_RIGHT;
    while (separator.len && pieces.count < limit) {
        size_t at = backwards ? find_last(text, separator) : str_find(text, separator);
        if (at == NOT_FOUND)
            break;
        Str before = str_slice(text, 0, at), after = str_skip(text, at + separator.len);
        PUSH(arena, &pieces, backwards ? after : before);
        text = backwards ? before : after;
    }
    PUSH(arena, &pieces, text);
    for (size_t i = 0, j = pieces.count - 1; backwards && i < j; i++, j--) {
        Str piece = pieces.items[i];
        pieces.items[i] = pieces.items[j];
        pieces.items[j] = piece;
    }
    return pieces;
}

StrVec text_words(Arena *arena, Str text, size_t limit)
{
    StrVec words = {0};
    while ((text = text_strip(text, WHITE_SPACE, SIDE_LEFT)).len) {
        size_t end = words.count < limit ? 0 : text.len;
        while (end < text.len && !is_space(text.ptr[end]))
            end++;
        PUSH(arena, &words, str_slice(text, 0, end));
        text = str_skip(text, end);
    }
    return words;
}

StrVec text_lines(Arena *arena, Str text)
{
    StrVec lines = {0};
    while (text.len)
        PUSH(arena, &lines, str_cut(&text, '\n'));
    return lines;
}

Str text_join(Arena *arena, StrVec pieces, Str separator)
{
    if (pieces.count == 1)
        return pieces.items[0];
    Buf joined = {arena};
    for (size_t i = 0; i < pieces.count; i++) {
        buf_add(&joined, i ? separator : STR(""));
        buf_add(&joined, pieces.items[i]);
    }
    return buf_str(&joined);
}

Str text_replace(Arena *arena, Str text, Str old, Str replacement, size_t limit)
{
    return text_join(arena, text_split(arena, text, old, limit, SIDE_LEFT), replacement);
}

Str text_strip(Str text, Str set, Side sides)
{
    while (sides & SIDE_LEFT && text.len && text_has(set, text.ptr[0]))
        text = str_skip(text, 1);
    while (sides & SIDE_RIGHT && text.len && text_has(set, text.ptr[text.len - 1]))
        text.len--;
    return text;
}

Str text_recase(Arena *arena, Str text, LetterCase wanted)
{
    char *changed = arena_alloc(arena, text.len);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        bool upper = wanted == CASE_UPPER || (wanted == CASE_SWAP && c == to_lower(c)) ||
                     (wanted == CASE_TITLE && (i == 0 || !is_alpha(text.ptr[i - 1]))) ||
                     (wanted == CASE_CAPITAL && i == 0);
        changed[i] = upper ? to_upper(c) : to_lower(c);
    }
    return (Str){changed, text.len};
}

bool text_is_ascii(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] & 0x80 && !is_mark(text.ptr[i]))
            return false;
    return true;
}

static int64_t clamp(int64_t position, int64_t low, int64_t length)
{
    position += position < 0 ? length : 0;
    return position < low ? low : position > length + low ? length + low : position;
}

Slice slice_clamped(Slice slice, size_t length)
{
    int64_t end = (int64_t)length, low = slice.step < 0 ? -1 : 0;
    return (Slice){slice.has_start ? clamp(slice.start, low, end)
                   : low           ? end - 1
                                   : 0,
                   slice.has_stop ? clamp(slice.stop, low, end)
                   : low          ? -1
                                  : end,
                   slice.step, true, true};
}

/* The bytes in the first `count` characters, or in all if there are fewer. */
static size_t width_of_first(Str text, int64_t count)
{
    size_t at = 0;
    for (; count > 0 && at < text.len; count--)
        utf8_next(text, &at);
    return at;
}

static size_t width_of_last(Str text, int64_t count)
{
    return text.len - width_of_first(text, (int64_t)utf8_length(text) - count);
}

static Str slice_partly_known(Str text, Slice slice)
{
    Str head = text_known_prefix(text), tail = text_known_suffix(text);
    int64_t start = slice.has_start ? slice.start : 0;
    size_t from =
        start >= 0 ? width_of_first(head, start)
                   : text.len - width_of_last(tail, -start) - (-start > (int64_t)utf8_length(tail));
    if (!slice.has_stop)
        return str_skip(text, from);
    if (slice.stop < 0)
        return str_slice(text, from, text.len - width_of_last(tail, -slice.stop));
    if (start < 0)
        return text_blurred(text);
    return str_slice(text, from,
                     width_of_first(head, slice.stop) + (slice.stop > (int64_t)utf8_length(head)));
}

Str text_slice(Arena *arena, Str text, Slice slice)
{
    bool reverses = slice.step == -1 && !slice.has_start && !slice.has_stop;
    if (!text_is_known(text) && !reverses)
        return slice.step == 1 ? slice_partly_known(text, slice) : text_blurred(text);
    if (slice.step == 1) {
        slice = slice_clamped(slice, utf8_length(text));
        return str_slice(text, width_of_first(text, slice.start), width_of_first(text, slice.stop));
    }
    if (text.len == 0)
        return text;
    StrVec characters = {0};
    for (size_t start = 0, end = 0; start < text.len; start = end) {
        utf8_next(text, &end);
        PUSH(arena, &characters, str_slice(text, start, end));
    }
    slice = slice_clamped(slice, characters.count);
    Buf kept = {arena};
    for (int64_t i = slice.start; slice.step < 0 ? i > slice.stop : i < slice.stop; i += slice.step)
        buf_add(&kept, characters.items[i]);
    return buf_str(&kept);
}

Str text_pad(Arena *arena, Str text, size_t width, Str fill, Side sides)
{
    size_t length = utf8_length(text);
    if (!text_is_known(text) || length >= width)
        return text;
    size_t room = width - length;
    size_t before = sides == SIDE_BOTH ? room / 2 : sides == SIDE_LEFT ? room : 0;
    Buf padded = {arena};
    for (size_t i = 0; i <= room; i++)
        buf_add(&padded, i == before ? text : fill);
    return buf_str(&padded);
}

Str text_blurred(Str text)
{
    return text_of_mark(text_has(text, HOLE_LOST) ? HOLE_LOST : HOLE_OUTPUT);
}

Str text_picked(Arena *arena, Str text)
{
    return text_has(text, GLOB_ANY) ? str_replace_byte(arena, text, GLOB_ANY, GLOB_PICKED) : text;
}
