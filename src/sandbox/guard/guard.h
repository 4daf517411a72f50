/* Which paths of a granted folder code may neither change nor create: those that would act outside
 * the sandbox later, and those that the policy protects. These may jump. */
#pragma once

#include <sys/types.h>

#include "policy/policy.h"

/* A folder of the host's that code can write to. */
typedef struct {
    Str inside, host;
} GuardedFolder;

/* A kept link makes what it leads to a second name for itself. Both are the host's paths. */
typedef struct {
    Str link, target;
} KeptLink;

typedef struct {
    const Policy *policy;
    VEC(GuardedFolder) folders; /* the workspace first */
    VEC(Place) places;          /* that the policy's relative paths may start from */
    StrVec named;               /* by git's settings or as the log, with all below them */
    Str log, git_folder;
    VEC(KeptLink) links;
    StrVec sealed; /* inside, sorted: what was there at the start, and is read-only */
} Guard;

typedef enum {
    KEPT_NOT,
    KEPT_OF_GIT,       /* it may go with the repository, if the code made that */
    KEPT_GIT_SETTINGS, /* the same, and it may be replaced by plain settings */
    KEPT_ALWAYS,
} Keeping;

/* `folder` is canonical. Without a host's path, the guard keeps nothing. */
Guard guard_make(Arena *arena, const SandboxSettings *settings, GuardedFolder folder);
/* The host's name for a path inside; empty unless it is in one of the guarded folders. */
Str guard_host_path(Arena *arena, const Guard *guard, Str inside);
/* How something of that type, at that path of the host's, is kept. What a new repository needs is
 * kept only if it `was_there` at the start. */
Keeping guard_keeping(Arena *arena, const Guard *guard, Str path, mode_t type, bool was_there);
/* Whether the path inside is sealed, or is a guarded folder, or holds either. */
bool guard_is_anchored(const Guard *guard, Str inside);
