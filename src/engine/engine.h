/* The gate: input in, report out. Nothing here prints, exits or jumps. */
#pragma once

#include "base/sha256.h"
#include "disk/disk.h"
#include "effect/effect.h"
#include "engine/redact/redact.h"
#include "policy/policy.h"

typedef enum {
    REQUEST_CODE,   /* code, language */
    REQUEST_ARGV,   /* argv: one command, already split */
    REQUEST_READ,   /* path: an agent's file tool */
    REQUEST_LIST,   /* path: names only */
    REQUEST_WRITE,  /* path, and code: the whole new contents, remembered for later requests */
    REQUEST_EDIT,   /* path, and code: new text for some part of the file */
    REQUEST_DELETE, /* path */
} RequestKind;

typedef struct {
    RequestKind kind;
    Str code;          /* raw bytes, in any encoding */
    Language language; /* LANG_UNKNOWN to guess from `name`, the shebang and the content */
    Str name;          /* of the input file, if any */
    Str path;
    Str old_text; /* for REQUEST_EDIT: what `code` replaces, if known */
    StrVec argv;
    Str cwd;           /* for this request; empty for the session's */
    bool keep_effects; /* for `explain` */
    bool may_stop;     /* it failed or was interrupted, so kernels may be as at any point of it */
    bool recursive;    /* for REQUEST_READ: everything below the path too */
    bool from_agent;   /* an agent's tool call, whose shell may be the user's own */
} Request;

/* A stretch of Report.text. */
typedef struct {
    Span span;
    Position start, end;
} Location;

typedef struct {
    Location location;
    Str text; /* "the path comes from here", "called from here" */
} Note;

typedef VEC(Note) Notes;

typedef struct {
    Str rule, message, advice;
    Action action;
    bool maybe;
    Location location;
    Notes notes;
    Str via;
    Str nested; /* where in nested code or in a script it is: "tidy.sh:3: rm -r x"; or empty */
    Str waiver, waived_by, trial; /* as in Match */
} Finding;

typedef struct {
    const Effect *effect;
    Location location;
    Notes notes;
} LocatedEffect;

/* Exactly what was judged, as the runner must execute it. */
typedef struct {
    Language language; /* LANG_UNKNOWN for a file to save only */
    Str code;
    Str filename; /* relative to the workspace, or empty */
} Runnable;

typedef struct {
    Verdict verdict;  /* always allow in observe mode */
    Verdict observed; /* what the findings call for */
    Str error;        /* the input was refused, and the verdict is deny; else empty */
    Str text;         /* the input as UTF-8, which locations refer to */
    Language language;
    bool ambiguous; /* the language was guessed and more than one is plausible */
    bool cut_short; /* the analysis ran out of steps or memory, and kernels lost their state */
    bool safe;      /* all that the code does is known to be harmless reading */
    Digest stop;    /* its id, once audit/waiver.h has given it one */
    Place place;
    size_t blocks;         /* how many pieces of code were judged */
    VEC(Finding) findings; /* by position */
    VEC(LocatedEffect) effects;
    VEC(Runnable) runnables;
    Secrets secrets; /* in `text`, which is not redacted; findings are */
    Arena arena;     /* owns all of the above; callers may allocate after setting `exhausted` */
} Report;

typedef struct {
    Place place;    /* empty fields get defaults: cwd is the workspace, home is /home/user */
    bool read_disk; /* follow scripts, local modules and links on the real disk */
    /* Where the workspace is on the real disk, if the code will see it elsewhere, as in the
     * sandbox. Then nothing outside it is read. */
    Str disk_workspace;
    const StatedDisk *stated_disk; /* in place of the real one, for a rule's test; borrowed */
    /* Each request has run on that disk before the next is judged, so what is in the workspace
     * counts, and not what earlier requests were seen to put there. */
    bool live_disk;
    /* The workspace is thrown away, so nothing in it is unsaved work; the home is, and starts
     * empty. The rules of the list `throw-away-rules` do not apply in them. */
    bool disposable, disposable_home;
    bool will_run;   /* in our sandbox, which runs some languages as others */
    Str script;      /* where the code will see itself, if not under the request's name; borrowed */
    bool keep_shell; /* a persistent shell: its directory and variables carry over */
    bool keep_python; /* a notebook, or any other language's live interpreter: likewise */
    bool prove_safe;  /* look for the proof behind a report's `safe` */
} SessionOptions;

/* Successive requests that share files. For one thread at a time. */
typedef struct Session Session;

/* Copies the options and borrows the policy. NULL if memory runs out. */
Session *session_new(const Policy *policy, const SessionOptions *options);
void session_free(Session *session);
/* Moves the session, as when a transcript names its workspace late. */
void session_set_place(Session *session, const Place *place);

/* A session takes every request to have run. session_undo() takes back those since the latest
 * session_begin(), for code that was stopped. */
void session_begin(Session *session);
void session_undo(Session *session);
/* The language's interpreter was replaced by a new one. False if memory runs out. */
bool session_restart(Session *session, Language language);

/* Both return NULL only if memory runs out, which callers must treat as a denial. A report borrows
 * only from the policy, except that its `effects` last only until the session's next request. */
Report *session_check(Session *session, const Request *request);
Report *engine_check(const Policy *policy, const SessionOptions *options, const Request *request);
void report_free(Report *report);

/* policy_load(), with queries checked. */
const Policy *engine_load_policy(Arena *arena, Str choice, Str directory, Str *error);

/* Fills in the empty fields of `place` from the real process: the current directory, $HOME,
 * $TMPDIR, and for the workspace the enclosing git work tree or else the directory. Makes relative
 * fields absolute. This one may jump. */
void place_discover(Arena *arena, Place *place);
