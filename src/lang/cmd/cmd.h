#pragma once

#include "model/analysis.h"

Interpreter cmd_interpret;
/* Whether it parses with no gap. */
bool cmd_is_valid(Arena *arena, Budget *budget, Str text);
