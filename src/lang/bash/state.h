/* All that a shell knows at one point of a script, and how the states of two paths are joined. */
#pragma once

#include "model/analysis.h"

typedef struct Shell Shell;
typedef struct Output Output;

/* Stands for a variable that some path left unset. Alone it is empty, so `$SUDO make` runs make;
 * within a word it is a hole, so `"$dir"/` may be the root. It never leaves this folder. */
#define HOLE_VACANT '\xFF'

/* Code is analysed even where it cannot be reached, but what it does to the state is then dropped
 * in favour of any path that ranks higher here. */
typedef enum {
    REACH_NONE,     /* not a state: nothing has been joined yet */
    REACH_ENDED,    /* after exit, return, break or continue */
    REACH_EXCLUDED, /* behind a test that is known to fail */
    REACH_LIVE,
} Reach;

enum {
    OPTION_ERREXIT = 1 << 0,
    OPTION_ALLEXPORT = 1 << 1,
    OPTION_LASTPIPE = 1 << 2,
};

/* Cheap to copy: every part is immutable. */
typedef struct {
    const Table *variables;   /* texts, None, lists and dictionaries */
    const Table *attributes;  /* see variables.h */
    const Table *environment; /* as in Process */
    /* In these four, None is an alternative where some path has no entry. */
    const Table *locals; /* the names that the running function has made local */
    const Table *functions;
    const Table *aliases;
    const Table *programs;             /* from `hash -p` */
    const Table *guards;               /* see conditions.h */
    const Table *descriptors, *unread; /* see redirect.h */
    const Value *arguments;            /* lists */
    const Value *cwd;
    const Value *stranded; /* where we still are if the last `cd` failed unnoticed; or NULL */
    const Output *output;
    unsigned options;
    Reach reach;
    bool astray; /* on the path where a `cd` failed */
} State;

/* The state after a command, by its exit status. */
typedef struct {
    State ok, failed;
} Outcome;

State state_limited(State state, Reach reach);
State state_join(Shell *shell, const State *a, const State *b);
/* The same for a loop head, so that it settles. */
State state_widen(Shell *shell, const State *before, const State *after);
/* Whether joining left `after` as `before` was, output and descriptors aside. */
bool state_settled(const State *before, const State *after);

/* The shell's present state, with a status that is zero as surely as `success` says. */
Outcome outcome_of(const Shell *shell, Truth success);
Outcome outcome_negated(Outcome outcome);
/* Joins `more` into `*outcome`, which may be zero. */
void outcome_add(Shell *shell, Outcome *outcome, const Outcome *more);
/* The state when the status is ignored. */
State outcome_state(Shell *shell, const Outcome *outcome);

/* Standard output so far, as a list that branches share. NULL is empty. */
const Output *output_add(Shell *shell, const Output *output, const Value *text);
const Output *output_join(Shell *shell, const Output *a, const Output *b);
const Value *output_text(Shell *shell, const Output *output);
