/* What the rest of stile may ask of tree-sitter, besides the lowered trees. */
#pragma once

#include "base/budget.h"
#include "base/source.h"

typedef VEC(Span) Spans;

/* Checks a user's tree-sitter query for a language. Returns NULL if it is valid,
 * else the cause, with `*offset` set. */
const char *query_validate(Arena *arena, Language language, Str query, size_t *offset);
/* Where a valid query matches the raw text: at the capture named `@match`, or else across all of a
 * match's captures. Hitting a match limit spends the budget. */
Spans query_find(Arena *arena, Budget *budget, Language language, Str query, Str text);
