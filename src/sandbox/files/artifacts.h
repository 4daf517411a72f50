/* Lists the files that a run made, and delivers them. No process of the run may be left. */
#pragma once

#include "sandbox/files/tree.h"

/* `out` is the open folder to deliver to, or -1. Fills in the outcome's `files`, `skipped` and
 * `changes`. Returns why a file could not be delivered, or the empty string. May jump. */
Str artifacts_collect(Arena *arena, const SandboxJob *job, const Differences *differences,
                      int workspace, int out, Outcome *outcome);
