/* The one path from input to result: judge, confirm, run in the sandbox, log. It never prints,
 * exits, jumps or changes process-wide state, and any number of threads may use it at once. */
#pragma once

#include "audit/audit.h"
#include "sandbox/sandbox.h"

/* A live session's own way to judge and to run, in place of a fresh gate and a fresh sandbox. */
typedef struct {
    /* NULL if memory runs out. */
    Report *(*judge)(void *context, const Request *request, const SandboxSettings *settings);
    /* As sandbox_run(), except that it may jump. */
    void (*execute)(void *context, Arena *arena, const SandboxJob *job, Outcome *outcome);
    /* Adds members to each of the step's records in the log. */
    void (*log_fields)(void *context, Buf *out);
    void *context;
} RunHost;

typedef struct {
    const Policy *policy;
    const RunHost *host; /* NULL for a run that stands alone */

    Request request; /* of kind REQUEST_CODE */

    /* Over the policy's `sandbox`: lists are added to it, and other fields replace its own where
     * they are not zero. `write` is how a work folder persists from run to run. */
    SandboxSettings settings;
    RunIo io; /* stdin, streaming, cancellation, delivery of files, dry run */

    /* Both are optional, and get `io.context`. The first sees every report before anything runs.
     * The second decides an `ask`; without it, an `ask` blocks. */
    void (*on_report)(void *context, const Report *report);
    bool (*confirm)(void *context, const Report *report);

    AuditLog log;       /* an empty path logs nothing */
    const char *source; /* for the log: "run", "mcp" or "api" */
    Str agent;
    Str task; /* runs that name the same task share its `task_seconds`, across processes */
} RunRequest;

typedef struct {
    Outcome outcome; /* `status`, `exit_code`, `output`, `files`, `attempts`, `error`, … */
    Report *report;  /* NULL if the run failed before the code was judged */
    bool confirmed;  /* the verdict was `ask`, and `confirm` agreed */
    SandboxSettings settings; /* the grants and limits that applied */
    bool dry_run, delivers;
    Str log_error; /* why the record could not be written afterwards; else empty */
    Arena arena;   /* owns the above; callers may allocate after setting `exhausted` */
} RunResult;

/* NULL only if memory runs out before anything has run. The result borrows only from the policy. */
RunResult *runner_run(const RunRequest *request);
void run_result_free(RunResult *result);

/* The grants and limits that a run would have. Returns why they cannot be used, or the empty
 * string. This one may jump. */
Str runner_settings(Arena *arena, const RunRequest *request, SandboxSettings *settings);
/* Where code is judged under those settings. */
SessionOptions runner_context(const SandboxSettings *settings);

/* These two allocate from `out`'s arena, and so may jump. */
/* Adds to an open object the report's members and then `status`, `exit_code`, `stdout`, `stderr`,
 * `files`, `attempts` and the rest.  */
void fields_of_run(Buf *out, const RunResult *result);
/* What stile has to say after the code's own output, in plain escaped lines: the error or the
 * limit, a hint, refused attempts, files and a dry run's changes. Nothing for an uneventful run,
 * nor for a blocked one, which render_refusal() describes. */
void render_run(Buf *out, const RunResult *result);
