/* The abstract interpreter for bash, sh and zsh. */
#pragma once

#include "model/analysis.h"

Interpreter bash_interpret;
/* Those that a Script.memory holds beside the environment. It may be NULL. */
const Table *bash_variables(const void *memory);
/* Whether the text parses without a gap. */
bool bash_is_valid(Arena *arena, Budget *budget, Str text);
bool zsh_is_valid(Arena *arena, Budget *budget, Str text);
