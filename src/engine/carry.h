/* What one session hands to a later one in another process: plain values, which can be stored. */
#pragma once

#include "engine/engine.h"
#include "value/table.h"

typedef struct {
    const Table *files;     /* as in Analysis */
    const Table *variables; /* the shell's, exported or not */
    const Value *cwd;       /* the shell's; NULL if it has not started */
} Carryover;

/* For a new session, which borrows the values. Variables and the directory need `keep_shell`. */
void session_resume(Session *session, const Carryover *carryover);
/* Borrows from the session and from `arena`, and may jump. */
Carryover session_carryover(const Session *session, Arena *arena);
