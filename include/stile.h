/* libstile: judges model-written code, and runs what is allowed in a sandbox.
 *
 * The careless call is safe. Every function accepts NULL for a handle, and a mistake made while
 * loading a policy or filling in a request comes back as a denial that names it. So the only
 * result that must be tested is the verdict.
 *
 * The library never prints or exits, installs no signal handler and ignores the locale. It copies
 * the strings that it is given. A string that it returns lasts as long as the handle it came from.
 * Any number of threads may share a handle that they pass as `const`. Each needs 128 KiB of stack.
 * Code that is nested too deeply for a thread's stack is a gap; with 2 MiB, none is. */
#ifndef STILE_H
#define STILE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stile_policy stile_policy;
typedef struct stile_request stile_request;
typedef struct stile_session stile_session;
typedef struct stile_sandbox stile_sandbox;
typedef struct stile_report stile_report;

/* Proceed only on STILE_ALLOW. */
typedef enum { STILE_DENY, STILE_ASK, STILE_ALLOW } stile_verdict;

typedef enum { STILE_STDOUT, STILE_STDERR } stile_stream;

/* Only the library makes these, so members may be added at the end. No string is NULL. */
typedef struct {
    const char *rule;   /* "fs.delete-outside" */
    const char *action; /* "deny", "ask" or "warn" */
    const char *message;
    const char *advice;
    const char *source;  /* the scanned file, or the piece of the request: "<code>", "block 2" */
    size_t line, column; /* from 1; columns count code points */
} stile_finding;

/* Such as "0.1.0". */
const char *stile_version(void);

/* Policies */

/* Loads a preset ("default", "sandboxed", "strict") or a file. If `choice` is NULL, it finds the
 * user's policy and that of the project around `directory` (NULL for the current one), as the
 * command does. Returns NULL only when memory runs out. */
stile_policy *stile_policy_load(const char *choice, const char *directory);
/* Why the policy is unusable and will deny everything; NULL if it is sound. */
const char *stile_policy_error(const stile_policy *policy);
/* Lines for the user, such as what an untrusted file asked for in vain. Usually empty. */
const char *stile_policy_notices(const stile_policy *policy);
/* The policy's identity in the audit log; empty if it is unusable. */
const char *stile_policy_hash(const stile_policy *policy);
/* Free its sessions and sandboxes first. Reports outlive it. */
void stile_policy_free(stile_policy *policy);

/* Requests */

/* Returns NULL only when memory runs out. */
stile_request *stile_request_new(void);
/* Adds a piece of code. `lang` is "bash", "sh", "python", "javascript", "typescript", "ipython" (a
 * notebook cell), "markdown" (a model's reply), or NULL to guess.
 * Pieces are judged in order, and stand or fall together. */
void stile_request_add_code(stile_request *request, const char *lang, const char *code,
                            size_t length);
/* Adds a piece that says your executor would write this file, which later pieces may then run. */
void stile_request_add_file(stile_request *request, const char *path, const char *contents,
                            size_t length);
/* Sets an option. Most are the command's, without the dashes. Those marked + may be repeated, and
 * those marked - are switches, whose value must be NULL.
 *
 *   context  workspace, cwd, home
 *            platform        linux, macos or windows: the machine that the code is for
 *            no-disk -       the code runs elsewhere: follow no script or link on this disk
 *            mount           the folder that the code will see as `workspace`, as in a container
 *            keep-shell -    one shell runs every piece, so its directory and variables carry over
 *            keep-python -   likewise for Python, as in a notebook
 *   input    name            the file of the code that is added next; empty for none
 *   log      log, no-log -, agent, task
 *   run      timeout, memory, allow-host +, read +, write, env +, input +, out, dry-run -
 *            project         a folder to start in, with its work tree at its real path
 *            set-env +       NAME=VALUE: a variable for the code, with this value
 *            stdin           text for the code to read
 *            python          the interpreter
 *            default-python  the interpreter, unless the policy names one
 *   scan     exclude +, baseline, jobs, max-findings
 */
void stile_request_set(stile_request *request, const char *option, const char *value);
/* Lets `confirm` turn STILE_ASK into STILE_ALLOW by returning true. It is called on the thread that
 * checks or runs, borrows the report, and must neither throw nor jump. */
void stile_request_on_ask(stile_request *request,
                          bool (*confirm)(void *context, const stile_report *report),
                          void *context);
