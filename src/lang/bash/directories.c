/* The working directory: cd, pushd, popd and pwd. */
#include "lang/bash/builtins.h"
#include "lang/bash/redirect.h"
#include "value/path.h"

/* Kept among the variables, under a name that no script can write. */
#define STACK_NAME STR("<directory stack>")

bool directory_is_scratch(const Place *place, Str path)
{
    return path_within(path, STR("/tmp")) || path_within(path, STR("/var/tmp")) ||
           path_within(path, place->tmpdir);
}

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

static bool surely_exists(Shell *shell, Str path)
{
    const Place *place = &shell->analysis->place;
    Str here = shell->state.cwd->alts[0].text;
    /* A named scratch folder is the script's own, and nothing but its own work is at stake. */
    bool own_scratch = directory_is_scratch(place, path) && !text_has_open_hole(path) &&
                       (path_within(here, place->workspace) || directory_is_scratch(place, here));
    return own_scratch || text_has(path_name(path), HOLE_TEMP) || text_has_glob(path_name(path)) ||
           str_among(path, "/tmp /var/tmp") || path_within(here, path) ||
           path_within(place->workspace, path) || path_within(place->cwd, path) ||
           path_within(place->home, path) || was_made(shell, path);
}

static Outcome change_directory(Shell *shell, Site site, const Value *target, bool visited)
{
    State failed = shell->state;
    Process process = shell_process(shell);
    process_chdir(shell->analysis, &process, word_exported(shell, target));
    bool sure = true;
    for (size_t i = 0; !visited && i < process.cwd->count; i++)
        sure = sure && surely_exists(shell, process.cwd->alts[i].text);

    reference_write(shell, (Reference){STR("OLDPWD"), NULL, site}, failed.cwd);
    variable_refine(shell, STR("PWD"), NULL);
    failed.variables = shell->state.variables;
    failed.astray = true;
    shell->state.cwd = process.cwd;
    shell->state.stranded = NULL;
    shell->state.astray = false;
    return (Outcome){shell->state, state_limited(failed, sure ? REACH_EXCLUDED : REACH_LIVE)};
}

/* Adds the places where $CDPATH would find a relative target. */
static const Value *with_search_path(Shell *shell, const Value *target)
{
    const Value *search = table_get(shell->state.variables, STR("CDPATH"));
    Str folders, name;
    if (!search || !value_known_text(search, &folders) || !value_known_text(target, &name) ||
        str_at(name, 0) == '.')
        return target;
    while (folders.len) {
        Str found = path_join(shell->arena, str_cut(&folders, ':'), name);
        target = value_join(shell->arena, target, value_text_like(shell->arena, target, found));
    }
    return target;
}

Outcome builtin_cd(Shell *shell, const Call *call)
{
    size_t at = options_parse(shell, call, "").operands;
    Str text;
    if (at == call->argv.count)
        return change_directory(shell, call->site, reference_read(shell, (Reference){STR("HOME")}),
                                true);
    if (value_known_text(call->argv.items[at], &text) && str_is(text, "-"))
        return change_directory(shell, call->site,
                                reference_read(shell, (Reference){STR("OLDPWD")}), true);
    return change_directory(shell, call->site, with_search_path(shell, call->argv.items[at]),
                            false);
}

static const Value *directory_stack(Shell *shell)
{
    const Value *stack = table_get(shell->state.variables, STACK_NAME);
    return stack ? stack : value_list(shell->arena, NULL, 0, NULL);
}

/* Goes to the directory on top of the stack, or to any if an argument such as `+2` picks one. */
static Outcome return_to_stacked(Shell *shell, const Call *call, const Value *stack)
{
    bool picked = options_parse(shell, call, "").operands < call->argv.count;
    const Value *top =
        array_item(shell, call->site, stack, picked ? shell_hole(shell, HOLE_NUMBER) : NULL);
    if (top->count == 1 && top->alts[0].kind == ALT_NONE)
        return outcome_of(shell, TRUTH_MAYBE);
    return change_directory(shell, call->site, top, true);
}

Outcome builtin_pushd(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "");
    const Value *stack = directory_stack(shell), *here = shell->state.cwd;
    const Value *target =
        options.operands < call->argv.count ? call->argv.items[options.operands] : NULL;
    int64_t position;
    bool rotates = !target || value_known_number(target, &position);
    bool stays = options_have(&options, 'n');
    const Value *pushed = value_list(shell->arena, stays && target ? &target : &here, 1, NULL);
    const Value *below = target ? stack : array_slice(shell, stack, &(int64_t){1}, NULL);
    variable_refine(shell, STACK_NAME, array_extended(shell, call->site, pushed, below));
    if (stays)
        return outcome_of(shell, TRUTH_MAYBE);
    if (rotates && (!target || !is_digit(target->alts[0].text.ptr[0])))
        return return_to_stacked(shell, call, stack);
    return change_directory(shell, call->site, with_search_path(shell, target), false);
}

Outcome builtin_popd(Shell *shell, const Call *call)
{
    const Value *stack = directory_stack(shell);
    variable_refine(shell, STACK_NAME, array_slice(shell, stack, &(int64_t){1}, NULL));
    Options options = options_parse(shell, call, "");
    return options_have(&options, 'n') ? outcome_of(shell, TRUTH_MAYBE)
                                       : return_to_stacked(shell, call, stack);
}

Outcome builtin_pwd(Shell *shell, const Call *call)
{
    (void)call;
    descriptor_write(shell, 1,
                     value_concat(shell->arena, shell->state.cwd, shell_text(shell, STR("\n"))));
    return outcome_of(shell, TRUTH_YES);
}
