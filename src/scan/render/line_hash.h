/* The one fingerprint that GitHub reads, as its upload action computes it. */
#pragma once

#include "base/str.h"

/* One for each line of the file, from the first to number `last`; fewer if it cannot be read. */
StrVec line_hashes(Arena *arena, Str path, uint32_t last);
