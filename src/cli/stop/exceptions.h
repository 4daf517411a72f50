/* The exceptions that `stile allow --always` keeps in the user's policy. Each is one line, marked
 * with its stop's id, and the rest of the file stays as the user wrote it. These fail with a
 * message rather than leave a policy that does not load. */
#pragma once

#include "cli/stop/latest.h"

/* Returns the lines that it added. */
StrVec exceptions_add(const LatestStop *stop, Str reason);
/* Whether the policy still has any for this stop. */
bool exceptions_exist(Str id);
void exceptions_remove(Str id);
