/* How the states of paths that meet are joined, and how a status divides them. */
#pragma once

#include "lang/bash/variables/variables.h"

static inline ShellState state_limited(ShellState state, Reach reach)
{
    state.reach = state.reach < reach ? state.reach : reach;
    return state;
}

static inline ShellOutcome outcome_negated(ShellOutcome outcome)
{
    return (ShellOutcome){outcome.failed, outcome.ok};
}

/* join.c */

ShellState state_join(Shell *shell, const ShellState *a, const ShellState *b);
/* The same for a loop head, so that it settles. */
ShellState state_widen(Shell *shell, const ShellState *before, const ShellState *after);
/* Whether joining left `after` as `before` was, output and descriptors aside. */
bool state_settled(const ShellState *before, const ShellState *after);
/* Gives the first value, with no more alternatives than a coarse analysis keeps. */
TableMerge coarsen_first;

/* outcome.c */

/* How far a path can be reached against what values with this taint say. */
Reach reach_against(unsigned taint_kinds);
/* Limits the side that `success` speaks against. */
ShellOutcome outcome_decided(ShellOutcome outcome, Truth success, Reach otherwise);
/* The shell's present state, with a status that is zero as surely as `success` says. */
ShellOutcome outcome_of(const Shell *shell, Truth success);
/* The same, as values with this taint say. */
ShellOutcome outcome_by(const Shell *shell, Truth success, unsigned taint_kinds);
/* Success if the number is not zero. */
ShellOutcome outcome_of_number(const Shell *shell, const Value *number);
/* For a command that does not come back. */
ShellOutcome outcome_ended(const Shell *shell);
/* Allows, as far as `reach`, that the status is the other one. */
ShellOutcome outcome_loosened(Shell *shell, ShellOutcome outcome, Reach reach);
/* Joins `more` into `*outcome`, which may be zero. */
void outcome_add(Shell *shell, ShellOutcome *outcome, ShellOutcome more);
/* The state when the status is ignored. */
ShellState outcome_state(Shell *shell, ShellOutcome outcome);

/* Ways in which one command may go, each followed from the same state. */
typedef struct {
    ShellState start;
    ShellOutcome joined;
    bool several;
} ShellWays;

ShellWays ways_begin(Shell *shell, size_t count);
/* Puts the shell back at the start. */
void ways_add(Shell *shell, ShellWays *ways, ShellOutcome outcome);
ShellOutcome ways_end(Shell *shell, const ShellWays *ways);
