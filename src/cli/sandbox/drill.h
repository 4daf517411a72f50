/* The parts of `stile drill`. */
#pragma once

#include "cli/sandbox/checklist.h"

/* A listener on the host's loopback interface. Fails if there can be none. */
int drill_listen(uint16_t *port);
/* A name for mkstemp() or mkdtemp(), in the folder for temporary files. */
char *drill_temporary_name(void);
/* Tries the mechanisms that only show with a grant, using a folder and a listener of its own.
 * `base` is settled, and grants nothing. */
void drill_boundary(Checklist *list, const SandboxSettings *base);
