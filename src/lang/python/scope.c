/* What a name means: scopes, star imports, builtins, and modules that were never imported. */
#include "lang/python/interpret.h"

static const char builtins[] =
    "print len range open str int list dict set float sum max min sorted enumerate zip isinstance "
    "type round abs any all tuple map filter getattr hasattr setattr delattr super repr bool bytes "
    "bytearray chr ord hex oct bin input eval exec compile __import__ globals locals vars dir "
    "iter next reversed format frozenset object property staticmethod classmethod callable id hash "
    "divmod pow slice issubclass ascii memoryview complex aiter anext breakpoint help exit quit "
    "raw_input execfile unicode unichr xrange reduce";

Cell *py_module_of(Cell *scope)
{
    while (scope->kind != CELL_MODULE)
        scope = scope->parent;
    return scope;
}

Cell *py_scope(Machine *m, Cell *parent)
{
    Cell *scope = py_cell(m, CELL_SCOPE);
    scope->parent = parent;
    return scope;
}

static bool is_declared(Machine *m, const StrVec *names, Str name)
{
    budget_spend(m->budget, names->count / 16);
    for (size_t i = 0; i < names->count; i++)
        if (str_equal(names->items[i], name))
            return true;
    return false;
}

static SlotId slot_in(Machine *m, const Cell *scope, Str name)
{
    SlotId slot = scope->last_slot ? store_find(&m->store, scope->id, name) : 0;
    return slot && store_get(m->store.root, slot) ? slot : 0;
}

SlotId py_resolve(Machine *m, Str name)
{
    for (Cell *scope = m->frame->scope; scope; scope = scope->parent) {
        /* Methods do not see their class's names. */
        if (scope->kind == CELL_CLASS && m->frame->function && scope->id < m->frame->function->id)
            continue;
        if (scope->kind == CELL_SCOPE && is_declared(m, &scope->scope.globals, name))
            scope = py_module_of(scope);
        SlotId slot = slot_in(m, scope, name);
        if (slot)
            return slot;
    }
    return 0;
}

void py_bind(Machine *m, Cell *scope, Str name, const Value *value)
{
    if (scope->kind == CELL_SCOPE && is_declared(m, &scope->scope.globals, name)) {
        scope = py_module_of(scope);
    } else if (scope->kind == CELL_SCOPE && is_declared(m, &scope->scope.nonlocals, name)) {
        Cell *outer = scope->parent;
        while (outer && (outer->kind != CELL_SCOPE || !slot_in(m, outer, name)))
            outer = outer->parent;
        scope = outer ? outer : scope->parent;
    }
    py_set(m, scope, name, value);
}

static const Value *find_implied(Machine *m, Str name)
{
    if (str_among(name, builtins))
        return value_name(
            m->arena, name_canonical(m->analysis, str_concat(m->arena, STR("builtins."), name)));
    if (str_is(name, "__builtins__"))
        return value_name(m->arena, STR("builtins"));
    Str canonical = name_canonical(m->analysis, name);
    if (!str_equal(canonical, name) ||
        policy_list_has(m->analysis->policy, m->arena, STR("modules"), name))
        return value_name(m->arena, canonical);
    Str builtin = str_concat(m->arena, STR("builtins."), name);
    if (policy_model(m->analysis->policy, MODEL_CALL, builtin))
        return value_name(m->arena, builtin);
    return m->nothing;
}

const Value *py_implied(Machine *m, Str name)
{
    const Value *value = table_get(m->implied, name);
    if (!value) {
        value = find_implied(m, name);
        m->implied = table_set(m->arena, m->implied, name, value);
    }
    return value == m->nothing ? NULL : value;
}

/* We do not know what a library exports, so unless a model says, the name may be any one's. */
static const Value *star_imported(Machine *m, Site site, Str name, bool modelled_only)
{
    const StrVec *modules = &py_module_of(m->frame->scope)->scope.star_imports;
    const Value *found = NULL;
    budget_spend(m->budget, modules->count * 4);
    for (size_t i = 0; i < modules->count; i++) {
        const Value *module = value_name(m->arena, modules->items[i]);
        if (!text_is_known(modules->items[i]))
            module = py_wrap(m, CELL_UNKNOWN_MODULE, m->unknown);
        if (!modelled_only || py_modelled(m, MODEL_CALL, module, name).len ||
            py_modelled(m, MODEL_ATTRIBUTE, module, name).len)
            found = value_join(m->arena, found, py_attribute(m, site, module, name));
    }
    return found;
}

const Value *py_lookup(Machine *m, Site site, Str name)
{
    SlotId slot = py_resolve(m, name);
    if (slot)
        return store_get(m->store.root, slot);
    const Value *value = py_implied(m, name);
    m->misses += !value;
    if (m->patches->last_slot)
        value = value_join(m->arena, value,
                           py_get(m, m->patches, str_concat(m->arena, STR("builtins."), name)));
    const Value *imported = star_imported(m, site, name, true);
    if (imported || value)
        return value_join(m->arena, imported, value);
    imported = star_imported(m, site, name, false);
    /* An assignment to a name that we do not know may have been to this one. */
    const Value *anywhere = py_get(m, py_module_of(m->frame->scope), m->unknown->alts[0].text);
    return value_join(m->arena, imported ? imported : m->input, anywhere);
}
