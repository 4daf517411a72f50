#include "value/domain/summary.h"

static bool is_in_number(char c)
{
    return is_digit(c) || c == HOLE_NUMBER;
}

bool text_is_numeric(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_in_number(text.ptr[i]) && (i > 0 || text.ptr[i] != '-' || text.len == 1))
            return false;
    return text.len > 0;
}

Str summary_of(Arena *arena, Str a, Str b)
{
    if (str_equal(a, b))
        return a;
    size_t shortest = a.len < b.len ? a.len : b.len, head = 0, tail = 0;
    while (head < shortest && a.ptr[head] == b.ptr[head] && a.ptr[head] != HOLE_LOST)
        head++;
    while (head && is_in_number(a.ptr[head - 1]))
        head--;
    for (; head + tail < shortest; tail++) {
        char c = a.ptr[a.len - 1 - tail];
        if (c != b.ptr[b.len - 1 - tail] || c == HOLE_LOST)
            break;
    }
    while (tail && is_in_number(a.ptr[a.len - tail]))
        tail--;
    bool numeric = text_is_numeric(str_slice(a, head, a.len - tail)) &&
                   text_is_numeric(str_slice(b, head, b.len - tail));
    Buf text = {arena};
    buf_add(&text, str_slice(a, 0, head));
    buf_byte(&text, numeric ? HOLE_NUMBER : HOLE_LOST);
    buf_add(&text, str_skip(a, a.len - tail));
    return buf_str(&text);
}

bool summary_covers(Str summary, Str text)
{
    size_t at = str_find_byte(summary, HOLE_LOST);
    bool lost = at != NOT_FOUND;
    at = lost ? at : str_find_byte(summary, HOLE_NUMBER);
    if (at == NOT_FOUND || text.len + 1 < summary.len)
        return false;
    Str suffix = str_skip(summary, at + 1);
    return str_starts(text, str_slice(summary, 0, at)) && str_ends(text, suffix) &&
           (lost || text_is_numeric(str_slice(text, at, text.len - suffix.len)));
}

typedef struct {
    enum {
        FAMILY_NUMBER,
        FAMILY_EMPTY,
        FAMILY_ROOTED,
        FAMILY_START,
        FAMILY_EXTENSION,
        FAMILY_OTHER
    } rank;
    Str name;
} TextFamily;

/* A summary of a family is of that family. */
static TextFamily family_of(Str text)
{
    enum { LONGEST_NAME = 64 };
    if (text.len == 0 || text_is_numeric(text))
        return (TextFamily){text.len ? FAMILY_NUMBER : FAMILY_EMPTY};
    size_t end = 1;
    while (end < text.len && end < LONGEST_NAME && text.ptr[end] != '/' && text.ptr[end] != ' ')
        end++;
    Str start = str_slice(text, 0, end + 1);
    bool is_rooted = text.ptr[0] == '/';
    if ((is_rooted || (end < text.len && end < LONGEST_NAME)) && !text_has(start, HOLE_LOST) &&
        !text_has(start, HOLE_NUMBER))
        return (TextFamily){is_rooted ? FAMILY_ROOTED : FAMILY_START, start};
    Str extension = str_skip(text, str_find_last_byte(text, '.'));
    return extension.len && text_is_known(extension) ? (TextFamily){FAMILY_EXTENSION, extension}
                                                     : (TextFamily){FAMILY_OTHER};
}

int summary_compare_families(Str a, Str b)
{
    TextFamily left = family_of(a), right = family_of(b);
    if (left.rank != right.rank)
        return left.rank < right.rank ? -1 : 1;
    return left.name.len != right.name.len ? (left.name.len < right.name.len ? -1 : 1)
                                           : str_compare(left.name, right.name);
}
