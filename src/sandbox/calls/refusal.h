/* Whether the guard refuses what a call would do. Each returns 0, or the errno value to refuse it
 * with, having recorded the attempt. They may jump. */
#pragma once

#include "sandbox/calls/deputy.h"

/* To write to what is there, or to put something of that type there. */
int refusal_to_write(Deputy *deputy, const Spot *spot, mode_t type);
int refusal_to_remove(Deputy *deputy, const Spot *spot);
int refusal_to_move(Deputy *deputy, const Spot *from, const Spot *to);
/* Whether `to` is the settings of a repository that the code made. */
bool is_new_git_settings(Deputy *deputy, const Spot *to);
int refuse_at(Deputy *deputy, const Spot *spot, const char *reason);
