/* Control flow: lists, branches and `case`. Every arm is analysed, whether or not it can run. */
#include "lang/bash/command.h"
#include "lang/bash/conditions.h"
#include "lang/bash/expand.h"
#include "lang/bash/redirect.h"

static bool is_constant(const ShNode *node)
{
    while (node->kind == SH_SEQUENCE && node->children.count == 1)
        node = node->children.items[0];
    Str name;
    return node->kind == SH_SIMPLE && node->arguments.count == 1 &&
           word_is_plain(&node->arguments.items[0].word, &name) && str_among(name, "true false :");
}

static void pick_entries(Shell *shell, State *state)
{
    shell->state = *state;
    listed_entries_pick(shell);
    *state = shell->state;
}

Outcome run_condition(Shell *shell, const ShNode *node)
{
    size_t listed_uses = shell->listed_uses, filters = shell->filters;
    shell->testing++;
    Outcome outcome = run_node(shell, node);
    shell->testing--;
    shell->decisions += !is_constant(node);
    if (shell->listed_uses != listed_uses && shell->filters != filters) {
        pick_entries(shell, &outcome.ok);
        pick_entries(shell, &outcome.failed);
    }
    return outcome;
}

/* Runs `node` from the state `taken`, where the path `other` may be taken instead. */
static Outcome run_arm(Shell *shell, Runner *runner, const ShNode *node, const State *taken,
                       const State *other)
{
    unsigned doubt = other->reach >= taken->reach;
    shell->state = *taken;
    shell->analysis->uncertain += doubt;
    Outcome outcome = runner(shell, node);
    shell->analysis->uncertain -= doubt;
    return outcome;
}

static Outcome run_sequence(Shell *shell, const ShNode *node)
{
    Outcome outcome = outcome_of(shell, TRUTH_YES);
    for (size_t i = 0; i < node->children.count; i++) {
        shell->state = outcome_state(shell, &outcome);
        unsigned doubt = shell->state.reach != REACH_LIVE;
        shell->analysis->uncertain += doubt;
        outcome = run_node(shell, node->children.items[i]);
        shell->analysis->uncertain -= doubt;
    }
    return outcome;
}

static Outcome run_and_or(Shell *shell, const ShNode *node)
{
    Outcome outcome = {shell->state};
    for (size_t i = 0; i < node->children.count; i++) {
        const ShNode *child = node->children.items[i];
        bool last = i + 1 == node->children.count, after_or = i > 0 && child->after_or;
        State *taken = after_or ? &outcome.failed : &outcome.ok;
        State skipped = after_or ? outcome.ok : outcome.failed;
        const Output *printed = taken->output;
        outcome = run_arm(shell, last ? run_node : run_condition, child, taken, &skipped);
        /* `$(which a || which b)` gives one answer or the other, not both. */
        if (!last && node->children.items[i + 1]->after_or && child->kind == SH_SIMPLE &&
            outcome.ok.reach == outcome.failed.reach && outcome.ok.output == outcome.failed.output)
            outcome.failed.output = printed;
        State *passed = after_or ? &outcome.ok : &outcome.failed;
        *passed = state_join(shell, &skipped, passed);
    }
    return outcome;
}

static Outcome run_if(Shell *shell, const ShNode *node)
{
    Outcome result = {0};
    State rest = shell->state, earlier = {0}; /* the likeliest arm so far, for its reach */
    size_t i = 0;
    for (; i + 1 < node->children.count; i += 2) {
        Outcome test = run_arm(shell, run_condition, node->children.items[i], &rest, &earlier);
        const State *other = earlier.reach > test.failed.reach ? &earlier : &test.failed;
        Outcome arm = run_arm(shell, run_node, node->children.items[i + 1], &test.ok, other);
        outcome_add(shell, &result, &arm);
        earlier = test.ok.reach > earlier.reach ? test.ok : earlier;
        rest = test.failed;
    }
    shell->state = rest;
    Outcome arm = i < node->children.count
                      ? run_arm(shell, run_node, node->children.items[i], &rest, &earlier)
                      : outcome_of(shell, TRUTH_YES);
    outcome_add(shell, &result, &arm);
    return result;
}

/* `ok` is where one of the item's patterns matched. */
static Outcome match_item(Shell *shell, const ShWord *word, const Value *subject,
                          const ShCaseItem *item)
{
    Outcome outcome = {.failed = shell->state};
    for (size_t i = 0; i < item->patterns.count; i++) {
        shell->state = outcome.failed;
        const Value *pattern = expand_pattern(shell, &item->patterns.items[i]);
        Outcome match = test_pattern(shell, word, subject, pattern);
        outcome = (Outcome){state_join(shell, &outcome.ok, &match.ok), match.failed};
    }
    return outcome.ok.reach ? outcome : outcome_of(shell, TRUTH_MAYBE);
}

