/* The record of what a sandbox refused. Any thread may add to it, and adding never allocates. */
#pragma once

#include <pthread.h>

#include "base/limits.h"
#include "sandbox/sandbox.h"

enum { ATTEMPT_TARGET_BYTES = 272 };

/* Start one with `.lock = PTHREAD_MUTEX_INITIALIZER`. */
typedef struct {
    pthread_mutex_t lock;
    size_t count;
    uint64_t omitted;
    Attempt items[LIMIT_ATTEMPTS];
    char targets[LIMIT_ATTEMPTS][ATTEMPT_TARGET_BYTES];
} Attempts;

/* `kind` and `reason` are constants. A repeated attempt is only counted. */
void attempts_add(Attempts *attempts, const char *kind, Str target, const char *reason);
/* Moves them into `outcome`. */
void attempts_report(Attempts *attempts, Arena *arena, Outcome *outcome);
