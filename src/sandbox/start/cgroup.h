/* A cgroup for one sandbox, where cgroup v2 with its memory controller is delegated to the user. It
 * is a new child of the delegated one, and nothing that exists is changed. */
#pragma once

#include <sys/types.h>

#include "policy/policy.h"

typedef struct {
    int parent, own; /* -1 where there is none */
    char name[48];
} Cgroup;

#define CGROUP_NONE ((Cgroup){-1, -1})

/* The folder in which sandboxes would get theirs, or the empty string. This one may jump. */
Str cgroup_find_delegated(Arena *arena);
/* Leaves `cgroup` as none if any of it fails. */
void cgroup_enter(Cgroup *cgroup, Str delegated, pid_t driver, const RunLimits *limits);
/* What the kernel cannot drop: all but the cache of files. It includes files in memory. */
uint64_t cgroup_memory(const Cgroup *cgroup);
/* How many processes the kernel has killed at the limit. */
uint64_t cgroup_kills(const Cgroup *cgroup);
/* No process may be left in it. */
void cgroup_remove(Cgroup *cgroup);
