/* IPython's `!` escapes and line magics, rewritten as the Python that they amount to. */
#pragma once

#include "base/budget.h"
#include "extract/rewrite.h"

/* Whether IPython takes `line`, alone in a cell, for a magic that lacks its `%`. */
bool magic_is_implied(Str line);

/* Writes an expression or statement for `line`, which starts with `!`, `%` or a magic's name.
 * `captured` says that its result is assigned. A magic such as `%time` only wraps other code:
 * then this writes nothing and returns that code. */
Str magic_rewrite(Rewrite *out, Budget *budget, Str line, bool captured);

/* What follows the options of a magic such as `%timeit -n 3`. */
Str magic_skip_options(Str arguments);
