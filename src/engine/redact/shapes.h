/* Finding secrets by how they are written. */
#pragma once

#include "base/source.h"

typedef VEC(Span) SecretSpans;

/* In order of position. The cost is linear in the text. */
SecretSpans shapes_find(Arena *arena, Str text);
