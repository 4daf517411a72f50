/* The abstract interpreter for Python. */
#pragma once

#include "model/analysis.h"

Interpreter python_interpret;
/* Whether the text parses without a gap, for guessing a language. */
bool python_is_valid(Arena *arena, Budget *budget, Str text);
