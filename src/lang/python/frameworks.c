/* How pytest and pickle call functions that the code itself does not. */
#include "lang/python/interpret.h"

/* Runs a fixture once; what it patches is patched again for each test that has it. */
static const Value *use_fixture(Machine *m, Cell *fixture)
{
    Definition *definition = fixture->function.definition;
    if (definition->provided && !definition->patches)
        return definition->provided;
    definition->provided = m->input; /* fixtures may ask for each other */
    definition->patches = false;
    size_t patchings = m->patchings;
    const Value *value = ev_call_function(m, fixture, ev_framework_call(m, fixture, NULL));
    const Cell *generator = definition->is_generator ? ev_as_cell(value, CELL_CONTAINER) : NULL;
    if (generator && generator->container.store)
        ev_take_patches(m, generator->container.store);
    definition->patches = m->patchings != patchings;
    return definition->provided = generator ? ev_any_element(m, value) : value;
}

/* pytest fills a parameter from the fixture of that name. */
const Value *py_fixture_for(Machine *m, const Cell *function, const Ast *parameter)
{
    bool is_test = ev_in_list(m, STR("test-functions"), function->name);
    if (!function->function.is_decorated && !is_test)
        return NULL;
    m->site = (Site){function->function.unit->source,
                     (parameter ? parameter : function->function.node)->span};
    if (!parameter) {
        const Value *always = is_test ? ev_get(m, m->own, STR("fixtures")) : NULL;
        FOR_ALTS (alt, always ? always : m->none)
            if (alt->kind == ALT_PRIVATE)
                use_fixture(m, alt->pointer);
        return NULL;
    }
    const Value *visible = NULL;
    for (const Cell *scope = function->parent; scope && !visible; scope = scope->parent)
        visible = scope->kind == CELL_CLASS ? NULL : ev_get(m, scope, parameter->text);
    Cell *fixture = ev_as_cell(visible, CELL_FUNCTION);
    if (!fixture || !fixture->function.is_decorated) {
        Str name = ev_qualify(m, STR("fixture"), parameter->text);
        return ev_assumed(m, attribute_apply(m->analysis, m->process, m->site, name, NULL));
    }
    return use_fixture(m, fixture);
}

/* Unpickling calls what `__reduce__` returns. */
void py_use_result(Machine *m, const Cell *function, const Value *result)
{
    m->site = (Site){function->function.unit->source, function->function.node->span};
    Items recipe =
        str_starts(function->name, STR("__reduce")) ? ev_elements(m, result) : (Items){0};
    if (recipe.count >= 2)
        ev_call_back(m, recipe.items[0], ev_args_of(m, recipe.items[1]));
}

static const Value *use_always(Machine *m, const Call *call)
{
    const Value *fixture = ev_argument(call, 0);
    const Cell *function = ev_as_cell(fixture, CELL_FUNCTION);
    if (function && function->parent->kind != CELL_CLASS)
        ev_set(m, m->own, STR("fixtures"),
               value_join(m->arena, ev_get(m, m->own, STR("fixtures")), fixture));
    return m->unknown;
}

static const Value *make_fixture(Machine *m, const Call *call)
{
    const Value *is_automatic = ev_named(call, 1);
    return is_automatic && value_truth(is_automatic) == TRUTH_YES
               ? ev_curry(m, use_always, (Call){0})
               : NULL;
}

const NamedNative py_framework_natives[] = {
    {STR_INIT("fixture"), make_fixture},
    {{0}},
};
