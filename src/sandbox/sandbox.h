/* Runs code in bubblewrap: ephemeral, limited and offline. Nothing here judges, prints, exits,
 * jumps or changes process-wide state, so any thread of any host may call it. */
#pragma once

#include "base/sha256.h"
#include "engine/engine.h"

/* The places that sandboxed code sees. */
#define SANDBOX_WORKSPACE "/workspace"
#define SANDBOX_HOME "/home/user"
#define SANDBOX_SCRIPTS "/stile/code"

/* Zero is an error, so that a result that was never filled in is not a success. */
typedef enum {
    RUN_ERROR, /* stile's own failure, or a cancelled run */
    RUN_OK,
    RUN_FAILED,
    RUN_BLOCKED,
    RUN_TIMEOUT,
    RUN_OUT_OF_MEMORY,
    RUN_LIMIT,
} RunStatus;

enum { EXIT_TIMEOUT = 124, EXIT_ERROR = 125, EXIT_BLOCKED = 126, EXIT_KILLED = 137 };

typedef enum { STREAM_OUT, STREAM_ERR } Stream;

/* How a run meets its caller. Zero gives no input, only captures output and cannot be cancelled. */
typedef struct {
    Str input; /* the code's stdin */
    /* NAME=VALUE: what a granted variable holds, in place of this process's own value. */
    StrVec variables;
    /* Gets output as it comes, on the calling thread. Limits hold even while it blocks. */
    void (*on_output)(void *context, Stream stream, Str bytes);
    void *context;
    /* If above zero, the run is cancelled once this is readable or hung up. It is never read. */
    int cancel_fd;
    Str out;         /* the folder to deliver files to, made if need be; empty to only list them */
    bool keep_files; /* fill in Artifact.contents */
    bool dry_run;    /* work on a throw-away overlay of the granted workspace */
} RunIo;

typedef struct {
    const char *kind; /* "connect", "resolve", "proxy", "syscall" or "write" */
    Str target;       /* "192.0.2.7:443", "example.com", "ptrace" */
    const char *reason;
    uint64_t count;
} Attempt;

typedef VEC(Attempt) AttemptList;

/* A regular file that the run made or changed. */
typedef struct {
    Str path; /* relative to the workspace */
    uint64_t size;
    Digest sha256;
    Str saved_as; /* relative to RunIo.out: `path`, unless that was taken; empty if not delivered */
    Str contents;
} Artifact;

/* Something that the run made and that is not an artifact. */
typedef struct {
    Str path, reason;
} Skipped;

typedef enum { CHANGE_CREATED, CHANGE_CHANGED, CHANGE_DELETED } ChangeKind;

typedef struct {
    ChangeKind kind;
    Str path; /* relative to the workspace; a folder's ends in a slash */
} Change;

typedef struct {
    RunStatus status;
    int exit_code;     /* the code's own, or one of EXIT_… */
    bool started;      /* some code ran */
    bool cancelled;    /* the status is then RUN_ERROR */
    const char *limit; /* the one that was hit, as a policy names it, or NULL */
    Str error;         /* for RUN_ERROR */
    Str hint;          /* for the code's author: the limit's value, or a missing module */
    Str output[2];     /* by Stream; always captured, up to the `output` limit */
    uint64_t milliseconds, cpu_milliseconds, peak_memory; /* the last two are sampled */
    AttemptList attempts;
    AttemptList connections; /* that were allowed: "http", "tunnel" or "tcp", with no reason */
    uint64_t attempts_omitted, connections_omitted;
    bool calls_unrecorded; /* the kernel granted no listener: `connect` and `syscall` are missing */
    bool grants_unwatched; /* a folder is granted, and the kernel allowed no deputy */
    bool in_cgroup;
    VEC(Artifact) files;
    VEC(Skipped) skipped;
    VEC(Change) changes; /* only for a dry run */
    uint64_t files_omitted, changes_omitted;
} Outcome;

typedef struct {
    const char *path;
    Str contents;
} SandboxFile;

