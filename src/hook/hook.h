/* One call of a pre-tool hook: read what the agent sent, judge it, and word the answer. All of it
 * works on buffers, and jumps if the arena runs out. */
#pragma once

#include "audit/audit.h"
#include "extract/tools.h"
#include "hook/agents.h"

/* Harmless, and always denied, to prove that the hook is wired up. */
#define HOOK_CANARY "echo stile-canary"
#define HOOK_CANARY_ANSWER "stile is wired up"

typedef struct {
    const Agent *agent;
    Str event, session;
    Str cwd;     /* canonical; empty if the agent did not say */
    Str project; /* the folder that the agent has open, likewise */
    ToolCall tool;
} HookCall;

/* Returns what is wrong with the input, or the empty string. */
Str hook_read(Arena *arena, const Agent *agent, Str input, HookCall *call);

/* Whether the call is one plain stile command that changes nothing and reads no file of the
 * agent's choosing. Those pass under any policy, so that a broken one can be looked into. */
bool hook_is_read_only_stile(Arena *arena, const HookCall *call);

typedef struct {
    const Policy *policy;
    SessionOptions session;
    AuditLog log;
    Str agent, task; /* for the log */
    Str memory;      /* from memory_path() */
    bool approve;    /* what is safe */
} HookContext;

typedef struct {
    Verdict verdict; /* never ask, where the agent cannot */
    Str reason;
    int log_error; /* an errno value */
    Str stop;      /* what `stile allow` calls it; empty if that cannot waive it */
    bool approved; /* the agent need not ask its user */
} HookDecision;

HookDecision hook_decide(Arena *arena, const HookContext *context, const HookCall *call);
/* What to print before exiting with 0, unless the agent has to be denied by status. */
Str hook_answer(Arena *arena, const Agent *agent, const HookDecision *decision);
