/* One text that stands for several. */
#pragma once

#include "value/text.h"

/* Digits and `number` holes, perhaps after a minus. */
bool text_is_numeric(Str text);
/* The ends that the two share, around a `number` or `lost` hole. Numbers are never cut in two, so
 * the result for several texts is the same in any order. */
Str summary_of(Arena *arena, Str a, Str b);
/* Whether `summary`, a text around one such hole, already stands for `text`. */
bool summary_covers(Str summary, Str text);
/* Past the limit on alternatives, texts of one family share a summary: those with the same first
 * folder or word, else those with the same extension. Orders the families, most telling first. */
int summary_compare_families(Str a, Str b);
