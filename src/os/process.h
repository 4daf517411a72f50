/* This process, and those that it starts. */
#pragma once

#include "base/str.h"

/* Milliseconds since 1970; and since some moment, on a clock that is never set back. */
int64_t clock_now(void);
uint64_t clock_steady(void);

unsigned process_user(void);
/* How many cores it may use. */
size_t process_cores(void);
/* The real path of the running program; empty, with errno set, if that cannot be told. */
Str process_program(Arena *arena);
/* A page costs far more to fault in than to use, so this keeps the heap from one check to the next.
 */
void process_keep_heap(void);
/* Makes a reader that has gone an error like any other. */
void process_ignore_broken_pipes(void);

/* Runs a program from PATH to its end, with `input`, which must be short. `*output` gets both of
 * its streams. Returns 0 or an errno value. */
int process_converse(Arena *arena, StrVec argv, Str input, size_t limit, Str *output,
                     bool *succeeded);

typedef enum {
    WORKER_EXITED,
    WORKER_DIED,
    WORKER_LATE,
    WORKER_INTERRUPTED,
    WORKER_UNSTARTED
} WorkerEnd;

/* Has `work` run in a process of its own, which exits with 0 if it returns, and waits for that. It
 * is killed after `milliseconds`, or if we get a signal. Signals stay blocked in the caller. */
WorkerEnd process_supervise(void (*work)(void *), void *context, uint64_t milliseconds,
                            int *status);