/* Passes on a run's output as it comes, on the thread that runs. It must neither throw nor jump. */
void stile_request_on_output(stile_request *request,
                             void (*on_output)(void *context, stile_stream stream,
                                               const char *bytes, size_t length),
                             void *context);
/* Cancels a run once `fd`, which must be above 0, is readable or hung up. It is never read. */
void stile_request_cancel_on(stile_request *request, int fd);
void stile_request_free(stile_request *request);

/* Checking, running and scanning. The caller frees each report, which borrows nothing. NULL means
 * that memory ran out, and reads as a denial. */

/* Judges the request without running it, and logs it if it is stopped. */
stile_report *stile_check(const stile_policy *policy, const stile_request *request);
/* Judges the request's code, runs it in the sandbox if it is allowed, and logs it. The context is
 * the sandbox's, whatever the request says. Needs bubblewrap. After NULL, the code may have run. */
stile_report *stile_run(const stile_policy *policy, const stile_request *request);
/* Lints transcripts, notebooks, Markdown and scripts in files and folders. `options` may be NULL.
 * The verdict is that of the strictest finding, or a denial if a path could not be read. */
stile_report *stile_scan(const stile_policy *policy, const stile_request *options,
                         const char *const *paths, size_t count);

/* Sessions: successive checks, each of which sees what the allowed ones before it did. */

/* Borrows the policy, and copies the context options of `context`, which may be NULL for the
 * defaults. Returns NULL only when memory runs out. For one thread at a time. */
stile_session *stile_session_new(const stile_policy *policy, const stile_request *context);
/* stile_check() in the session's context. What is stopped never runs, so it leaves no trace. Of
 * the request's own context only `cwd` counts, for a caller who knows where its shell now is. */
stile_report *stile_session_check(stile_session *session, const stile_request *request);
void stile_session_free(stile_session *session);

/* Sandboxes that stay: a Python and a shell that remember, and a gate that remembers with them.
 * Each is for one thread at a time, and for the process that made it. */

/* Borrows the policy, and copies the log and run options of `options`, which may be NULL. Nothing
 * starts until it is needed. Returns NULL only when memory runs out. */
stile_sandbox *stile_sandbox_new(const stile_policy *policy, const stile_request *options);
/* stile_run(), as the next step. Of options, the request may have only `timeout`, `name` and
 * `agent`. A step that is late or cancelled is interrupted, and variables survive. The report's
 * JSON adds `result`, `displays` and `restarted`. */
stile_report *stile_sandbox_run(stile_sandbox *box, const stile_request *request);
/* Each of these returns NULL, or why it failed, which lasts until the sandbox's next call. */
const char *stile_sandbox_start(stile_sandbox *box);
/* Ends every process and forgets all variables. Files stay. */
const char *stile_sandbox_restart(stile_sandbox *box);
/* `path` is in the workspace. What is downloaded lasts until the next download. */
const char *stile_sandbox_upload(stile_sandbox *box, const char *path, const char *contents,
                                 size_t length);
const char *stile_sandbox_download(stile_sandbox *box, const char *path, const char **contents,
                                   size_t *length);
/* Returns once none of its processes is left. */
void stile_sandbox_free(stile_sandbox *box);

/* Reports */

stile_verdict stile_report_verdict(const stile_report *report);
/* What went wrong on stile's side or in the request; NULL if nothing did. */
const char *stile_report_error(const stile_report *report);
/* NULL past the last finding. */
const stile_finding *stile_report_finding(const stile_report *report, size_t index);
/* Plain text for the code's author: why nothing was run and what to do instead, or else any
 * warnings; after a run, its limits, files and refused attempts. It may be empty. */
const char *stile_report_text(const stile_report *report);
/* The object that the command prints with `--format json`. */
const char *stile_report_json(const stile_report *report);
/* A run's: the code's own, or 124 timeout, 125 error, 126 blocked, 137 killed at a limit. For any
 * other report, 125. */
int stile_report_exit_code(const stile_report *report);
/* What a run wrote: any bytes, and then a NUL. `length` may be NULL. */
const char *stile_report_output(const stile_report *report, stile_stream stream, size_t *length);
/* The value of a step's last expression, as text; NULL if it has none. */
const char *stile_report_result(const stile_report *report);
void stile_report_free(stile_report *report);

#ifdef __cplusplus
}
#endif

#endif
