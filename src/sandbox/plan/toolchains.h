/* The programs on the user's $PATH, for a sandbox that builds a project. This may jump. */
#pragma once

#include "sandbox/plan/shown.h"

typedef struct {
    StrVec path;      /* the folders that the sandbox can see, in order */
    StrVec variables; /* NAME=VALUE, without which a toolchain would look in the home */
} Toolchains;

/* `start` is the folder of the project that the code starts in. */
Toolchains toolchains_show(Shown *shown, Str start);
