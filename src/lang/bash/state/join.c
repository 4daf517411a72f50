/* Joining the states of paths that meet. */
#include "lang/bash/state/state.h"
#include "model/paths.h"

typedef struct {
    Shell *shell;
    bool widen;
} StateMerge;

const Value *coarsen_first(void *shell, Str name, const Value *a, const Value *b)
{
    (void)name, (void)b;
    return shell_coarsened(shell, a);
}

static const Value *merge_values(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    const StateMerge *merge = context;
    Shell *shell = merge->shell;
    bool coarse = is_coarse(shell);
    budget_spend(shell->budget, a && b ? 1 + a->count * b->count / 8 : 1);
    if (!merge->widen && !coarse)
        return shell_join(shell, a, b);
    const Value *merged = value_widen(shell->arena, a, b);
    size_t most = coarse ? LIMIT_COARSE_ALTERNATIVES : LIMIT_UNSETTLED_ALTERNATIVES;
    return merged == a ? a : shell_narrowed(shell, merged, most);
}

static bool is_short_list(Alt alt, const void *context)
{
    (void)context;
    return alt.kind == ALT_LIST && alt.items->count <= LIMIT_ALTERNATIVES * 2;
}

static size_t find_word(Values words, const Value *word)
{
    size_t at = 0;
    while (at < words.count && !value_equal(words.items[at], word))
        at++;
    return at;
}

/* Each optional `args+=(…)` doubles the lists. Rather than blur their positions, keep the
 * shortest, and the longest with every word of the others added. */
static const Value *summarise_lists(Shell *shell, const Value *a, const Value *b)
{
    VEC(const Items *) lists = {0};
    FOR_ALTS (alt, a)
        PUSH(shell->arena, &lists, alt->items);
    FOR_ALTS (alt, b)
        PUSH(shell->arena, &lists, alt->items);
    if (!lists.count)
        return a;
    const Items *shortest = lists.items[0], *longest = shortest;
    for (size_t i = 0; i < lists.count; i++) {
        shortest = lists.items[i]->count < shortest->count ? lists.items[i] : shortest;
        longest = lists.items[i]->count > longest->count ? lists.items[i] : longest;
    }
    const Value *rest = NULL;
    Values words = {0};
    for (size_t i = 0; i <= lists.count; i++) {
        const Items *list = i ? lists.items[i - 1] : longest;
        budget_spend(shell->budget, 1 + list->count * words.count / 8);
        for (size_t j = 0; j < list->count; j++)
            if (i == 0 || find_word(words, list->items[j]) == words.count)
                PUSH(shell->arena, &words, list->items[j]);
        rest = shell_join(shell, rest, list->rest);
    }
    const Value *least = value_like(shell->arena, a, (Alt){ALT_LIST, .items = shortest});
    return shell_assumed(shell, shell_join(shell, least, shell_list(shell, words, rest)));
}

/* `[ -n "$CC" ] || CC=cc` resolves as `${CC:-cc}` does. */
static bool is_default_for(const Value *fallback, const Value *inherited)
{
    Str text = word_text(inherited);
    return text_is_filled_hole(text) && text.ptr[0] == HOLE_ENVIRONMENT &&
           !(inherited->taint.kinds & ~(unsigned)TAINT_UNSURE) &&
           value_known_text(fallback, &text) && text.len;
}

static const Value *merge_variable(void *context, Str name, const Value *a, const Value *b)
{
    Shell *shell = ((const StateMerge *)context)->shell;
    a = a ? a : variable_unassigned(shell, name, b);
    b = b ? b : variable_unassigned(shell, name, a);
    if (is_default_for(a, b) || is_default_for(b, a))
        return shell_unsure(shell, is_default_for(a, b) ? a : b, TAINT_DOUBTED);
    if (shell->summarising)
        return merge_values(context, name, a, b);
    if (a->count + b->count > LIMIT_CONTAINER_ALTERNATIVES && value_all(a, is_short_list, NULL) &&
        value_all(b, is_short_list, NULL) && !value_equal(a, b))
        return summarise_lists(shell, a, b);
    const Value *merged = merge_values(context, name, a, b);
    /* Two holes look alike, but a guard on the one says nothing of the other. */
    return merged == a && some_text(a, text_has_open_hole) ? value_from(shell->arena, a, a->origin)
                                                           : merged;
}

static const Value *merge_optional(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    Shell *shell = context;
    budget_spend(shell->budget, 1);
    return shell_join(shell, a ? a : value_none(shell->arena), b ? b : value_none(shell->arena));
}

