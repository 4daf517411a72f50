/* Starts bubblewrap from a thread of its own. Linux keeps the filter, the cores and
 * no-new-privileges for each thread, so that one can take them on and pass them down while the host
 * keeps its own. */
#pragma once

#include <pthread.h>
#include <semaphore.h>

#include "sandbox/plan/plan.h"

typedef struct {
    /* Our ends. */
    int output[2]; /* by Stream; they never block */
    int control;
    int listener; /* of the reporting filter; -1 if the kernel grants none */
    int process;  /* a pidfd of bubblewrap, readable once it has ended */

    /* The rest is private. */
    const Plan *plan;
    const char **argv;
    int *passed; /* bubblewrap's descriptors, in its order */
    size_t passed_count;
    char filter_number[24];
    pthread_t thread;
    bool has_thread;
    sem_t spawned;
    int error;
} Launch;

#define LAUNCH_NONE ((Launch){.output = {-1, -1}, .control = -1, .listener = -1, .process = -1})

/* Returns 0 or an errno value, and may jump. Either way, call launch_end() afterwards. */
int launch_start(Launch *launch, const Plan *plan);
/* Ends bubblewrap if it is still there, waits for it, and closes everything. */
void launch_end(Launch *launch);
