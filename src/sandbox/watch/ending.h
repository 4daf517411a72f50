/* Says how a run ended: its status, the limit that it hit, and a hint for the code's author. */
#pragma once

#include "sandbox/watch/watch.h"

/* Sets the status and the exit code before anything that may jump. Reads `outcome->output`. */
void ending_describe(Arena *arena, RunEnding ending, int exit_code, const RunLimits *limits,
                     Outcome *outcome);
