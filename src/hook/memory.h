/* What the hook remembers of one conversation from call to call: the files that hold a download or
 * a secret, which the disk does not show, and the shell's directory and variables. It only ever
 * adds objections, so a memory that cannot be read or written is no error. Both functions may jump.
 */
#pragma once

#include "engine/carry.h"

/* Empty, which remembers nothing, without a session or a home. */
Str memory_path(Arena *arena, Str session);
Carryover memory_load(Arena *arena, Str path);
/* Records what one call changed, beside whatever other calls have recorded meanwhile. */
void memory_update(Arena *arena, Str path, const Carryover *before, const Carryover *after);
