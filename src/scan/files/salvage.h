/* Getting what can be had from text that is not one valid JSON value. */
#pragma once

#include "base/json.h"

typedef struct {
    const Json *json; /* NULL if nothing could be saved */
    /* What the value's strings point into: the text itself, or a mended copy of its start. */
    Str parsed;
    JsonError error; /* no cause if the value was whole */
    size_t next;     /* where another value may start */
} Salvage;

/* Reads the first value. Of a broken one, keeps the arrays and objects that were complete. */
Salvage json_salvage(Arena *arena, Str text);

/* Python writes NaN and Infinity, which JSON lacks. The first says whether the text may hold any;
 * the second turns each into a zero of the same length. */
bool json_has_non_numbers(Str text);
void json_mend_numbers(char *text, size_t length);
