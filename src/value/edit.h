/* Operations on partly known text, for every language and for the models' filters. Known stretches
 * are edited exactly; a mark is never taken for a separator or a letter, and stays a mark. The
 * cost is linear in the text, which the caller charges to its budget. */
#pragma once

#include "value/text.h"

#define UNLIMITED SIZE_MAX

typedef enum { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_BOTH = 3 } Side;

/* The pieces between the first `limit` separators, counted from one side; at least one. */
StrVec text_split(Arena *arena, Str text, Str separator, size_t limit, Side from);
/* The words between runs of white space. After `limit` of them, the remainder is the last. */
StrVec text_words(Arena *arena, Str text, size_t limit);
/* Without their newlines. A last newline starts no line. */
StrVec text_lines(Arena *arena, Str text);
Str text_join(Arena *arena, StrVec pieces, Str separator);
/* Replaces the first `limit` occurrences of `old`, which is not empty. */
Str text_replace(Arena *arena, Str text, Str old, Str replacement, size_t limit);

#define WHITE_SPACE STR(" \t\n\r\v\f")
/* Drops the bytes in `set` from the ends. */
Str text_strip(Str text, Str set, Side sides);

typedef enum { CASE_LOWER, CASE_UPPER, CASE_SWAP, CASE_TITLE, CASE_CAPITAL } LetterCase;
/* Changes ASCII letters only: the result is exact if text_is_ascii(). */
Str text_recase(Arena *arena, Str text, LetterCase wanted);
/* Marks aside. */
bool text_is_ascii(Str text);

/* Positions as Python and JavaScript give them: a negative one counts from the end. */
typedef struct {
    int64_t start, stop, step; /* each within the range of int32_t; `step` is not 0 */
    bool has_start, has_stop;
} Slice;

/* The same slice of a sequence of this length, for a loop from `start` by `step` short of `stop`.
 */
Slice slice_clamped(Slice slice, size_t length);
/* By characters. A cut that reaches a mark stops there, since what is left of unknown text is still
 * unknown text. What cannot be told at all is a hole. */
Str text_slice(Arena *arena, Str text, Slice slice);

/* Puts `fill` on one side or both until there are `width` characters; an odd one goes on the
 * right. Unknown text is taken to fill its field. */
Str text_pad(Arena *arena, Str text, size_t width, Str fill, Side sides);

/* A hole for text made from this in a way that we do not follow: `lost` if any of it was. */
Str text_blurred(Str text);
/* What is made from the entries of a listing no longer stands for every entry. */
Str text_picked(Arena *arena, Str text);
