/* The abstract interpreter for bash, sh and zsh. */
#pragma once

#include "model/analysis.h"

Interpreter bash_interpret;
/* Those that a Script.memory holds beside the environment. It may be NULL. */
const Table *bash_variables(const void *memory);
/* Whether only those have changed from one memory to a later one, and all are plain texts. */
bool bash_only_assigned(const void *before, const void *after);
/* A memory like this one, which may be NULL, but for its variables. */
void *bash_with_variables(Arena *arena, const void *memory, const Table *variables);
/* Whether the text parses without a gap. */
bool bash_is_valid(Arena *arena, Budget *budget, Str text);
bool zsh_is_valid(Arena *arena, Budget *budget, Str text);
