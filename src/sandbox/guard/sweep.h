/* For a sandbox whose calls cannot be made for it: what it should not have been able to create is
 * set aside afterwards, under another name. */
#pragma once

#include "sandbox/attempts.h"
#include "sandbox/guard/guard.h"

/* Returns 0 or an errno value, and never jumps. */
int sweep_kept(const Guard *guard, Attempts *attempts);
