/* Reflection: reaching attributes and modules by names that are data. What is reached by a name
 * that we cannot work out is an escape if it could be powerful, and calling an escape is doubt. */
#include "eval/eval.h"
#include "policy/tables.h"

/* Methods are left out: ev_finish() gets to those that nothing is seen to call. */
static const Value *matching_members(Machine *m, const Cell *cell, Str pattern)
{
    const Items *members = alt_of(ev_members(m, cell)).items;
    const Value *any = m->unknown;
    for (size_t i = 0; i < members->count; i++) {
        const Value *member = members->items[i];
        bool is_relevant = cell->kind == CELL_MODULE ? value_may_be(member, ALT_NAME)
                                                     : !ev_is_own_callable(member);
        Str name = alt_of(members->keys[i]).text;
        if (is_relevant && str_starts(name, text_known_prefix(pattern)) &&
            str_ends(name, text_known_suffix(pattern)))
            any = value_join(m->arena, any, member);
    }
    return any;
}

const Value *ev_unknown_attribute(Machine *m, const Value *one, Str name)
{
    const Cell *cell = ev_as_cell(one, ~(CELL_UNKNOWN_MODULE | CELL_ESCAPE));
    if (cell)
        return cell == m->modules ? m->semantics->import(m, name) : matching_members(m, cell, name);
    bool is_powerful = value_is(one, ALT_NAME)
                           ? ev_in_list(m, ev_role(m, "powerful-modules"), alt_of(one).text)
                           : value_is(one, ALT_PRIVATE);
    return is_powerful || text_has(name, HOLE_LOST) ? ev_wrap(m, CELL_ESCAPE, one)
                                                    : ev_blur(m, one);
}

const Value *ev_escaped_attribute(Machine *m, const Value *one, Str name)
{
    const List *modules = policy_list(m->analysis->policy, ev_role(m, "powerful-modules"));
    const Value *found = NULL;
    for (size_t i = 0; modules && i < modules->patterns.count; i++) {
        const Value *module = value_name(m->arena, modules->patterns.items[i].text);
        Str model = ev_modelled(m, MODEL_CALL, module, name);
        if (str_equal(name, alt_of(module).text))
            return module;
        /* Names such as `run` are too common to say which module was meant. */
        if (model.len &&
            (ev_as_cell(one, CELL_ESCAPE) || !ev_in_list(m, STR("common-names"), name)))
            found = value_join(m->arena, found, value_name(m->arena, model));
    }
    return found ? found : ev_as_cell(one, CELL_ESCAPE) ? one : m->unknown;
}

static const Value *get_named(Machine *m, const Value *name, const void *object)
{
    name = alt_of(name).text.len ? name : m->unknown; /* the empty name is a cell's contents */
    const Value *value = ev_attribute(m, object, alt_of(name).text);
    return ev_as_cell(value, CELL_ESCAPE) ? value_tainted(m->arena, value, name->taint)
                                          : ev_derived(m, value, name);
}

const Value *ev_attribute_named(Machine *m, const Value *object, const Value *name)
{
    return ev_each(m, value_as_text(m->arena, name), get_named, object);
}

static const Value *set_named(Machine *m, const Value *name, const void *context)
{
    const Operation *assignment = context;
    ev_set_attribute(m, assignment->left, alt_of(name).text, assignment->right);
    return name;
}

void ev_set_attribute_named(Machine *m, const Value *object, const Value *name, const Value *value)
{
    ev_each(m, value_as_text(m->arena, name), set_named, &(Operation){STR("="), object, value});
}
