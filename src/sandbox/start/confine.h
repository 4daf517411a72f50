/* What bubblewrap cannot do for a sandbox, done from outside while its driver waits. */
#pragma once

#include <sys/types.h>

#include "sandbox/plan/plan.h"
#include "sandbox/start/doors.h"

/* Each returns 0 or an errno value. */
/* Opens the doors, and completes the mounts. This one may jump. */
int confine_namespaces(pid_t driver, const Plan *plan, Doors *doors);
/* Sets the kernel's limits, which back up the supervisor's. Files that are `largest_file` bytes
 * long already can still grow. The processes of a sandbox that `stays` may live for any time. */
int confine_resources(pid_t driver, const RunLimits *limits, uint64_t largest_file, bool stays);

/* Whether the kernel can cap the processes of one sandbox: not root's, and not before Linux 5.14.
 */
bool kernel_caps_processes(void);
