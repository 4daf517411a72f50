/* Control flow: lists, branches and `case`. */
#include "lang/bash/run/run.h"
#include "model/work/work.h"

ShellOutcome run_condition(Shell *shell, const ShNode *node)
{
    size_t listed_uses = shell->listed_uses, filters = shell->filters;
    shell->testing++;
    ShellOutcome outcome = run_node(shell, node);
    shell->testing--;
    shell->decisions += !str_among(sh_command_name(node), "true false :");
    if (shell->listed_uses != listed_uses && shell->filters != filters) {
        listed_entries_pick(shell, &outcome.ok);
        listed_entries_pick(shell, &outcome.failed);
    }
    return outcome;
}

/* Runs `node` from the state `taken`, where a path with the reach `other` may be taken instead. */
static ShellOutcome run_arm(Shell *shell, NodeRunner *runner, const ShNode *node,
                            const ShellState *taken, Reach other)
{
    unsigned doubt = other >= taken->reach;
    shell->state = *taken;
    shell->analysis->uncertain += doubt;
    ShellOutcome outcome = runner(shell, node);
    shell->analysis->uncertain -= doubt;
    return outcome;
}

static Reach likelier(Reach a, Reach b)
{
    return a > b ? a : b;
}

static ShellOutcome run_sequence(Shell *shell, const ShNode *node)
{
    ShellOutcome outcome = outcome_of(shell, TRUTH_YES);
    for (size_t i = 0; i < node->children.count; i++) {
        ShellState state = outcome_state(shell, outcome);
        outcome = run_arm(shell, run_node, node->children.items[i], &state, REACH_UNLIKELY);
    }
    return outcome;
}

static ShellOutcome run_and_or(Shell *shell, const ShNode *node)
{
    ShellOutcome outcome = {shell->state};
    size_t start = work_mark(shell->analysis);
    for (size_t i = 0; i < node->children.count; i++) {
        const ShNode *child = node->children.items[i];
        bool last = i + 1 == node->children.count, after_or = i > 0 && child->after_or;
        ShellState *taken = after_or ? &outcome.failed : &outcome.ok;
        ShellState skipped = after_or ? outcome.ok : outcome.failed;
        const Printed *printed = taken->output;
        WorkStretch failed = {start, start};
        if (after_or)
            work_set_aside(shell->analysis, &failed);
        else
            work_succeeded(shell->analysis, start);
        outcome = run_arm(shell, last ? run_node : run_condition, child, taken, skipped.reach);
        work_bring_back(shell->analysis, failed);
        /* `$(which a || which b)` gives one answer or the other, not both. */
        if (!last && node->children.items[i + 1]->after_or && child->kind == SH_SIMPLE &&
            outcome.ok.reach == outcome.failed.reach && outcome.ok.output == outcome.failed.output)
            outcome.failed.output = printed;
        ShellState *passed = after_or ? &outcome.ok : &outcome.failed;
        *passed = state_join(shell, &skipped, passed);
    }
    return outcome;
}

static bool is_negated(const ShNode *test)
{
    while (test->kind == SH_SEQUENCE && test->children.count == 1 && !test->negated)
        test = test->children.items[0];
    return test->negated;
}

static ShellOutcome run_if(Shell *shell, const ShNode *node)
{
    const ShNode *const *child = node->children.items, *const *end = child + node->children.count;
    ShellOutcome result = {0}, test = {.failed = shell->state}, arm;
    Reach earlier = REACH_NONE; /* of the likeliest arm so far */
    WorkStretch passed = work_stretch(shell->analysis);
    for (; child + 1 < end; child += 2) {
        WorkStretch tried = work_stretch(shell->analysis);
        test = run_arm(shell, run_condition, child[0], &test.failed, earlier);
        if (is_negated(child[0])) /* the command failed for this arm, and not for the others */
            work_set_aside(shell->analysis, &tried);
        arm = run_arm(shell, run_node, child[1], &test.ok, likelier(earlier, test.failed.reach));
        work_bring_back(shell->analysis, tried);
        if (passed.start == passed.end)
            passed = (WorkStretch){tried.end, tried.end};
        work_set_aside(shell->analysis, &passed);
        outcome_add(shell, &result, arm);
        earlier = likelier(earlier, test.ok.reach);
    }
    shell->state = test.failed;
    arm = child < end ? run_arm(shell, run_node, *child, &test.failed, earlier)
                      : outcome_of(shell, TRUTH_YES);
    work_bring_back(shell->analysis, passed);
    outcome_add(shell, &result, arm);
    return result;
}

/* `ok` is where one of the item's patterns matched. */
static ShellOutcome match_item(Shell *shell, const Tested *subject, const ShCaseItem *item)
{
    ShellOutcome outcome = {.failed = shell->state};
    for (size_t i = 0; i < item->patterns.count; i++) {
        shell->state = outcome.failed;
        const Value *pattern = expand_as(shell, &item->patterns.items[i], AS_PATTERN);
        ShellOutcome match = test_pattern(shell, subject, pattern);
        outcome = (ShellOutcome){state_join(shell, &outcome.ok, &match.ok), match.failed};
    }
    return outcome;
}

