/* States by exit status. */
#include "lang/bash/state/state.h"

Reach reach_against(unsigned taint_kinds)
{
    return taint_kinds & TAINT_DOUBTED   ? REACH_LIVE
           : taint_kinds & TAINT_ASSUMED ? REACH_UNLIKELY
                                         : REACH_RULED_OUT;
}

ShellOutcome outcome_decided(ShellOutcome outcome, Truth success, Reach otherwise)
{
    ShellState *against = success == TRUTH_NO ? &outcome.ok : &outcome.failed;
    if (success != TRUTH_MAYBE && against->reach > otherwise)
        against->reach = otherwise;
    return outcome;
}

ShellOutcome outcome_by(const Shell *shell, Truth success, unsigned taint_kinds)
{
    return outcome_decided((ShellOutcome){shell->state, shell->state}, success,
                           reach_against(taint_kinds));
}

ShellOutcome outcome_of(const Shell *shell, Truth success)
{
    return outcome_by(shell, success, 0);
}

ShellOutcome outcome_of_number(const Shell *shell, const Value *number)
{
    int64_t value;
    Truth truth = !value_known_number(number, &value) ? TRUTH_MAYBE : value ? TRUTH_YES : TRUTH_NO;
    return outcome_by(shell, truth, number->taint.kinds);
}

ShellOutcome outcome_ended(const Shell *shell)
{
    ShellState ended = state_limited(shell->state, REACH_ENDED);
    return (ShellOutcome){ended, ended};
}

ShellOutcome outcome_loosened(Shell *shell, ShellOutcome outcome, Reach reach)
{
    ShellOutcome other = {state_limited(outcome.failed, reach), state_limited(outcome.ok, reach)};
    if (reach > REACH_RULED_OUT)
        outcome_add(shell, &outcome, other);
    return outcome;
}

void outcome_add(Shell *shell, ShellOutcome *outcome, ShellOutcome more)
{
    outcome->ok = state_join(shell, &outcome->ok, &more.ok);
    outcome->failed = state_join(shell, &outcome->failed, &more.failed);
}

ShellState outcome_state(Shell *shell, ShellOutcome outcome)
{
    return state_join(shell, &outcome.ok, &outcome.failed);
}

ShellWays ways_begin(Shell *shell, size_t count)
{
    shell->analysis->uncertain += count > 1;
    return (ShellWays){shell->state, .several = count > 1};
}

void ways_add(Shell *shell, ShellWays *ways, ShellOutcome outcome)
{
    outcome_add(shell, &ways->joined, outcome);
    shell->state = ways->start;
}

ShellOutcome ways_end(Shell *shell, const ShellWays *ways)
{
    shell->analysis->uncertain -= ways->several;
    return ways->joined;
}
