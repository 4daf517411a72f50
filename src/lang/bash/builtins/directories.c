/* The working directory: cd, pushd, popd and pwd. */
#include "lang/bash/builtins/builtins.h"
#include "model/paths.h"

/* Kept among the variables, under a name that no script can write. */
#define STACK_NAME STR("<directory stack>")

/* Whether the code has just made the directory, or written within it. */
static bool was_made(Shell *shell, Str path)
{
    const Effects *effects = &shell->analysis->effects;
    size_t oldest =
        effects->count > LIMIT_RECENT_EFFECTS ? effects->count - LIMIT_RECENT_EFFECTS : 0;
    budget_spend(shell->budget, (effects->count - oldest) / 8);
    for (size_t i = effects->count; i-- > oldest;) {
        const Effect *effect = effects->items[i];
        if (effect->kind == EFFECT_WRITE && path_within(effect->path, path))
            return true;
        if (effect->kind == EFFECT_DELETE && path_within(path, effect->path))
            return false;
    }
    return false;
}

static bool should_exist(Shell *shell, Str path, Str here)
{
    Analysis *analysis = shell->analysis;
    const Place *place = &analysis->place;
    if (text_has(path_name(path), HOLE_TEMP) || text_has_glob(path_name(path)) ||
        path_within(here, path) || path_within(place->workspace, path) ||
        path_within(place->cwd, path) || path_within(place->home, path))
        return true;
    /* Scratch itself is there. A named folder in it is the script's own, and from the workspace
     * nothing but its own work is at stake. */
    bool in_scratch = !path_within(path, place->workspace) && !text_has_open_hole(path) &&
                      paths_inside(analysis, path);
    return (in_scratch &&
            (paths_inside(analysis, here) || !paths_inside(analysis, path_parent(path)))) ||
           was_made(shell, path);
}

static ShellOutcome change_directory(Shell *shell, Site site, const Value *target, bool visited)
{
    ShellState failed = shell->state;
    Process *process = shell_process(shell);
    process_chdir(shell->analysis, process, word_exported(shell, target));
    bool sure = true;
    FOR_ALTS (path, process->cwd)
        FOR_ALTS (here, failed.cwd)
            sure = sure && (visited || should_exist(shell, path->text, here->text));

    variable_write(shell, site, STR("OLDPWD"), shell_assumed(shell, failed.cwd));
    variable_refine(shell, STR("PWD"), NULL);
    failed.variables = shell->state.variables;
    failed.modes |= MODE_ASTRAY;
    shell->state.cwd = process->cwd;
    shell->state.stranded = NULL;
    shell->state.modes &= ~(unsigned)MODE_ASTRAY;
    return (ShellOutcome){shell->state, state_limited(failed, sure ? REACH_UNLIKELY : REACH_LIVE)};
}

static ShellOutcome change_to_named(Shell *shell, Site site, const Value *target)
{
    const Value *search = table_get(shell->state.variables, STR("CDPATH"));
    if (search && value_if_filled(shell, search) &&
        !text_has(STR("./"), str_at(word_text(target), 0)))
        shell_unfollowed(shell, site, "CDPATH");
    return change_directory(shell, site, target, false);
}

ShellOutcome builtin_cd(Shell *shell, const ShellCall *call)
{
    const Value *target = call_word(call, 1);
    if (target && !str_is(word_text(target), "-"))
        return change_to_named(shell, call->site, target);
    Reference variable = {target ? STR("OLDPWD") : STR("HOME")};
    return change_directory(shell, call->site, reference_read(shell, variable), true);
}

/* And `popd`. */
ShellOutcome builtin_pushd(Shell *shell, const ShellCall *call)
{
    const Value *target = call_word(call, 1);
    const Value *stack = table_get(shell->state.variables, STACK_NAME);
    stack = stack ? stack : shell_list(shell, (Values){0}, NULL);
    const Value *top = array_item(shell, call->site, stack, NULL);
    if (call_has(call, "n") || text_has(STR("+-"), str_at(call_text(call, 1), 0)))
        shell_unfollowed(shell, call->site, "edits of the directory stack");
    stack = target ? stack : array_slice(shell, stack, &(int64_t){1}, INT32_MAX);
    if (str_is(call_text(call, 0), "pushd"))
        stack = array_extended(shell, call->site,
                               value_list(shell->arena, &shell->state.cwd, 1, NULL), stack);
    variable_refine(shell, STACK_NAME, stack);
    if (target)
        return change_to_named(shell, call->site, target);
    return value_is(top, ALT_NONE) ? outcome_of(shell, TRUTH_MAYBE)
                                   : change_directory(shell, call->site, top, true);
}

ShellOutcome builtin_pwd(Shell *shell, const ShellCall *call)
{
    (void)call;
    descriptor_write(shell, 1, shell_line(shell, shell->state.cwd));
    return outcome_by(shell, TRUTH_YES, TAINT_ASSUMED);
}
