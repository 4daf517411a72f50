/* Values as C initialisers. */
#pragma once

#include "value/table.h"

typedef struct {
    Buf out;
    const Table *written; /* from an array's type and items to its name */
    size_t count;
} Literals;

/* A string literal. */
const char *literal_text(Arena *arena, Str text);
/* The initialiser of a Str. */
const char *literal_str(Arena *arena, Str text);
/* The name of a constant array, which is written out unless an equal one has been; `0` if it is
 * empty. A check is mostly page faults, so small tables are quick ones. */
const char *literal_array(Literals *literals, const char *type, Buf *items);
/* The initialiser of a VEC that points to such an array. */
const char *literal_vec(Literals *literals, const char *type, Buf *items, size_t count);
