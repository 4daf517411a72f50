/* How pytest and pickle call functions that the code itself does not. */
#include "lang/python/interpret.h"

static const Value *visible_from(Machine *m, const Cell *function, Str name)
{
    const Value *value = NULL;
    for (const Cell *scope = function->parent; scope && !value; scope = scope->parent)
        value = scope->kind == CELL_CLASS ? NULL : ev_get(m, scope, name);
    return value;
}

/* pytest fills a parameter from the fixture of that name. */
const Value *py_fixture_for(Machine *m, const Cell *function, const Ast *parameter)
{

    if (!function->function.is_decorated && !ev_in_list(m, STR("test-functions"), function->name))
        return NULL;
    Site site = {function->function.unit->source, parameter->span};
    Cell *fixture = ev_as_cell(visible_from(m, function, parameter->text), CELL_FUNCTION);
    if (!fixture || !fixture->function.is_decorated) {
        Str name = ev_qualify(m, STR("fixture"), parameter->text);
        return ev_assumed(m, attribute_apply(m->analysis, m->process, site, name, NULL));
    }
    Definition *definition = fixture->function.node->note;
    if (!definition->provided) {
        definition->provided = m->input; /* fixtures may ask for each other */
        Call call = ev_framework_call(m, fixture, NULL);
        call.site = site;
        const Value *value = ev_call_function(m, fixture, &call);
        definition->provided = definition->is_generator ? ev_any_element(m, site, value) : value;
    }
    return definition->provided;
}

/* Unpickling calls what `__reduce__` returns. */
void py_use_result(Machine *m, const Cell *function, const Value *result)
{
    Call rebuild = {{function->function.unit->source, function->function.node->span}};
    Items recipe = str_starts(function->name, STR("__reduce"))
                       ? ev_elements(m, rebuild.site, result)
                       : (Items){0};
    if (recipe.count >= 2) {
        ev_spread(m, &rebuild, recipe.items[1]);
        ev_call_back(m, recipe.items[0], &rebuild);
    }
}
