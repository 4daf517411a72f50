#include "engine/carry.h"

#include "engine/check.h"
#include "lang/bash/bash.h"

void session_resume(Session *session, const Carryover *carryover)
{
    session->files = carryover->files;
    session->kernels[LANG_BASH] =
        (Kernel){carryover->cwd != NULL,
                 {.cwd = carryover->cwd, .environment = carryover->variables, .from = LANG_BASH}};
}

static const Value *shadowed(void *context, Str name, const Value *exported, const Value *own)
{
    (void)context, (void)name;
    return own ? own : exported;
}

Carryover session_carryover(const Session *session, Arena *arena)
{
    const Kernel *shell = &session->kernels[LANG_BASH];
    return (Carryover){session->files,
                       table_merge(arena, shell->process.environment, bash_variables(shell->memory),
                                   shadowed, NULL),
                       shell->started ? shell->process.cwd : NULL};
}
