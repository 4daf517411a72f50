/* Adds up what all the processes of a sandbox use, through its own /proc and file systems. */
#pragma once

#include <dirent.h>
#include <sys/types.h>

#include "sandbox/files/tree.h"
#include "sandbox/plan/plan.h"
#include "sandbox/start/cgroup.h"
#include "sandbox/watch/mappings.h"

typedef struct {
    uint64_t processes; /* threads too */
    uint64_t memory, cpu_milliseconds, disk;
} Consumption;

enum { METER_SCRATCH = 4 };

typedef struct {
    DIR *processes;
    int workspace;
    int mounts; /* their namespace, so that the workspace looks the same once the run is over */
    int scratch[METER_SCRATCH]; /* file systems in memory, which belong to the run alone */
    size_t scratch_count;
    uint64_t scratch_before;

    /* Memory that no process shows is counted by the cgroup, or failing one, piece by piece. */
    Cgroup cgroup;
    uint64_t kills; /* by the kernel, that a sample has reported */
    Mappings *mappings;
    int census; /* borrowed */
    uint64_t own_sockets, buffers, buffers_measured;

    /* A granted workspace shares its file system, so a fall in free space is only a reason to
     * measure it again. */
    bool shared;
    TreeSize before;
    uint64_t free_space, growth, suspected;
} Meter;

#define METER_NONE ((Meter){.workspace = -1, .mounts = -1, .cgroup = CGROUP_NONE})

/* Returns 0 or an errno value. The caller sets `before` for a shared workspace, and sets
 * `mappings` and `census`. */
int meter_open(Meter *meter, pid_t driver, const Plan *plan);
void meter_close(Meter *meter);
/* Each figure is cheap and may be too high while it is within its limit; past it, it is checked. */
Consumption meter_sample(Meter *meter, const RunLimits *limits);
/* What the run has added to all its file systems, given the workspace's present size. */
uint64_t meter_disk(const Meter *meter, TreeSize workspace);
