/* For a sandbox that can have no deputy: hides the host's Unix sockets that are in its granted
 * folders at the start, since even a read-only mount would let code connect to them. */
#pragma once

#include "sandbox/plan/plan.h"

/* Returns 0 or an errno value, and may jump. */
int cover_sockets(pid_t driver, const Plan *plan);
