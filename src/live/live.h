/* A live session: one sandbox whose interpreters remember, and a gate that remembers with them.
 * Each step goes through the runner, so it is judged, limited and logged as a run is. Nothing here
 * prints, exits or jumps. A session is for one thread at a time. */
#pragma once

#include "runner/runner.h"

typedef struct Live Live;

typedef struct {
    Str mime, bytes;
} Display;

typedef struct {
    RunResult *run; /* its arena owns the rest; NULL if memory ran out */
    bool has_result;
    Str result; /* the last expression's value, as text */
    VEC(Display) displays;
    uint64_t displays_omitted;
    bool restarted; /* an interpreter's state was lost, in this step or since the last */
} LiveStep;

/* Starts nothing yet. It borrows all that `base` points to, and takes from it the policy, the
 * settings, the log, the language of steps that name none, and of `io` all but streaming and
 * cancellation. NULL if memory runs out. */
Live *live_new(const RunRequest *base);
/* Ends every process. */
void live_free(Live *live);

/* Each of these returns why it failed, or the empty string. That lasts until the next call. */
/* Starts the sandbox, unless it is there. Whatever needs it does this too. */
Str live_start(Live *live);
/* Ends every process, so that the next step has new interpreters. Files stay. */
Str live_restart(Live *live);
/* `path` is in the workspace. */
Str live_upload(Live *live, Str path, Str contents);
Str live_download(Live *live, Arena *arena, Str path, Str *contents);

/* Of `request` it reads only the code, `confirm`, `agent`, streaming and cancellation, and the
 * limit on time if that is not zero. A cancelled step is interrupted, as a late one is. The caller
 * frees the step's `run`. */
LiveStep live_step(Live *live, const RunRequest *request);

/* fields_of_run(), and then `result`, `displays` and `restarted`. It may jump. */
void fields_of_step(Buf *out, const LiveStep *step);
