/* Files that are copied into a fresh workspace before the code starts. */
#pragma once

#include "base/str.h"

/* What they add to the size of its file system. */
uint64_t inputs_size(StrVec inputs);
/* Each keeps its own name. Returns 0 or an errno value. */
int input_copy(Str input, int workspace);