static ShellOutcome run_case(Shell *shell, const ShNode *node)
{
    size_t listed_uses = shell->listed_uses;
    Tested subject = {&node->words.items[0], expand_as(shell, &node->words.items[0], AS_TEXT)};
    ShellState rest = shell->state, falling = {0};
    shell->decisions++;
    if (shell->listed_uses != listed_uses)
        listed_entries_pick(shell, &rest);

    ShellOutcome result = {0}, arm;
    Reach earlier = REACH_NONE;
    WorkStretch passed = work_stretch(shell->analysis);
    for (size_t i = 0; i < node->items.count; i++) {
        const ShCaseItem *item = &node->items.items[i];
        shell->state = rest;
        ShellOutcome match = match_item(shell, &subject, item);
        ShellState entry = state_join(shell, &match.ok, &falling);
        arm = run_arm(shell, run_node, node->children.items[i], &entry,
                      likelier(earlier, match.failed.reach));
        outcome_add(shell, &result, arm);
        earlier = likelier(earlier, entry.reach);
        if (!item->falls_through)
            work_set_aside(shell->analysis, &passed);
        falling = item->falls_through ? outcome_state(shell, arm) : (ShellState){0};
        rest = state_join(shell, &match.failed, &falling);
        subject.word = item->falls_through ? NULL : subject.word; /* the arm may assign it */
    }
    work_bring_back(shell->analysis, passed);
    shell->state = rest;
    outcome_add(shell, &result, outcome_of(shell, TRUTH_YES));
    return result;
}

static ShellOutcome run_construct(Shell *shell, const ShNode *node)
{
    switch (node->kind) {
    case SH_SIMPLE:
        return run_simple(shell, node);
    case SH_SEQUENCE:
    case SH_GROUP:
        return run_sequence(shell, node);
    case SH_AND_OR:
        return run_and_or(shell, node);
    case SH_PIPELINE:
        return run_pipeline(shell, node);
    case SH_SUBSHELL:
        return run_subshell(shell, run_node, sh_body(node));
    case SH_IF:
        return run_if(shell, node);
    case SH_WHILE:
    case SH_UNTIL:
    case SH_FOR_ARITH:
        return run_while(shell, node);
    case SH_FOR:
        return run_for(shell, node);
    case SH_CASE:
        return run_case(shell, node);
    case SH_FUNCTION:
        function_define(shell, node);
        return outcome_of(shell, TRUTH_YES);
    case SH_TEST:
        return run_test(shell, node);
    case SH_ARITH_COMMAND:
        break;
    }
    shell->filters++;
    return outcome_of_number(shell, expand_arithmetic(shell, &node->words.items[0]));
}

/* A simple command expands its words before its redirections, so it applies them itself. */
static ShellOutcome run_redirected(Shell *shell, const ShNode *node)
{
    const Table *files = shell->analysis->files;
    size_t consumers = shell->consumers.count;
    unsigned substitutions = shell->substitutions;
    bool redirects = node->kind != SH_SIMPLE && node->redirects.count;
    const Redirection *redirection = redirects ? redirect_begin(shell, node) : NULL;
    ShellOutcome outcome = run_construct(shell, node);
    if (redirection)
        redirect_end(shell, redirection, &outcome);
    if (shell->consumers.count > consumers) {
        shell->state = outcome_state(shell, outcome);
        consumers_run(shell, consumers);
        outcome.ok.output = outcome.failed.output = shell->state.output;
    }
    shell->substitutions = substitutions;
    if (is_coarse(shell))
        shell->analysis->files =
            table_merge(shell->arena, shell->analysis->files, files, coarsen_first, shell);
    return outcome;
}

static ShellOutcome run_background(Shell *shell, const ShNode *node)
{
    shell->forks++;
    ShellOutcome outcome = run_subshell(shell, run_redirected, node);
    shell->forks--;
    shell->state = outcome_state(shell, outcome);
    return outcome_of(shell, TRUTH_YES);
}

/* What follows a sure failure is judged like what follows `exit`. */
static void exit_on_failure(const Shell *shell, const ShNode *node, ShellOutcome *outcome)
{
    if (!(outcome->failed.modes & MODE_ERREXIT) || shell->testing ||
        (node->kind != SH_SIMPLE && node->kind != SH_PIPELINE && node->kind != SH_SUBSHELL))
        return;
    if (outcome->ok.reach == REACH_RULED_OUT && outcome->failed.reach > REACH_RULED_OUT)
        outcome->ok.reach = REACH_ENDED;
    outcome->failed = state_limited(outcome->failed, REACH_ENDED);
}

ShellOutcome run_node(Shell *shell, const ShNode *node)
{
    if (shell->state.reach == REACH_RULED_OUT && !(shell->state.modes & MODE_UNFOLLOWED)) {
        budget_spend(shell->budget, 1);
        PUSH(shell->arena, &shell->ruled_out, node);
        return outcome_of(shell, TRUTH_MAYBE);
    }
    budget_enter(shell->budget);
    if (shell->main->may_stop && shell->scopes == 1)
        shell->stopped = state_join(shell, &shell->stopped, &shell->state);
    shell->testing += node->negated;
    ShellOutcome outcome = (node->background ? run_background : run_redirected)(shell, node);
    exit_on_failure(shell, node, &outcome);
    shell->testing -= node->negated;
    budget_leave(shell->budget);
    return node->negated && !node->background ? outcome_negated(outcome) : outcome;
}
