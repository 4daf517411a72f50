/* The system that a sandbox sees: the host's programs, a little of its /etc, and files of our own.
 */
#pragma once

#include "sandbox/plan/plan.h"

void system_files_add(Plan *plan);
