/* Does what bubblewrap cannot, or an old one cannot, with a sandbox's own privileges: a child joins
 * its user, network and mount namespaces for a moment, while its driver waits. */
#pragma once

#include <sys/types.h>

#include "sandbox/start/doors.h"

/* Runs in a child that borrows our memory, so it may only make system calls. False leaves errno
 * set. The doors that it opens become the caller's. */
typedef bool Chore(const void *context, Doors *doors);

/* `outside` still sees the host's files, and `inside` sees the sandbox's; either may be NULL, as
 * may `doors`. Returns 0 or an errno value. */
int errand_run(pid_t driver, Chore *outside, Chore *inside, const void *context, Doors *doors);
