/* Joining the states of paths that meet. */
#include "base/limits.h"
#include "lang/bash/builtins.h"
#include "lang/bash/conditions.h"
#include "lang/bash/expand.h"

typedef struct {
    Shell *shell;
    bool widen;
} Merge;

State state_limited(State state, Reach reach)
{
    state.reach = state.reach < reach ? state.reach : reach;
    return state;
}

static const Value *merge_values(const Merge *merge, const Value *a, const Value *b)
{
    Shell *shell = merge->shell;
    budget_spend(shell->budget, a && b ? 1 + a->count * b->count / 8 : 1);
    return merge->widen ? value_widen(shell->arena, a, b) : value_join(shell->arena, a, b);
}

static bool all_lists(const Value *value)
{
    for (size_t i = 0; i < value->count; i++)
        if (value->alts[i].kind != ALT_LIST || value->alts[i].items->count > LIMIT_ALTERNATIVES * 2)
            return false;
    return true;
}

static bool has_word(const Values *words, const Value *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (value_equal(words->items[i], word))
            return true;
    return false;
}

/* Each optional `args+=(…)` doubles the lists. Rather than blur their positions, keep the
 * shortest, and one that has every word of the others. */
static const Value *summarise_lists(Shell *shell, const Value *a, const Value *b)
{
    Arena *arena = shell->arena;
    const Items *shortest = a->alts[0].items;
    const Value *rest = NULL;
    Values words = {0};
    for (size_t i = 0; i < a->count + b->count; i++) {
        const Items *list = i < a->count ? a->alts[i].items : b->alts[i - a->count].items;
        Values earlier = words;
        budget_spend(shell->budget, 1 + list->count * earlier.count / 8);
        for (size_t j = 0; j < list->count; j++)
            if (!has_word(&earlier, list->items[j]))
                PUSH(arena, &words, list->items[j]);
        shortest = list->count < shortest->count ? list : shortest;
        rest = value_join(arena, rest, list->rest);
    }
    return value_join(arena, value_like(arena, a, (Alt){ALT_LIST, .items = shortest}),
                      value_list(arena, words.items, words.count, rest));
}

static bool is_set_in_environment(const Value *value)
{
    Str text = value->count == 1 && value->alts[0].kind == ALT_TEXT ? value->alts[0].text : STR("");
    return text_is_filled_hole(text) && text.ptr[0] == HOLE_ENVIRONMENT && !value->taint.kinds;
}

static const Value *merge_variable(void *context, Str name, const Value *a, const Value *b)
{
    const Merge *merge = context;
    Shell *shell = merge->shell;
    a = a ? a : variable_unassigned(shell, name, b);
    b = b ? b : variable_unassigned(shell, name, a);
    /* `[ -n "$CC" ] || CC=cc` resolves as `${CC:-cc}` does. */
    Str known;
    if (is_set_in_environment(a) && value_known_text(b, &known) && known.len)
        return shell_assumed(shell, b);
    if (is_set_in_environment(b) && value_known_text(a, &known) && known.len)
        return shell_assumed(shell, a);
    if (!shell->summarising && a->count + b->count > LIMIT_CONTAINER_ALTERNATIVES && all_lists(a) &&
        all_lists(b) && !value_equal(a, b))
        return summarise_lists(shell, a, b);
    return merge_values(merge, a, b);
}

static const Value *merge_present(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    return merge_values(context, a, b);
}

static const Value *merge_optional(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    Shell *shell = context;
    budget_spend(shell->budget, 1);
    return value_join(shell->arena, a ? a : value_none(shell->arena),
                      b ? b : value_none(shell->arena));
}

static bool is_ours(const Place *place, const Value *directory)
{
    for (size_t i = 0; i < directory->count; i++) {
        Str path = directory->alts[i].text;
        if (!path_within(path, place->workspace) && !path_within(path, place->cwd) &&
            !directory_is_scratch(place, path) && !is_hole(str_at(path, 0)))
            return false;
    }
    return true;
}

/* Following a failed `cd` everywhere would make each later `cd ..` leave the workspace. So within
 * the workspace and scratch it is set aside, and only deletions are tried there too. */
static void merge_directories(const Merge *merge, State *into, const State *a, const State *b)
{
    Arena *arena = merge->shell->arena;
    const State *astray = a->astray ? a : b, *arrived = a->astray ? b : a;
    into->stranded = value_join(arena, a->stranded, b->stranded);
    into->astray = a->astray && b->astray;
    if (a->astray != b->astray && is_ours(&merge->shell->analysis->place, astray->cwd)) {
        into->cwd = arrived->cwd;
        into->stranded = value_join(arena, into->stranded, astray->cwd);
    } else {
        into->cwd = merge_values(merge, a->cwd, b->cwd);
    }
}

static State merge_states(Merge *merge, const State *a, const State *b)
{
    if (a->reach != b->reach)
        return a->reach > b->reach ? *a : *b;
    if (a->reach == REACH_NONE)
        return *a;

    Shell *shell = merge->shell;
    Arena *arena = shell->arena;
    State state = *a;
    state.variables = table_merge(arena, a->variables, b->variables, merge_variable, merge);
    state.environment = table_merge(arena, a->environment, b->environment, merge_present, merge);
    state.attributes = table_merge(arena, a->attributes, b->attributes, merge_optional, shell);
    state.locals = table_merge(arena, a->locals, b->locals, merge_optional, shell);
    state.functions = table_merge(arena, a->functions, b->functions, merge_optional, shell);
    state.aliases = table_merge(arena, a->aliases, b->aliases, merge_optional, shell);
    state.programs = table_merge(arena, a->programs, b->programs, merge_optional, shell);
    state.guards = table_merge(arena, a->guards, b->guards, guards_merge, shell);
    state.descriptors = table_join(arena, a->descriptors, b->descriptors);
    state.unread = table_merge(arena, a->unread, b->unread, merge_optional, shell);
    state.arguments = merge_values(merge, a->arguments, b->arguments);
    state.output = output_join(shell, a->output, b->output);
    state.options = (a->options | b->options) & ~((a->options ^ b->options) & OPTION_ERREXIT);
    merge_directories(merge, &state, a, b);
    return state;
}

State state_join(Shell *shell, const State *a, const State *b)
{
    return merge_states(&(Merge){shell, false}, a, b);
}

State state_widen(Shell *shell, const State *before, const State *after)
{
    return merge_states(&(Merge){shell, true}, before, after);
}

bool state_settled(const State *before, const State *after)
{
    return before->variables == after->variables && before->environment == after->environment &&
           before->functions == after->functions && before->aliases == after->aliases &&
           before->arguments == after->arguments && before->cwd == after->cwd &&
           before->options == after->options;
}

Outcome outcome_of(const Shell *shell, Truth success)
{
    return (Outcome){
        state_limited(shell->state, success == TRUTH_NO ? REACH_EXCLUDED : REACH_LIVE),
        state_limited(shell->state, success == TRUTH_YES ? REACH_EXCLUDED : REACH_LIVE),
    };
}

Outcome outcome_negated(Outcome outcome)
{
    return (Outcome){outcome.failed, outcome.ok};
}

void outcome_add(Shell *shell, Outcome *outcome, const Outcome *more)
{
    outcome->ok = state_join(shell, &outcome->ok, &more->ok);
    outcome->failed = state_join(shell, &outcome->failed, &more->failed);
}

State outcome_state(Shell *shell, const Outcome *outcome)
{
    return state_join(shell, &outcome->ok, &outcome->failed);
}
