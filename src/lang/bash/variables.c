/* Reading and assigning variables, with all that their attributes imply. */
#include "lang/bash/expand.h"

/* Already exported in any ordinary session, so that assigning one changes the environment. */
static const char inherited_names[] = "PATH HOME TMPDIR SHELL USER LANG LD_LIBRARY_PATH PYTHONPATH";
static const char numeric_names[] = "RANDOM SRANDOM SECONDS LINENO BASHPID PPID UID EUID SHLVL "
                                    "EPOCHSECONDS EPOCHREALTIME BASH_SUBSHELL PIPESTATUS";

bool is_variable_name(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_word(text.ptr[i]))
            return false;
    return text.len > 0 && !is_digit(text.ptr[0]);
}

static const Value *initial_value(Shell *shell, Str name)
{
    if (str_is(name, "IFS"))
        return shell_text(shell, STR(" \t\n"));
    if (str_is(name, "PWD"))
        return shell->state.cwd;
    if (str_is(name, "OPTIND"))
        return shell_text(shell, STR("1"));
    if (str_is(name, "BASH"))
        return shell_text(shell, STR("/bin/bash"));
    if (str_is(name, "BASH_SOURCE"))
        return script_path(shell);
    if (str_among(name, numeric_names))
        return shell_hole(shell, HOLE_NUMBER);
    Process process = shell_process(shell);
    const Value *value = environment_get(shell->analysis, &process, name);
    return value->count == 1 && value->alts[0].kind == ALT_NONE
               ? value
               : value_as_text(shell->arena, value);
}

const Value *variable_get(Shell *shell, Str name)
{
    const Value *value = table_get(shell->state.variables, name);
    shell->listed_uses += table_get(shell->listed, name) != NULL;
    return value ? value : initial_value(shell, name);
}

const Value *variable_unassigned(Shell *shell, Str name, const Value *other)
{
    if (other->alts[0].kind == ALT_LIST || other->alts[0].kind == ALT_DICT)
        return other->alts[0].kind == ALT_LIST ? value_list(shell->arena, NULL, 0, NULL) : other;
    State present = shell->state;
    shell->state.environment = shell->process.environment;
    const Value *value = initial_value(shell, name);
    shell->state = present;
    /* A script that assigns a name does not usually expect it from the environment as well. */
    bool unknown = value->count == 1 && value->alts[0].kind == ALT_TEXT &&
                   text_is_mark(value->alts[0].text, HOLE_ENVIRONMENT);
    bool only_tested = other->alts[0].kind == ALT_TEXT && text_is_filled_hole(other->alts[0].text);
    return unknown && !only_tested && !value->taint.kinds ? shell_vacant(shell) : value;
}

void variable_refine(Shell *shell, Str name, const Value *value)
{
    shell->state.variables = table_set(shell->arena, shell->state.variables, name, value);
}

unsigned variable_attributes(const Shell *shell, Str name)
{
    const Value *value = table_get(shell->state.attributes, name);
    unsigned attributes = 0;
    for (size_t i = 0; value && i < value->count; i++)
        if (value->alts[i].kind == ALT_NUMBER)
            attributes |= (unsigned)value->alts[i].number;
    return attributes;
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
    if (value->count > 1 || value->alts[0].kind != ALT_NONE)
        value = shell_export(shell, array_item(shell, site, value, NULL));
    Process process = shell_process(shell);
    environment_set(shell->analysis, &process, site, name, value);
    shell->state.environment = process.environment;
}

static bool is_exported(const Shell *shell, Str name)
{
    const Value *exported = table_get(shell->state.environment, name);
    return (variable_attributes(shell, name) & ATTRIBUTE_EXPORT) ||
           (shell->state.options & OPTION_ALLEXPORT) || str_among(name, inherited_names) ||
           (exported && (exported->count > 1 || exported->alts[0].kind != ALT_NONE));
}

Shadowed variable_shadow(const Shell *shell, Str name)
{
    const State *state = &shell->state;
    return (Shadowed){name, table_get(state->variables, name), table_get(state->attributes, name),
                      table_get(state->environment, name)};
}

