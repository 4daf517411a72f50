/* Building a text from parts of another, with a map back to it. */
#pragma once

#include "base/offsets.h"

/* Start one with `Rewrite out = {original, {arena}}`. */
typedef struct {
    Str original;
    Buf text;
    OffsetMap map;
} Rewrite;

static inline size_t offset_in(Str whole, Str part)
{
    return (size_t)(part.ptr - whole.ptr);
}

/* Adds `text`, which stands for what is at the start of `place`, a slice of the original. */
static inline void rewrite_put(Rewrite *out, Str place, Str text)
{
    offsets_mark(out->text.arena, &out->map, out->text.len, offset_in(out->original, place));
    buf_add(&out->text, text);
}

static inline void rewrite_copy(Rewrite *out, Str part)
{
    rewrite_put(out, part, part);
}

/* Takes the next line from `*rest`, with its line feed. */
static inline Str take_line(Str *rest)
{
    size_t end = str_find_byte(*rest, '\n');
    Str line = str_slice(*rest, 0, end == NOT_FOUND ? end : end + 1);
    *rest = str_skip(*rest, line.len);
    return line;
}

/* Turns each carriage return that ends a line by itself into a line feed. */
static inline void mend_returns(char *text, size_t length)
{
    for (char *end = text + length, *at = text; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        if (at + 1 < end && at[1] != '\n')
            *at = '\n';
}

/* How many bytes at the start of `text` are among `bytes`. */
static inline size_t count_leading(Str text, const char *bytes)
{
    return str_take_any(&text, bytes).len;
}

static inline Str skip_blanks(Str text)
{
    return str_skip(text, count_leading(text, " \t"));
}

/* Takes the next run of anything but white space from `*rest`. */
static inline Str take_word(Str *rest)
{
    size_t start = count_leading(*rest, " \t\r\n"), end = start;
    while (end < rest->len && !is_space(rest->ptr[end]))
        end++;
    Str word = str_slice(*rest, start, end);
    *rest = str_skip(*rest, end);
    return word;
}

/* The letters, digits and underscores at the start of `text`. */
static inline Str leading_name(Str text)
{
    return str_take_word(&text);
}
