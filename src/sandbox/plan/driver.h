/* The shell script that is a sandbox's first process. On FD_CONTROL it says that it is ready, waits
 * for the supervisor's leave, runs the steps, sends their exit status and waits to be killed. */
#pragma once

#include "sandbox/plan/plan.h"

Str driver_script(const Plan *plan);
/* Where a step's code is, read-only. */
Str driver_step_path(const Plan *plan, size_t index);
/* Where pip installs to; empty if that is not known. */
Str driver_site_packages(const Plan *plan);
