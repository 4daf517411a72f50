/* A session's sandbox and its gate: starting them, and keeping them in agreement. */
#pragma once

#include "live/keeper.h"
#include "runner/runner.h"

typedef struct Live Live;

struct Live {
    RunRequest base;
    Arena arena;
    SandboxSettings settled;
    bool is_settled;
    char id[17]; /* for the log */
    uint64_t steps;

    /* These two start and end together. The gate forgets a language's variables exactly when its
     * interpreter has been killed, so neither can be made to know less than the other. */
    Keeper *keeper;
    Session *gate;

    char error[1024];
    char loss[256]; /* what was lost and why, for the next answer; or empty */
};

/* Takes note of what has died, and starts a sandbox if there is none. Returns why it cannot. */
Str live_ready(Live *live);
void live_close(Live *live);
/* Kills every process but the keeper. */
void live_clear(Live *live);
/* Finds what has died by itself, and makes the gate agree. `outcome` is the step's, if it is to
 * blame. A limit that was passed becomes its status. Only this function takes accounts. */
void live_take_stock(Live *live, Arena *arena, int exit_code, Outcome *outcome);
/* Kills an interpreter, and returns its exit status. */
int live_unseat(Live *live, size_t slot);
/* The path relative to the workspace; empty if it is not in there. */
Str live_relative(const Live *live, Str path);
/* Keeps the message in `error`, and returns it. */
Str live_fail(Live *live, const char *format, ...) PRINTF_LIKE(2);
