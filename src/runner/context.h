/* Judges the code of a run that stands alone. */
#pragma once

#include "runner/runner.h"

/* `script` is where it will see itself, or empty. NULL if memory runs out; it may jump too. */
Report *context_check(Arena *arena, const SandboxSettings *settings, Str script,
                      const Request *request);
