/* Reading variables, and what they hold before the script assigns them. */
#include "lang/bash/variables/variables.h"

bool is_variable_name(Str text)
{
    return !is_digit(str_at(text, 0)) && str_take_word(&text).len && !text.len;
}

const Value *script_path(Shell *shell, const Script *script)
{
    const Source *source = script->source;
    while (!source->file.len && source->parent.source)
        source = source->parent.source;
    Str path = source->file.len ? source->file : shell->analysis->place.cwd;
    for (unsigned depth = 0; !source->file.len && depth <= shell->own_depth; depth++)
        path = path_join(shell->arena, path, text_of_mark(HOLE_TEMP));
    path = source->file.len ? path : str_concat(shell->arena, path, STR(".sh"));
    shell->used_own_path |= !source->file.len;
    return shell_assumed(shell, shell_text(shell, path)); /* the caller may spell it otherwise */
}

static const Value *initial_value(Shell *shell, Str name, const Table *environment)
{
    if (str_is(name, "IFS"))
        return shell_text(shell, STR(" \t\n"));
    if (str_is(name, "OPTIND"))
        return shell_integer(shell, 1);
    if (str_is(name, "BASH_SOURCE"))
        return script_path(shell, shell->script);
    if (is_zsh(shell) && str_among(name, "argv status pipestatus ARGC"))
        return str_is(name, "argv") ? shell->state.arguments : shell_hole(shell, HOLE_NUMBER);
    if (str_is(name, "_") && shell->last_word)
        return shell_assumed(shell, shell->last_word);
    if (str_among(name, "RANDOM SRANDOM SECONDS LINENO BASHPID PPID UID EUID SHLVL EPOCHSECONDS "
                        "EPOCHREALTIME BASH_SUBSHELL PIPESTATUS"))
        return shell_hole(shell, HOLE_NUMBER);
    Process process = {shell->state.cwd, environment, .remote = shell->process.remote};
    const Value *value = environment_get(shell->analysis, &process, name);
    value = value_is(value, ALT_NONE) ? value : value_as_text(shell->arena, value);
    if (table_get(environment, name) || some_text(value, text_is_unknown))
        return value;
    /* The context says what this should be; a list of usual values, only what it might. */
    return shell_unsure(shell, value,
                        value->taint.kinds & TAINT_ASSUMED ? TAINT_DOUBTED : TAINT_ASSUMED);
}

const Value *variable_get(Shell *shell, Str name)
{
    const Value *value = table_get(shell->state.variables, name);
    shell->listed_uses += table_get(shell->listed, name) != NULL;
    if (is_coarse(shell) && !table_get(shell->reads, name))
        shell->reads = table_set(shell->arena, shell->reads, name, value_none(shell->arena));
    return value ? value : initial_value(shell, name, shell->state.environment);
}

const Value *variable_unassigned(Shell *shell, Str name, const Value *other)
{
    if (value_may_be(other, ALT_DICT))
        return shell_assumed(shell, other);
    if (value_may_be(other, ALT_LIST))
        return shell_list(shell, (Values){0}, NULL);
    const Value *value = initial_value(shell, name, shell->process.environment);
    /* A script that assigns a name does not usually expect it from the environment as well. */
    bool unknown = alt_is_mark(value_only(value), HOLE_ENVIRONMENT) && !value->taint.kinds;
    return unknown && !some_text(other, text_is_filled_hole) ? shell_hole(shell, HOLE_VACANT)
                                                             : value;
}

unsigned variable_attributes(const Shell *shell, Str name)
{
    const Value *value = table_get(shell->state.attributes, name);
    unsigned attributes = 0;
    if (value)
        FOR_ALTS (alt, value)
            attributes |= alt->kind == ALT_NUMBER ? (unsigned)alt->number : 0;
    return attributes;
}

bool reference_parse(Shell *shell, Site site, Str text, Reference *reference)
{
    size_t open = str_find_byte(text, '[');
    *reference = (Reference){str_slice(text, 0, open), NULL, site};
    if (!is_variable_name(reference->name) || (open != NOT_FOUND && !str_ends(text, STR("]"))))
        return false;
    if (open != NOT_FOUND)
        reference->subscript =
            expand_again(shell, site, shell_text(shell, str_slice(text, open + 1, text.len - 1)));
    return true;
}

bool subscript_is_all(const Value *subscript)
{
    return subscript && str_among(word_text(subscript), "@ *");
}

static void follow(Shell *shell, Reference reference, unsigned hops, References *found)
{
    const Value *target = variable_attributes(shell, reference.name) & ATTRIBUTE_REFERENCE
                              ? table_get(shell->state.variables, reference.name)
                              : NULL;
    if (!target || hops == LIMIT_REFERENCE_HOPS) {
        PUSH(shell->arena, found, reference);
        return;
    }
    budget_enter(shell->budget);
    FOR_ALTS (alt, target) {
        Reference next;
        if (alt->kind == ALT_TEXT && reference_parse(shell, reference.site, alt->text, &next)) {
            next.subscript = next.subscript ? next.subscript : reference.subscript;
            follow(shell, next, hops + 1, found);
        } else {
            PUSH(shell->arena, found, alt->kind == ALT_TEXT ? (Reference){0} : reference);
        }
    }
    budget_leave(shell->budget);
}

References reference_targets(Shell *shell, Reference reference)
{
    References found = {0};
    follow(shell, reference, 0, &found);
    return found;
}

const Value *reference_read(Shell *shell, Reference reference)
{
    References targets = {&reference, 1};
    if (variable_attributes(shell, reference.name) & ATTRIBUTE_REFERENCE)
        targets = reference_targets(shell, reference);
    const Value *value = NULL;
    for (const Reference *at = targets.items; at < targets.items + targets.count; at++) {
        const Value *whole =
            at->name.len ? variable_get(shell, at->name) : shell_hole(shell, HOLE_INPUT);
        value = shell_join(shell, value,
                           subscript_is_all(at->subscript)
                               ? array_of(shell, whole)
                               : array_item(shell, at->site, whole, zsh_subscript(shell, *at)));
    }
    return value;
}

StrVec names_starting(Shell *shell, const Table *table, Str prefix)
{
    StrVec names = {0};
    for (TableScan scan = {table}; table_next(&scan);) {
        budget_spend(shell->budget, 1);
        if (str_starts(scan.name, prefix) && !value_is(scan.value, ALT_NONE))
            PUSH(shell->arena, &names, scan.name);
    }
    strs_sort(names);
    return names;
}
