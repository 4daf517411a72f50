/* The options that limit a run or grant it something, which `run`, `session` and `mcp` share. */
#pragma once

#include "cli/cli.h"
#include "runner/runner.h"

/* Start one with `Grants grants = {request}`. */
typedef struct {
    RunRequest *request;
    Str timeout, memory;
    bool project;
} Grants;

/* Those options, followed by `own`, which may be NULL. */
const Option *grants_options(Grants *grants, const Option *own);
/* After parsing: completes the request, or fails on a bad limit. */
void grants_settle(const Grants *grants);
