/* What a run and a live session's step share. */
#pragma once

#include "api/api.h"
#include "live/live.h"

/* All of a request but its code and its callbacks. It borrows from both, and may jump. */
RunRequest api_run_options(Arena *arena, const stile_policy *policy, const stile_request *request);
/* Runs the request's code, as a step of `live` unless that is NULL; or only reports `fault`. */
stile_report *api_run(const stile_policy *policy, const stile_request *request, Live *live,
                      Str fault);
