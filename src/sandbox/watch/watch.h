/* The supervisor of running code: one thread that enforces the limits and serves the
 * doors. It never waits for the caller, and never allocates from an arena. */
#pragma once

#include <stdatomic.h>

#include "sandbox/net/proxy.h"
#include "sandbox/start/confine.h"
#include "sandbox/start/launch.h"
#include "sandbox/watch/meter.h"

typedef enum {
    END_NONE,
    END_FINISHED,
    END_BROKEN, /* the driver went away without a status */
    END_CANCELLED,
    END_SECONDS,
    END_CPU,
    END_MEMORY,
    END_PROCESSES,
    END_DISK,
    END_OUTPUT,
} RunEnding;

typedef struct {
    const SandboxJob *job;
    const Launch *launch;
    int driver; /* a pidfd; killing that process kills all the others */
    Meter meter;
    Doors doors;
    Proxy *proxy;
    Attempts *attempts, *connections;

    /* An account takes these, and leaves zero. */
    _Atomic uint64_t cpu_milliseconds, peak_memory;
    _Atomic RunEnding cleared_for; /* the limit at which a resident's processes were ended */

    /* The thread's own. */
    uint64_t cpu_seen, last_active, clearing_since;

    /* Valid once the thread has been joined. */
    RunEnding ending;
    int exit_code;
    uint64_t milliseconds;
} Watch;

/* The thread's function. It lets the driver go, and kills the sandbox before it returns. */
void *watch_main(void *watch);

/* What to poll for a job's cancellation. */
static inline int cancel_fd_of(const SandboxJob *job)
{
    return job->io.cancel_fd > 0 ? job->io.cancel_fd : -1;
}
