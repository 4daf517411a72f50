/* Assigning variables, with all that their attributes imply. */
#include "lang/bash/variables/variables.h"
#include "model/secrets.h"

void variable_refine(Shell *shell, Str name, const Value *value)
{
    shell->state.variables = table_set(shell->arena, shell->state.variables, name, value);
}

void variables_doubt(Shell *shell)
{
    for (TableScan scan = {shell->state.variables}; table_next(&scan);) {
        budget_spend(shell->budget, 1);
        const Value *assumed = shell_assumed(shell, scan.value);
        if (assumed != scan.value)
            variable_refine(shell, scan.name, assumed);
    }
    shell->state.arguments = shell_assumed(shell, shell->state.arguments);
}

void variable_set_attributes(Shell *shell, Str name, unsigned attributes)
{
    if (attributes != variable_attributes(shell, name))
        shell->state.attributes = table_set(shell->arena, shell->state.attributes, name,
                                            value_number(shell->arena, attributes));
}

void variable_export(Shell *shell, Site site, Str name)
{
    const Value *value = table_get(shell->state.variables, name);
    if (!value)
        return;
    if (!value_is(value, ALT_NONE))
        value = shell_export(shell, array_item(shell, site, value, NULL));
    Process *process = shell_process(shell);
    environment_set(shell->analysis, process, site, name, value);
    shell->state.environment = process->environment;
}

static bool is_exported(const Shell *shell, Str name)
{
    const Value *exported = table_get(shell->state.environment, name);
    return (variable_attributes(shell, name) & ATTRIBUTE_EXPORT) ||
           (shell->state.modes & MODE_ALLEXPORT) || (exported && !value_is(exported, ALT_NONE)) ||
           policy_list_has(shell->analysis->policy, shell->arena, STR("exported-variables"), name);
}

Shadowed variable_shadow(const Shell *shell, Str name)
{
    const ShellState *state = &shell->state;
    return (Shadowed){name, table_get(state->variables, name), table_get(state->attributes, name),
                      table_get(state->environment, name)};
}

void variable_restore(Shell *shell, ShellState *state, const Shadowed *shadowed, bool surely)
{
    Arena *arena = shell->arena;
    Str name = shadowed->name;
    const Value *inner = surely ? NULL : table_get(state->variables, name);
    if (inner && !shadowed->value)
        inner = shell_assumed(shell, inner);
    state->variables =
        table_set(arena, state->variables, name, value_join(arena, shadowed->value, inner));
    state->attributes = table_set(arena, state->attributes, name, shadowed->attributes);
    state->environment = table_set(arena, state->environment, name, shadowed->exported);
}

/* What the variable holds for the purpose of adding to it: nothing, unless we know better. */
static const Value *assigned_value(Shell *shell, Str name)
{
    const Value *value = table_get(shell->state.variables, name);
    return value ? value : value_none(shell->arena);
}

static const Value *scalar_to_store(Shell *shell, Reference target, const Assignment *assignment)
{
    unsigned attributes = variable_attributes(shell, target.name);
    const Value *value = assignment->value;
    if (assignment->append) {
        const Value *old =
            array_item(shell, target.site, variable_get(shell, target.name), target.subscript);
        if (!target.subscript && !table_get(shell->state.variables, target.name) &&
            !is_exported(shell, target.name))
            old = shell_assumed(shell, shell_text(shell, STR("")));
        if (attributes & ATTRIBUTE_INTEGER)
            old = value_concat(shell->arena, old, shell_text(shell, STR("+")));
        value = value_from(shell->arena, value_concat(shell->arena, old, value), value->origin);
    }
    if (attributes & ATTRIBUTE_INTEGER)
        return arithmetic_evaluate(shell, target.site, value);
    if (attributes & (ATTRIBUTE_LOWER | ATTRIBUTE_UPPER))
        return edit_case(shell, value, attributes & ATTRIBUTE_LOWER ? STR(",,") : STR("^^"));
    return value;
}

static const Value *value_to_store(Shell *shell, Reference target, const Assignment *assignment)
{
    if (assignment->is_array) {
        const Value *base = assignment->append ? assigned_value(shell, target.name)
                            : variable_attributes(shell, target.name) & ATTRIBUTE_ASSOCIATIVE
                                ? value_dict(shell->arena, NULL, NULL, 0, NULL)
                                : value_none(shell->arena);
        return array_extended(shell, target.site, base, assignment->value);
    }
    const Value *value = scalar_to_store(shell, target, assignment);
    const Value *old = assigned_value(shell, target.name);
    if (!target.subscript && !may_be_array(old))
        return value;
    return array_with_item(shell, target.site, old, target.subscript, value);
}

static void store(Shell *shell, Reference target, const Value *value, bool surely)
{
    /* Assigning to a read-only variable fails, and the next line runs with the old value. */
    if (!surely || (variable_attributes(shell, target.name) & ATTRIBUTE_READONLY))
        value = shell_join(shell, table_get(shell->state.variables, target.name), value);
    variable_refine(shell, target.name, value);
    if (is_exported(shell, target.name))
        variable_export(shell, target.site, target.name);
}

void assignment_apply(Shell *shell, const Assignment *written)
{
    const Assignment translated = zsh_assignment(shell, *written), *assignment = &translated;
    References targets = reference_targets(shell, assignment->target);
    for (const Reference *at = targets.items; at < targets.items + targets.count; at++) {
        if (!at->name.len) {
            variables_doubt(shell);
            continue;
        }
        const Value *value = secrets_setting(shell->analysis, shell->script->source->file, at->name,
                                             value_to_store(shell, *at, assignment));
        store(shell, *at, value, targets.count == 1);
        if (str_is(at->name, "PS4")) /* expanded before each command that is traced */
            expand_again(shell, at->site, value);
        if (shell->loop_depth && (assignment->from_listing || value_has_mark(value, GLOB_ANY)))
            shell->listed = table_set(shell->arena, shell->listed, at->name, value);
    }
}

void variable_write(Shell *shell, Site site, Str name, const Value *value)
{
    assignment_apply(shell, &(Assignment){{name, NULL, site}, value});
}

void reference_unset(Shell *shell, Reference reference)
{
    References targets = reference_targets(shell, reference);
    for (const Reference *at = targets.items; at < targets.items + targets.count; at++) {
        const Value *value = value_none(shell->arena);
        if (at->subscript && !subscript_is_all(at->subscript))
            value = array_with_item(
                shell, at->site, assigned_value(shell, at->name), zsh_subscript(shell, *at),
                is_zsh(shell) && value_may_be(assigned_value(shell, at->name), ALT_LIST)
                    ? shell_text(shell, STR(""))
                    : value);
        if (at->name.len)
            store(shell, *at, value, targets.count == 1);
        else
            variables_doubt(shell);
        if (!at->subscript)
            variable_set_attributes(shell, at->name,
                                    variable_attributes(shell, at->name) & ATTRIBUTE_READONLY);
    }
}

void listed_entries_pick(Shell *shell, ShellState *state)
{
    for (TableScan scan = {shell->listed}; table_next(&scan);) {
        const Value *value = table_get(state->variables, scan.name);
        budget_spend(shell->budget, 1);
        if (value && value_has_mark(value, GLOB_ANY))
            state->variables = table_set(shell->arena, state->variables, scan.name,
                                         shell_map(shell, value, edit_picked, NULL));
    }
}
