/* Answers the system calls that the reporting filter hands to the supervisor. */
#pragma once

#include "sandbox/attempts.h"

/* Each answers one waiting call. The first lets it through, and is for bubblewrap's own set-up. */
void calls_permit(int listener);
/* Refusal goes by the call's number alone. Peers are read from the caller's memory, which it can
 * change meanwhile, so they are only recorded: the network namespace is what refuses them. */
void calls_judge(int listener, Attempts *attempts);