void variable_restore(Shell *shell, State *state, const Shadowed *shadowed, bool surely)
{
    Arena *arena = shell->arena;
    Str name = shadowed->name;
    const Value *inner = surely ? NULL : table_get(state->variables, name);
    state->variables =
        table_set(arena, state->variables, name, value_join(arena, shadowed->value, inner));
    state->attributes = table_set(arena, state->attributes, name, shadowed->attributes);
    state->environment = table_set(arena, state->environment, name, shadowed->exported);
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
    Str text;
    return subscript && value_known_text(subscript, &text) && str_among(text, "@ *");
}

typedef VEC(Reference) References;

/* Adds the variables that a reference may lead to. One that we cannot tell has no name. */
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
    for (size_t i = 0; i < target->count; i++) {
        Reference next;
        if (target->alts[i].kind != ALT_TEXT) {
            PUSH(shell->arena, found, reference);
        } else if (reference_parse(shell, reference.site, target->alts[i].text, &next)) {
            next.subscript = next.subscript ? next.subscript : reference.subscript;
            follow(shell, next, hops + 1, found);
        } else {
            PUSH(shell->arena, found, (Reference){0});
        }
    }
    budget_leave(shell->budget);
}

static References targets_of(Shell *shell, Reference reference)
{
    References found = {0};
    follow(shell, reference, 0, &found);
    return found;
}

static const Value *read_directly(Shell *shell, Reference reference)
{
    const Value *whole =
        reference.name.len ? variable_get(shell, reference.name) : shell_hole(shell, HOLE_INPUT);
    return subscript_is_all(reference.subscript)
               ? array_of(shell, whole)
               : array_item(shell, reference.site, whole, reference.subscript);
}

const Value *reference_read(Shell *shell, Reference reference)
{
    if (!(variable_attributes(shell, reference.name) & ATTRIBUTE_REFERENCE))
        return read_directly(shell, reference);
    References targets = targets_of(shell, reference);
    const Value *value = NULL;
    for (size_t i = 0; i < targets.count; i++)
        value = value_join(shell->arena, value, read_directly(shell, targets.items[i]));
    return value;
}

static bool is_listed_entry(const Value *value)
{
    for (size_t i = 0; i < value->count; i++)
        if (value->alts[i].kind == ALT_TEXT && text_has(value->alts[i].text, GLOB_ANY))
            return true;
    return false;
}

static bool holds_array(const Value *value)
{
    for (size_t i = 0; value && i < value->count; i++)
        if (value->alts[i].kind == ALT_LIST || value->alts[i].kind == ALT_DICT)
            return true;
    return false;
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
        const Value *old = read_directly(shell, target);
        if (!target.subscript && !table_get(shell->state.variables, target.name) &&
            !is_exported(shell, target.name))
            old = shell_text(shell, STR(""));
        if (attributes & ATTRIBUTE_INTEGER)
            old = value_concat(shell->arena, old, shell_text(shell, STR("+")));
        value = value_from(shell->arena, value_concat(shell->arena, old, value), value->origin);
    }
    if (attributes & ATTRIBUTE_INTEGER)
        return arithmetic_evaluate(shell, target.site, value);
    if (attributes & (ATTRIBUTE_LOWER | ATTRIBUTE_UPPER))
        return edit_case(shell, value, attributes & ATTRIBUTE_LOWER ? STR(",,") : STR("^^"), NULL);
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
    const Value *old = table_get(shell->state.variables, target.name);
    if (!target.subscript && !holds_array(old))
        return value;
    return array_with_item(shell, target.site, assigned_value(shell, target.name), target.subscript,
                           value);
}

static void store(Shell *shell, Reference target, const Value *value, bool surely)
{
    /* Assigning to a read-only variable fails, and the next line runs with the old value. */
    if (!surely || (variable_attributes(shell, target.name) & ATTRIBUTE_READONLY))
        value = value_join(shell->arena, table_get(shell->state.variables, target.name), value);
    variable_refine(shell, target.name, value);
    if (is_exported(shell, target.name))
        variable_export(shell, target.site, target.name);
}

