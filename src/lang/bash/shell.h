/* One running shell, and the ways back into it.
 *
 * The folders build on each other in this order: data, streams, variables, state, expand,
 * conditions, run, builtins. Each has one header and includes only earlier ones. Shell code can
 * run from within a word, so the few calls that go the other way are declared here. */
#pragma once

#include "base/limits.h"
#include "model/nested.h"
#include "syntax/bash/bash.h"

/* Stands for a variable that some path left unset. Alone it is empty, so `$SUDO make` runs make;
 * within a word it is a hole, so `"$dir"/` may be the root. It never leaves this folder. */
#define HOLE_VACANT '\xFF'

/* A test of a value with TAINT_ASSUMED has a likely result. One of a value with this taint has
 * none: it is a default, or what a command should print. Outside the shell it is merely assumed. */
enum { TAINT_DOUBTED = 1 << 30, TAINT_UNSURE = TAINT_DOUBTED | TAINT_ASSUMED };

/* Where paths meet, only those of the highest rank count. */
typedef enum {
    REACH_NONE,      /* not a state: nothing has been joined yet */
    REACH_ENDED,     /* after exit, return, break or continue, which a terminal may outlive */
    REACH_RULED_OUT, /* behind a test that surely fails: the only code that is not analysed */
    REACH_UNLIKELY,  /* behind one that should fail */
    REACH_LIVE,
} Reach;

enum {
    MODE_ERREXIT = 1 << 0,
    MODE_ALLEXPORT = 1 << 1,
    MODE_LASTPIPE = 1 << 2,
    MODE_ASTRAY = 1 << 3,     /* on the path where a `cd` failed */
    MODE_WORD_SPLIT = 1 << 5, /* this and the next are options of zsh */
    MODE_EXTENDED_GLOB = 1 << 6,
    MODE_TRACE = 1 << 7,
    MODE_UNFOLLOWED = 1 << 4, /* something may steer the script unseen, so nothing is ruled out */
};

typedef struct Builtin Builtin;
typedef struct Descriptor Descriptor;
typedef struct Printed Printed;
typedef struct ShellCall ShellCall;
typedef struct ShellFrame ShellFrame;
typedef struct ShellFunction ShellFunction;
typedef struct ShellLoop ShellLoop;
typedef struct ShellScope ShellScope;

/* All that is known at one point of a script. Cheap to copy: every part is immutable. */
typedef struct {
    const Table *variables;   /* texts, None, lists and dictionaries */
    const Table *environment; /* as in Process */
    /* In these five, None is an alternative where some path has no entry. */
    const Table *attributes;
    const Table *locals; /* the names that the running function has made local */
    const Table *functions, *aliases;
    const Table *unread;      /* what `read` has left of each descriptor's input */
    const Table *descriptors; /* by number; one that is absent belongs to the caller */
    const Table *guards;      /* what tests have proved about unknown values */
    const Value *arguments;   /* lists */
    const Value *cwd;
    const Value *stranded; /* where we still are if the last `cd` failed unnoticed; or NULL */
    const Printed *output;
    unsigned modes;
    Reach reach;
} ShellState;

/* The state after a command, by its exit status. */
typedef struct {
    ShellState ok, failed;
} ShellOutcome;

/* A `>(…)` that has yet to be given what was written to it. */
typedef struct {
    Str path;
    const ShNode *body;
} Consumer;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    Budget *budget;
    Process process;      /* as it was started, but for `trace`; see shell_process() */
    const Script *script; /* whose nodes are being run */
    const Script *main;   /* the one that the shell was started with */
    ShDialect dialect;
    unsigned own_depth; /* how far below the directory a script without a file is taken to lie */
    bool used_own_path; /* of such a script */
    size_t steps_before, memory_before; /* left, and used, at the start */
    ShellState state;
    const Value *last_word; /* $_ */
    Site command;           /* the one that is running, or that last did */

    ShellState stopped;    /* joins each point at which a script that `may_stop` could */
    unsigned scopes;       /* that enclose this point */
    ShellScope *scope;     /* the innermost subshell, or the script */
    ShellFrame *frame;     /* the innermost function call, or NULL */
    Str function_name;     /* of that call */
    ShellLoop *loop;       /* what `break` leaves, or NULL */
    ShellOutcome *returns; /* where `return` joins its state, or NULL */
    VEC(ShellFunction *) defined;
    const Table *definitions; /* the same, by node */
    VEC(const ShNode *) ruled_out;
    /* Once the script is followed coarsely: of calls, by function; and the names that were read. */
    const Table *summaries, *reads;

    Descriptor *capture; /* the descriptor whose text is ShellState.output, or NULL */
    const ShNode *stage; /* the latest command whose output was given to a pipe */
    VEC(Consumer) consumers;
    unsigned substitutions; /* process substitutions that are open */

    unsigned testing;  /* conditions that enclose this point; `set -e` is idle within */
    unsigned forks;    /* pipelines and background jobs that enclose it */
    unsigned sourcing; /* `source` commands that enclose it */
    size_t decisions;  /* conditions evaluated so far */

    unsigned loop_depth;
    size_t rounds;       /* of the enclosing unrolled loops, multiplied */
    bool summarising;    /* one pass over a loop stands for all its rounds */
    const Table *heads;  /* what deeply nested loops have settled on, by node */
    const Table *listed; /* variables that hold, or derive from, an entry of a listing */
    size_t listed_uses;  /* how often one of those has been read */
    size_t filters;      /* how many tests have been made that could tell entries apart */
} Shell;

static inline Site site_of(const Shell *shell, Span span)
{
    return (Site){shell->script->source, span};
}

/* So much has been spent that precision must give way. */
static inline bool is_coarse(const Shell *shell)
{
    return shell->budget->steps + LIMIT_SHELL_FINE_STEPS < shell->steps_before ||
           shell->arena->used - shell->memory_before > LIMIT_SHELL_FINE_MEMORY;
}

static inline bool is_zsh(const Shell *shell)
{
    return shell->dialect == SH_DIALECT_ZSH;
}

/* It was started as `sh`. */
static inline bool may_be_dash(const Shell *shell)
{
    return shell->main->language == LANG_SH;
}

/* Expands the `$` and backticks in a value's own text, as bash does with prompts and subscripts. */
const Value *expand_again(Shell *shell, Site site, const Value *value);
const Value *substitute_command(Shell *shell, const ShNode *body);
const Value *substitute_process(Shell *shell, const ShPart *part);

/* NULL if the first word, which has one alternative, does not name one. */
const Builtin *builtin_find(Shell *shell, const ShellCall *call);
ShellOutcome builtin_run(Shell *shell, const Builtin *builtin, const ShellCall *call);