static const Value *merge_guard(void *shell, Str name, const Value *a, const Value *b)
{
    (void)name;
    return a && b ? shell_join(shell, a, b) : NULL;
}

static bool is_ours(Alt directory, const void *context)
{
    Analysis *analysis = ((const Shell *)context)->analysis;
    return paths_inside(analysis, directory.text) || is_hole(str_at(directory.text, 0)) ||
           path_within(directory.text, analysis->place.cwd);
}

/* Following a failed `cd` everywhere would make each later `cd ..` leave the workspace. So within
 * the workspace and scratch it is set aside, and only deletions are tried there too. */
static void merge_directories(StateMerge *merge, ShellState *into, const ShellState *a,
                              const ShellState *b)
{
    const ShellState *astray = a->modes & MODE_ASTRAY ? a : b, *arrived = astray == a ? b : a;
    into->stranded = shell_join(merge->shell, a->stranded, b->stranded);
    if (((a->modes ^ b->modes) & MODE_ASTRAY) && value_all(astray->cwd, is_ours, merge->shell)) {
        into->cwd = arrived->cwd;
        into->stranded = shell_join(merge->shell, into->stranded, astray->cwd);
    } else {
        into->cwd = merge_values(merge, STR(""), a->cwd, b->cwd);
    }
}

static const Value *assume_first(void *shell, Str name, const Value *a, const Value *b)
{
    (void)name, (void)b;
    budget_spend(((Shell *)shell)->budget, 1);
    return a ? shell_assumed(shell, a) : NULL;
}

/* An unlikely path is dropped, but what it would have changed is no longer sure. */
static ShellState outranking(Shell *shell, ShellState state, const ShellState *other)
{
    if (other->reach != REACH_UNLIKELY)
        return state;
    state.variables =
        table_merge(shell->arena, state.variables, other->variables, assume_first, shell);
    if (state.arguments != other->arguments)
        state.arguments = shell_assumed(shell, state.arguments);
    if (state.functions != other->functions || (other->modes & MODE_UNFOLLOWED))
        state.modes |= MODE_UNFOLLOWED;
    return state;
}

static ShellState merge_states(StateMerge *merge, const ShellState *a, const ShellState *b)
{
    Shell *shell = merge->shell;
    Arena *arena = shell->arena;
    if (a->reach != b->reach)
        return a->reach > b->reach ? outranking(shell, *a, b) : outranking(shell, *b, a);
    if (a->reach == REACH_NONE || memcmp(a, b, sizeof *a) == 0)
        return *a;

    ShellState state = *a;
    state.variables = table_merge(arena, a->variables, b->variables, merge_variable, merge);
    state.environment = table_merge(arena, a->environment, b->environment, merge_values, merge);
    state.attributes = table_merge(arena, a->attributes, b->attributes, merge_optional, shell);
    state.locals = table_merge(arena, a->locals, b->locals, merge_optional, shell);
    state.functions = table_merge(arena, a->functions, b->functions, merge_optional, shell);
    state.aliases = table_merge(arena, a->aliases, b->aliases, merge_optional, shell);
    state.unread = table_merge(arena, a->unread, b->unread, merge_optional, shell);
    state.descriptors = table_join(arena, a->descriptors, b->descriptors);
    state.guards = table_merge(arena, a->guards, b->guards, merge_guard, shell);
    state.arguments = merge_values(merge, STR(""), a->arguments, b->arguments);
    state.output = output_join(shell, a->output, b->output);
    unsigned disputed = a->modes ^ b->modes;
    state.modes = (a->modes | b->modes) & ~(disputed & (MODE_ERREXIT | MODE_ASTRAY));
    merge_directories(merge, &state, a, b);
    return state;
}

ShellState state_join(Shell *shell, const ShellState *a, const ShellState *b)
{
    return merge_states(&(StateMerge){shell, false}, a, b);
}

ShellState state_widen(Shell *shell, const ShellState *before, const ShellState *after)
{
    return merge_states(&(StateMerge){shell, true}, before, after);
}

bool state_settled(const ShellState *before, const ShellState *after)
{
    return before->variables == after->variables && before->environment == after->environment &&
           before->functions == after->functions && before->aliases == after->aliases &&
           before->arguments == after->arguments && before->cwd == after->cwd &&
           before->guards == after->guards && !((before->modes ^ after->modes) & ~MODE_ASTRAY);
}
