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
    Process process = shell_process(shell);
    process_chdir(shell->analysis, &process, word_exported(shell, target));
    bool sure = true;
    FOR_ALTS (path, process.cwd)
        FOR_ALTS (here, failed.cwd)
            sure = sure && (visited || should_exist(shell, path->text, here->text));

    variable_write(shell, site, STR("OLDPWD"), shell_assumed(shell, failed.cwd));
    variable_refine(shell, STR("PWD"), NULL);
    failed.variables = shell->state.variables;
    failed.modes |= MODE_ASTRAY;
    shell->state.cwd = process.cwd;
    shell->state.stranded = NULL;
    shell->state.modes &= ~(unsigned)MODE_ASTRAY;
    return (ShellOutcome){shell->state, state_limited(failed, sure ? REACH_UNLIKELY : REACH_LIVE)};
}

/* Adds the places where $CDPATH would find a relative target. */
static const Value *search_folders(Shell *shell, const Value *one, Str name, const void *search)
{
    const Value *found = one;
    if (search && str_at(name, 0) != '.' && text_is_known(name))
        FOR_ALTS (alt, (const Value *)search)
            for (Str folders = alt->kind == ALT_TEXT ? text_known_prefix(alt->text) : STR("");
                 folders.len;) {
                Str path = path_join(shell->arena, str_cut(&folders, ':'), name);
                found = shell_join(shell, found, value_text_like(shell->arena, one, path));
            }
    return found;
}

static ShellOutcome change_to_named(Shell *shell, Site site, const Value *target)
{
    const Value *search = table_get(shell->state.variables, STR("CDPATH"));
    return change_directory(shell, site, shell_map(shell, target, search_folders, search), false);
}

ShellOutcome builtin_cd(Shell *shell, const ShellCall *call)
{
    const Value *target = call_word(call, letters_parse(shell, call, "").operands);
    if (target && !str_is(word_text(target), "-"))
        return change_to_named(shell, call->site, target);
    Reference variable = {target ? STR("OLDPWD") : STR("HOME")};
    return change_directory(shell, call->site, reference_read(shell, variable), true);
}

static const Value *directory_stack(Shell *shell, int64_t from)
{
    const Value *stack = table_get(shell->state.variables, STACK_NAME);
    return stack ? array_slice(shell, stack, &from, INT32_MAX)
                 : shell_list(shell, (Values){0}, NULL);
}

/* Goes to the directory on top of the stack, or to any if an argument such as `+2` picks one. */
static ShellOutcome return_to_stacked(Shell *shell, const ShellCall *call, const Value *stack)
{
    Letters letters = letters_parse(shell, call, "");
    const Value *index =
        letters.operands < call_count(call) ? shell_hole(shell, HOLE_NUMBER) : NULL;
    const Value *top = array_item(shell, call->site, stack, index);
    if (letters_have(&letters, "n") || value_is(top, ALT_NONE))
        return outcome_of(shell, TRUTH_MAYBE);
    return change_directory(shell, call->site, top, true);
}

ShellOutcome builtin_pushd(Shell *shell, const ShellCall *call)
{
    Letters letters = letters_parse(shell, call, "");
    const Value *stack = directory_stack(shell, 0), *target = call_word(call, letters.operands);
    Str text = call_text(call, letters.operands);
    int64_t position;
    bool stays = letters_have(&letters, "n");
    const Value *pushed =
        value_list(shell->arena, stays && target ? &target : &shell->state.cwd, 1, NULL);
    variable_refine(shell, STACK_NAME,
                    array_extended(shell, call->site, pushed, directory_stack(shell, !target)));
    if (stays || !target || (str_to_int(text, &position) && !is_digit(text.ptr[0])))
        return return_to_stacked(shell, call, stack);
    return change_to_named(shell, call->site, target);
}

ShellOutcome builtin_popd(Shell *shell, const ShellCall *call)
{
    const Value *stack = directory_stack(shell, 0);
    variable_refine(shell, STACK_NAME, directory_stack(shell, 1));
    return return_to_stacked(shell, call, stack);
}

ShellOutcome builtin_pwd(Shell *shell, const ShellCall *call)
{
    (void)call;
    descriptor_write(shell, 1,
                     value_concat(shell->arena, shell->state.cwd, shell_text(shell, STR("\n"))));
    return outcome_by(shell, TRUTH_YES, TAINT_ASSUMED);
}
