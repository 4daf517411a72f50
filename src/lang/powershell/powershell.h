#pragma once

#include "model/analysis.h"

Interpreter powershell_interpret;
/* Whether it parses with no gap. */
bool powershell_is_valid(Arena *arena, Budget *budget, Str text);
