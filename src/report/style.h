/* Colours, and users' text made safe for a terminal. */
#pragma once

#include "effect/verdict.h"

/* Escape sequences; in `style_plain` each is empty. */
typedef struct {
    const char *red, *yellow, *green, *blue, *cyan, *bold, *dim, *reset;
} Style;

extern const Style style_plain, style_colour;

const char *style_of_action(const Style *style, Action action);
const char *style_of_verdict(const Style *style, Verdict verdict);

/* Adds text with control characters, bidi controls and invalid bytes spelt out (`\x1b`,
 * `\u202e`). The first keeps it on one line; the second leaves newlines and tabs as they are. */
void escape_line(Buf *out, Str text);
void escape_lines(Buf *out, Str text);
/* escape_line(), cut short with an ellipsis if the text is very long. */
void escape_brief(Buf *out, Str text);
/* escape_line(), in one of the style's colours. */
void style_add(Buf *out, const Style *style, const char *colour, Str text);

/* The nearest place at or before `offset` where UTF-8 text can be cut. */
size_t character_start(Str text, size_t offset);
/* A copy of at most about `limit` bytes, without its middle: the start says what a program set out
 * to do, and the end how it failed. So many bytes of the middle are `missing` already. */
Str abridge(Arena *arena, Str output, size_t limit, uint64_t missing);