static Outcome run_case(Shell *shell, const ShNode *node)
{
    size_t listed_uses = shell->listed_uses;
    const ShWord *word = &node->words.items[0];
    const Value *subject = expand_text(shell, word);
    shell->decisions++;
    if (shell->listed_uses != listed_uses)
        listed_entries_pick(shell);

    Outcome result = {0};
    State rest = shell->state, falling = {0}, earlier = {0};
    for (size_t i = 0; i < node->items.count; i++) {
        const ShCaseItem *item = &node->items.items[i];
        shell->state = rest;
        Outcome match = match_item(shell, word, subject, item);
        State entry = state_join(shell, &match.ok, &falling);
        const State *other = earlier.reach > match.failed.reach ? &earlier : &match.failed;
        shell->state = entry;
        Outcome arm = item->body ? run_arm(shell, run_node, item->body, &entry, other)
                                 : outcome_of(shell, TRUTH_YES);
        outcome_add(shell, &result, &arm);
        earlier = entry.reach > earlier.reach ? entry : earlier;
        falling = item->falls_through ? outcome_state(shell, &arm) : (State){0};
        rest = state_join(shell, &match.failed, &falling);
    }
    shell->state = rest;
    Outcome unmatched = outcome_of(shell, TRUTH_YES);
    outcome_add(shell, &result, &unmatched);
    return result;
}

static Outcome run_arithmetic(Shell *shell, const ShNode *node)
{
    Truth truth = arithmetic_truth(arithmetic_expand(shell, &node->words.items[0]));
    shell->filters++;
    return outcome_of(shell, truth);
}

static Outcome run_construct(Shell *shell, const ShNode *node)
{
    switch (node->kind) {
    case SH_SIMPLE:
        return run_simple(shell, node);
    case SH_SEQUENCE:
        return run_sequence(shell, node);
    case SH_AND_OR:
        return run_and_or(shell, node);
    case SH_PIPELINE:
        return run_pipeline(shell, node);
    case SH_SUBSHELL:
        return run_subshell(shell, run_node, node->body);
    case SH_GROUP:
        return run_node(shell, node->body);
    case SH_IF:
        return run_if(shell, node);
    case SH_WHILE:
    case SH_UNTIL:
        return run_while(shell, node);
    case SH_FOR:
        return run_for(shell, node);
    case SH_FOR_ARITH:
        return run_for_arithmetic(shell, node);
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
    return run_arithmetic(shell, node);
}

/* A simple command expands its words before its redirections, so it applies them itself. */
static Outcome run_redirected(Shell *shell, const ShNode *node)
{
    size_t consumers = shell->consumers.count;
    unsigned substitutions = shell->substitutions;
    Outcome outcome;
    if (node->kind == SH_SIMPLE || node->redirects.count == 0) {
        outcome = run_construct(shell, node);
    } else {
        Redirection redirection = redirect_begin(shell, node);
        outcome = run_construct(shell, node);
        redirect_end(shell, &redirection, &outcome);
    }
    if (shell->consumers.count > consumers) {
        shell->state = outcome_state(shell, &outcome);
        consumers_run(shell, consumers);
        outcome.ok.output = outcome.failed.output = shell->state.output;
    }
    shell->substitutions = substitutions;
    return outcome;
}

static Outcome run_background(Shell *shell, const ShNode *node)
{
    shell->forks++;
    Outcome outcome = run_subshell(shell, run_redirected, node);
    shell->forks--;
    shell->state = outcome_state(shell, &outcome);
    return outcome_of(shell, TRUTH_YES);
}

static bool exits_on_failure(const Shell *shell, const ShNode *node, const State *failed)
{
    return (failed->options & OPTION_ERREXIT) && !shell->testing &&
           (node->kind == SH_SIMPLE || node->kind == SH_PIPELINE || node->kind == SH_SUBSHELL);
}

Outcome run_node(Shell *shell, const ShNode *node)
{
    budget_enter(shell->budget);
    shell->testing += node->negated;
    Outcome outcome = node->background ? run_background(shell, node) : run_redirected(shell, node);
    if (exits_on_failure(shell, node, &outcome.failed))
        outcome.failed = state_limited(outcome.failed, REACH_ENDED);
    shell->testing -= node->negated;
    budget_leave(shell->budget);
    return node->negated && !node->background ? outcome_negated(outcome) : outcome;
}
