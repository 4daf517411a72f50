/* A run's records in the audit log. Both allocate from the result's arena, and so may jump. They
 * return why the record could not be written, or the empty string. */
#pragma once

#include "runner/runner.h"

/* For just before the code starts, so that it leaves a record even if stile is killed. */
Str journal_start(const RunRequest *request, RunResult *result, Str *id);
/* `id` is empty for a run that never started. */
Str journal_end(const RunRequest *request, RunResult *result, Str id);
