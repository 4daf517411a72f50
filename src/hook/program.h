/* Some agents load a plugin or a script where others read settings, so they get one that starts the
 * hook. */
#pragma once

#include "hook/agents.h"

Str program_text(Arena *arena, const Agent *agent, StrVec words);
/* The command that such a file runs; no words if stile did not write it. */
StrVec program_words(Arena *arena, const Agent *agent, Str text);
