/* find's tests, tried on the files that are really there. */
#pragma once

#include "model/apply/frame.h"

/* Says that `found`, the globs that stand for what find selects below `root`, name only what
 * passes `expression`. */
void find_narrow(ModelFrame *frame, const Value *root, const Value *found, Values expression);
