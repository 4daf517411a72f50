/* What only this folder may do to a value; tools/check-includes sees to that. */
#pragma once

#include "value/value.h"

/* Room for `count` alternatives, which the caller fills in, with the taint and origin of `like`. */
Value *value_new(Arena *arena, const Value *like, size_t count);
/* One of the alternatives, as a value of its own. */
const Value *value_alt(Arena *arena, const Value *value, size_t index);
/* A total order, in which a value keeps its alternatives. */
int alt_compare(Alt a, Alt b);
