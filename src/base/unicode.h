/* UTF-8, the encodings that people's files come in, and positions in text. */
#pragma once

#include "base/str.h"

#define UTF8_INVALID UINT32_MAX

/* Decodes the character at `*at`, which is before the end, and steps past it. A bad byte gives
 * UTF8_INVALID and one step. */
uint32_t utf8_next(Str text, size_t *at);
/* Surrogates and numbers past U+10FFFF are written as U+FFFD. */
void utf8_add(Buf *buf, uint32_t code_point);
/* The offset of the first invalid byte, or NOT_FOUND. */
size_t utf8_first_invalid(Str text);
/* How many bytes at the end are the start of a character that is not complete. */
size_t utf8_unfinished(Str text);
/* The length in code points. */
size_t utf8_length(Str text);

typedef enum { ENCODING_UTF8, ENCODING_UTF8_BOM, ENCODING_UTF16LE, ENCODING_UTF16BE } Encoding;

/* Goes by the byte order mark or, for UTF-16 without one, by where the zero bytes lie. */
Encoding encoding_detect(Str bytes);
/* Drops the mark and converts UTF-16. Plain UTF-8 is returned as it is, unchecked. */
Str encoding_to_utf8(Arena *arena, Str bytes);

/* Counted from 1; columns are code points. */
typedef struct {
    uint32_t line, column;
} Position;

/* Finds positions in one text, in time linear in the distance from the last one asked for.
 * Start one with `PositionCursor cursor = {text}`. */
typedef struct {
    Str text;
    size_t offset;
    Position position;
} PositionCursor;

Position position_at(PositionCursor *cursor, size_t offset);
