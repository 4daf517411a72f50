#include "sandbox/attempts.h"

Attempts *attempts_new(Arena *arena)
{
    Attempts *attempts = NEW(arena, Attempts);
    attempts->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return attempts;
}

static Attempt *find_or_make(Attempts *attempts, const char *kind, Str target)
{
    for (size_t i = 0; i < attempts->count; i++) {
        Attempt *attempt = &attempts->items[i];
        if (strcmp(attempt->kind, kind) == 0 && str_equal(attempt->target, target))
            return attempt;
    }
    if (attempts->count == LIMIT_ATTEMPTS)
        return NULL;
    target.ptr = memcpy(attempts->targets[attempts->count], target.ptr, target.len);
    attempts->items[attempts->count] = (Attempt){kind, target};
    return &attempts->items[attempts->count++];
}

void attempts_add(Attempts *attempts, const char *kind, Str target, const char *reason)
{
    pthread_mutex_lock(&attempts->lock);
    Attempt *attempt = find_or_make(attempts, kind, str_slice(target, 0, ATTEMPT_TARGET_BYTES));
    if (attempt) {
        attempt->reason = reason;
        attempt->count++;
    } else {
        attempts->omitted++;
    }
    pthread_mutex_unlock(&attempts->lock);
}

AttemptList attempts_take(Attempts *attempts, Arena *arena, uint64_t *omitted)
{
    pthread_mutex_lock(&attempts->lock);
    size_t count = attempts->count;
    pthread_mutex_unlock(&attempts->lock);
    /* Nothing may jump under the lock, so a few that come meanwhile are only counted. */
    Attempt *items = NEW_ARRAY(arena, Attempt, count);
    char *targets = arena_array(arena, count, ATTEMPT_TARGET_BYTES + 1);
    pthread_mutex_lock(&attempts->lock);
    for (size_t i = 0; i < count; i++) {
        items[i] = attempts->items[i];
        items[i].target.ptr = memcpy(targets + i * (ATTEMPT_TARGET_BYTES + 1), items[i].target.ptr,
                                     items[i].target.len);
    }
    *omitted = attempts->omitted + attempts->count - count;
    attempts->count = attempts->omitted = 0;
    pthread_mutex_unlock(&attempts->lock);
    return (AttemptList){items, count, count};
}
