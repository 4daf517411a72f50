/* The user's own policy files, and the record of which projects' files they trust. */
#pragma once

#include "base/sha256.h"

/* $XDG_CONFIG_HOME/stile/policy.yaml; empty if there is no home. */
Str user_policy_path(Arena *arena);
/* $XDG_STATE_HOME/stile/trust, which holds one small file for each trusted policy. */
Str trust_store_path(Arena *arena);
Str waiver_store_path(Arena *arena);
/* The path with links resolved; merely absolute if it does not exist. */
Str path_on_disk(Arena *arena, Str path);

/* Whether the project's file, by its canonical path, was trusted when it and all that it includes
 * had this digest. */
bool trust_holds(Arena *arena, Str file, Digest digest);
/* These return 0 or an errno value. */
int trust_grant(Arena *arena, Str file, Digest digest);
int trust_revoke(Arena *arena, Str file);
