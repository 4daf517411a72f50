/* Makes read-only what a guard keeps and is there already, by mounting each on itself. */
#pragma once

#include "sandbox/files/tree.h"
#include "sandbox/guard/guard.h"

/* `workspace` lists the guard's first folder. Fills in its links and what is sealed. With `anchor`,
 * the folders above those cannot be renamed either, at the price that no file can be renamed into
 * or out of one. Returns 0 or an errno value, E2BIG for too many, and may jump. */
int seal_kept(Arena *arena, pid_t driver, Guard *guard, const Snapshot *workspace, bool anchor);
