/* A run has two records with the same `run`: one as it starts, and one as it ends. The second says
 * all that the first does, so readers want the first only where the second is missing. */
#pragma once

#include "audit/review/walk.h"
#include "base/json.h"

/* The ids of the runs that start in the log and do not end in it. `walk` must not have begun, and
 * can be used afterwards; on a failure its `error` is set. This may jump. */
StrVec runs_unfinished(Arena *arena, Arena *scratch, LogWalk *walk);
/* Whether the record is the start of a run that is not among those. */
bool runs_is_superseded(const Json *record, StrVec unfinished);