#define SANDBOX_KEEPER "/stile/keeper"
enum { SANDBOX_FIRST_CHANNEL = 4 };

/* What a sandbox that stays runs in place of steps: the bash script SANDBOX_KEEPER, as its first
 * process, with the Python to use as its argument. It must pass descriptor 3 to no other process.
 * Time is for the caller to limit. */
typedef struct {
    const SandboxFile *files; /* read-only; the keeper is one */
    size_t file_count;
    const int *channels; /* it gets copies, from SANDBOX_FIRST_CHANNEL on */
    size_t channel_count;
    /* Called on the supervisor's thread past the limit on memory, processes or CPU time, to end
     * every process but the keeper. Unless that helps soon, the sandbox ends. It must not block. */
    void (*clear)(void *context);
    void *context;
} Resident;

typedef struct {
    const Runnable *steps; /* run in order in one sandbox, until one fails */
    size_t step_count;
    SandboxSettings settings; /* as sandbox_settle() left them */
    RunIo io;
    const Resident *resident; /* NULL for a run */
    Str script; /* from sandbox_script(), or empty: where a step that stands alone runs from */
} SandboxJob;

/* A granted variable's value; `ptr` is NULL if it has none. `name` is NUL-terminated. */
Str sandbox_variable(const RunIo *io, Str name);

/* Checks the grants, makes their paths canonical and fills in default limits. Returns why they
 * cannot be used, or the empty string. This one may jump. */
Str sandbox_settle(Arena *arena, SandboxSettings *settings);

/* For settled settings: where the code sees its workspace, and the folder that it starts in. */
Str sandbox_workspace(const SandboxSettings *settings);
Str sandbox_start_folder(const SandboxSettings *settings);
/* Where code that came from the file `name` sees itself; empty for no name. This one may jump. */
Str sandbox_script(Arena *arena, const SandboxSettings *settings, Str name, Str code);

/* Returns once no process of the run is left. What `outcome` holds lives in `arena`. */
void sandbox_run(Arena *arena, const SandboxJob *job, Outcome *outcome);

/* A sandbox that stays. It borrows `arena` and `job`, and is for one thread at a time. */
typedef struct Sandbox Sandbox;

/* Descriptors that the sandbox owns. */
typedef struct {
    int output[2]; /* by Stream; they never block, and the caller must keep reading them */
    int ended;     /* readable once no process is left */
    int workspace;
} SandboxPorts;

/* NULL, with the reason in `outcome`, if it cannot be started. */
Sandbox *sandbox_start(Arena *arena, const SandboxJob *job, Outcome *outcome);
SandboxPorts sandbox_ports(const Sandbox *box);
/* Whether a limit has ended its processes since the last account. */
bool sandbox_was_cleared(const Sandbox *box);
/* Adds to `outcome` what has happened since the last account: the files, attempts and usage, and a
 * status, which is that of a limit if one was passed and else follows `exit_code`. */
void sandbox_account(Sandbox *box, Arena *arena, int exit_code, Outcome *outcome);
/* Puts the caller's own file into the workspace, where no account lists it. 0 or an errno value. */
int sandbox_put(Sandbox *box, Str path, Str contents);
/* Ends every process. One more account may follow. */
void sandbox_stop(Sandbox *box);
void sandbox_end(Sandbox *box);

/* A regular file below a workspace, through no link. Both return 0 or an errno value. */
int workspace_read(Arena *arena, int workspace, Str path, size_t limit, Str *contents);
int workspace_write(int workspace, Str path, Str contents);

/* "ok", "out_of_memory", … */
const char *run_status_name(RunStatus status);
/* "created", "changed" or "deleted". */
const char *change_name(ChangeKind kind);
/* "1.5 MiB"; "0.25". These may jump. */
Str size_text(Arena *arena, uint64_t bytes);
Str seconds_text(Arena *arena, uint64_t milliseconds);

static inline void outcome_fail(Outcome *outcome, Str error)
{
    outcome->status = RUN_ERROR;
    outcome->exit_code = EXIT_ERROR;
    outcome->error = error;
}
