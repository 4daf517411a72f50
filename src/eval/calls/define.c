/* Defining and decorating the code's own functions. */
#include "eval/eval.h"

static void eval_annotation(Machine *m, Ast *annotation)
{
    if (annotation && annotation->count && annotation->kind != AST_ATTRIBUTE)
        ev_eval(m, annotation);
}

const Value *ev_define_function(Machine *m, Ast *node)
{
    const Ast *parameters = node->kids[0];
    Cell *function = ev_cell(m, CELL_FUNCTION);
    function->name = node->text;
    function->parent = m->frame->scope;
    function->function.node = node;
    function->function.unit = m->frame->unit;
    function->function.defaults = NEW_ARRAY(m->arena, const Value *, parameters->count);
    for (size_t i = 0; i < parameters->count; i++) {
        Ast *parameter = parameters->kids[i];
        if (parameter->kind != AST_PARAMETER)
            continue;
        function->function.defaults[i] = parameter->kids[0] ? ev_eval(m, parameter->kids[0]) : NULL;
        eval_annotation(m, parameter->kids[1]);
    }
    eval_annotation(m, node->kids[2]);
    for (Cell *scope = function->parent; scope && !scope->captured; scope = scope->parent)
        scope->captured = true;

    Definition *definition = function->function.definition = ev_definition(m, node);
    Cell *owner = m->frame->scope;
    if (!definition->listed && ev_is_real(m) && !m->frame->unit->is_native) {
        definition->listed = true;
        bool is_method = owner->kind == CELL_CLASS && node->text.len;
        PUSH(m->arena, is_method ? &owner->lineage->methods : &m->closures, function);
    }
    if (node->number == FUNCTION_PLAIN)
        return function->value;
    const Cell *half = ev_as_cell(ev_get(m, owner, node->text), CELL_PROPERTY);
    Cell *property = ev_cell(m, CELL_PROPERTY);
    property->target = node->number == FUNCTION_GETTER ? function->value
                       : half                          ? half->target
                                                       : m->unknown;
    property->other = node->number == FUNCTION_SETTER ? function->value : half ? half->other : NULL;
    return property->value;
}

static const Value *decorate(Machine *m, const Value *decorator, const Value *value)
{
    Cell *function = ev_as_cell(value, CELL_FUNCTION);
    const Value *decorated = ev_call(m, decorator, ev_args(m, value, NULL));
    if (!value_may_be(decorated, ALT_TEXT))
        return decorated;
    /* A library's decorator nearly always gives something that calls the function. */
    if (function)
        function->function.is_decorated = true;
    /* To be registered as a subcommand is not yet to be called. */
    if (function && function->function.is_passed_over)
        function->function.definition->is_handed_out = false;
    return value_join(m->arena, value, value_drop_kind(m->arena, decorated, ALT_TEXT));
}

const Value *ev_eval_decorated(Machine *m, Ast *node)
{
    const Value **values = NEW_ARRAY(m->arena, const Value *, node->count);
    for (size_t i = 0; i < node->count; i++)
        values[i] = ev_eval(m, node->kids[i]);
    for (size_t i = node->count - 1; i-- > 0;) {
        ev_move_to(m, node->kids[i]);
        values[i] = decorate(m, values[i], values[i + 1]);
    }
    return values[0];
}
