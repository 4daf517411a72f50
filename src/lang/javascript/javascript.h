/* The abstract interpreter for JavaScript and TypeScript. */
#pragma once

#include "model/analysis.h"

Interpreter javascript_interpret;
/* Whether the text parses without a gap, for guessing a language. */
bool javascript_is_valid(Arena *arena, Budget *budget, Str text);
bool typescript_is_valid(Arena *arena, Budget *budget, Str text);
