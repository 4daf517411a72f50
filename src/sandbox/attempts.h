/* A record of what a sandbox refused, or of what it allowed. Any thread may add to it, and adding
 * never allocates. */
#pragma once

#include <pthread.h>

#include "base/limits.h"
#include "sandbox/sandbox.h"

enum { ATTEMPT_TARGET_BYTES = 272 };

typedef struct {
    pthread_mutex_t lock;
    size_t count;
    uint64_t omitted;
    Attempt items[LIMIT_ATTEMPTS];
    char targets[LIMIT_ATTEMPTS][ATTEMPT_TARGET_BYTES];
} Attempts;

/* This one may jump. */
Attempts *attempts_new(Arena *arena);
/* `kind` and `reason` are constants. A repeated attempt is only counted. */
void attempts_add(Attempts *attempts, const char *kind, Str target, const char *reason);
/* Takes them out. This one may jump. */
AttemptList attempts_take(Attempts *attempts, Arena *arena, uint64_t *omitted);