void assignment_apply(Shell *shell, const Assignment *assignment)
{
    References targets = targets_of(shell, assignment->target);
    for (size_t i = 0; i < targets.count; i++) {
        Reference target = targets.items[i];
        if (!target.name.len)
            continue;
        const Value *value = value_to_store(shell, target, assignment);
        store(shell, target, value, targets.count == 1);
        if (str_is(target.name, "PS4")) /* expanded before each command that is traced */
            expand_again(shell, target.site, value);
        if (shell->loop_depth && (assignment->from_listing || is_listed_entry(value)))
            shell->listed = table_set(shell->arena, shell->listed, target.name, value);
    }
}

void reference_write(Shell *shell, Reference reference, const Value *value)
{
    assignment_apply(shell, &(Assignment){reference, value});
}

void reference_unset(Shell *shell, Reference reference)
{
    References targets = targets_of(shell, reference);
    for (size_t i = 0; i < targets.count; i++) {
        Reference target = targets.items[i];
        const Value *value = value_none(shell->arena);
        if (!target.name.len)
            continue;
        if (target.subscript && !subscript_is_all(target.subscript))
            value = array_with_item(shell, target.site, assigned_value(shell, target.name),
                                    target.subscript, value);
        store(shell, target, value, targets.count == 1);
        if (!target.subscript)
            variable_set_attributes(shell, target.name,
                                    variable_attributes(shell, target.name) & ATTRIBUTE_READONLY);
    }
}

static const Value *expand_keyed_elements(Shell *shell, const ShAssignment *syntax)
{
    Arena *arena = shell->arena;
    Values keys = {0}, items = {0};
    for (size_t i = 0; i < syntax->elements.count; i++) {
        const ShElement *element = &syntax->elements.items[i];
        if (element->key) {
            PUSH(arena, &keys, expand_text(shell, element->key));
            PUSH(arena, &items, expand_assigned(shell, &element->value));
            continue;
        }
        Values words = readings_flattened(shell, expand_word(shell, &element->value)).words;
        for (size_t j = 0; j < words.count; j++) {
            PUSH(arena, &keys, value_none(arena));
            PUSH(arena, &items, words.items[j]);
        }
    }
    return value_dict(arena, keys.items, items.items, items.count, NULL);
}

static const Value *expand_elements(Shell *shell, const ShAssignment *syntax)
{
    for (size_t i = 0; i < syntax->elements.count; i++)
        if (syntax->elements.items[i].key)
            return expand_keyed_elements(shell, syntax);
    Readings readings = {0};
    for (size_t i = 0; i < syntax->elements.count; i++)
        readings_extend(shell, &readings, expand_word(shell, &syntax->elements.items[i].value));
    return readings_as_lists(shell, readings);
}

Assignment assignment_expand(Shell *shell, const ShAssignment *syntax)
{
    size_t listed_uses = shell->listed_uses;
    Assignment assignment = {.target = {syntax->name, NULL, site_of(shell, syntax->span)},
                             .append = syntax->append,
                             .is_array = syntax->is_array};
    if (syntax->subscript)
        assignment.target.subscript = expand_text(shell, syntax->subscript);
    assignment.value =
        syntax->is_array ? expand_elements(shell, syntax) : expand_assigned(shell, &syntax->value);
    assignment.from_listing = shell->listed_uses != listed_uses;
    return assignment;
}

static void pick_variable(void *context, Str name, const Value *unused)
{
    (void)unused;
    Shell *shell = context;
    const Value *value = table_get(shell->state.variables, name);
    budget_spend(shell->budget, 1);
    if (value && is_listed_entry(value))
        variable_refine(shell, name, edit_picked(shell, value));
}

void listed_entries_pick(Shell *shell)
{
    table_each(shell->listed, pick_variable, shell);
}
