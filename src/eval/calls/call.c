/* Evaluating a call, and finding what its callee or its receiver makes of it. */
#include "eval/eval.h"

static bool may_be_tainted(const Call *call)
{
    const Value *argument;
    for (size_t i = 0; (argument = ev_nth_argument(call, i)); i++)
        if (ev_real_taint(argument) || !value_is(argument, ALT_TEXT))
            return true;
    return false;
}

/* `message.attach(secret)`: whatever the receiver is, it now holds the argument. */
static void taint_receiver(Machine *m, const Ast *method, const Value *receiver, const Call *call)
{
    const Cell *container = ev_as_cell(receiver, CELL_CONTAINER);
    bool is_foreign = container ? container->container.is_stand_in
                                : !value_is(ev_without_none(m, receiver), ALT_NAME);
    if (!is_foreign || !may_be_tainted(call) ||
        !ev_in_list(m, STR("storing-methods"), method->text))
        return;
    const Cell *instance = ev_as_cell(receiver, CELL_INSTANCE);
    Taint taint = ev_result_of(m, call)->taint;
    if (taint.kinds & ~receiver->taint.kinds && !(instance && instance->parent))
        ev_refine(m, method->kids[0], value_tainted(m->arena, receiver, taint));
}

const Value *ev_eval_call(Machine *m, Ast *node)
{
    Ast *callee = node->kids[0];
    bool is_method = callee->kind == AST_ATTRIBUTE;
    size_t entry_reads = m->frame->entry_reads;
    const Value *value = ev_eval(m, is_method ? callee->kids[0] : callee);
    Call call = ev_eval_arguments(m, node, 1);
    if (m->frame->unit->is_native && callee->kind == AST_NAME && str_at(callee->text, 0) == '_') {
        Str name = str_replace_byte(m->arena, str_skip(callee->text, 1), '_', '-');
        const Value *result = ev_call_native(m, name, &call);
        return result ? result : ev_result_of(m, &call);
    }
    if (callee->kind == AST_HOLE && text_has_open_hole(callee->text))
        return ev_unresolved(m, (Str){0}, value->taint);
    m->frame->calling = node;
    call.name = callee->kind == AST_NAME ? callee->text : (Str){0};
    m->last_call = (Str){0};
    const Value *result =
        is_method ? ev_call_method(m, value, callee->text, &call) : ev_call(m, value, &call);
    m->frame->calling = NULL;
    if (is_method)
        taint_receiver(m, callee, value, &call);
    /* Every entry of a listing exists, so asking chooses none. */
    if (m->frame->entry_reads != entry_reads && ev_in_list(m, STR("existence-tests"), m->last_call))
        m->frame->entry_reads = entry_reads;
    m->last_call = (Str){0};
    return result;
}

const Value *ev_partial(Machine *m, const Value *callee, Call first)
{
    const Value *partial = ev_wrap(m, CELL_PARTIAL, callee);
    ev_cell_of(partial)->partial = arena_copy(m->arena, &first, sizeof first);
    return partial;
}

const Value *ev_curry(Machine *m, Native *native, Call first)
{
    const Value *partial = ev_partial(m, m->unknown, first);
    ev_cell_of(partial)->native = native;
    return partial;
}

static const Value *call_one(Machine *m, const Value *one, const void *context)
{
    const Call *call = context;
    Cell *cell = ev_cell_of(one);
    CellKind kind = cell ? cell->kind : 0;
    if (value_is(one, ALT_NAME))
        return ev_call_library(m, alt_of(one).text, call);
    if (kind == CELL_FUNCTION)
        return ev_call_function(m, cell, call);
    if (kind == CELL_CLASS)
        return ev_construct(m, one, call);
    if (kind == CELL_METHOD)
        return ev_call_method(m, cell->target, cell->name, call);
    if (kind & (CELL_PARTIAL | CELL_STATIC_METHOD | CELL_CLASS_METHOD)) {
        Call whole = cell->partial ? ev_call_joined(m, cell->partial, call) : *call;
        return cell->native ? cell->native(m, &whole) : ev_call(m, cell->target, &whole);
    }
    if (kind == CELL_ESCAPE || ev_mark_of(one) == HOLE_LOST)
        return ev_unresolved(m, cell ? STR("reflection") : call->name, one->taint);
    if (one == m->input && call->name.len) /* a name that an earlier cell may have bound */
        ev_record_call(m, call->name, call);
    const Value *result = ev_call_special(m, one, STR("__call__"), call);
    return result ? result
                  : value_tainted(m->arena, ev_call_unknown(m, call), taint_derived(one->taint));
}

const Value *ev_call(Machine *m, const Value *callee, const Call *call)
{
    return ev_dispatch(m, callee, call_one, call);
}

static const Value *instance_method(Machine *m, const Value *one, const Call *call)
{
    const Cell *instance = ev_cell_of(one);
    if (ev_get(m, instance, call->name) || ev_class_member(m, instance->parent, NULL, call->name) ||
        ev_class_member(m, instance->parent, NULL, STR("__getattr__")))
        return ev_call(m, ev_attribute(m, one, call->name), call);
    ev_cell_of(one)->is_exposed = true;
    const Value *result = ev_call_method(m, ev_base_of(m, instance), call->name, call);
    return value_tainted(m->arena, result, one->taint);
}

/* Whether an object literal, rather than its type, has the method. */
static bool has_entry(Machine *m, const Value *one, const Call *call)
{
    if (!m->semantics->entries_are_attributes || !ev_holds(m, one, ALT_DICT))
        return false;
    const Value *key = value_text(m->arena, call->name);
    /* Keys that are not known are taken to hide none of the type's methods. */
    bool is_builtin = policy_model(m->analysis->policy, MODEL_CALL,
                                   ev_qualify(m, m->types[ALT_DICT], call->name));
    FOR_ALTS (alt, ev_contents(m, one)) {
        const Items *dict = alt->kind == ALT_DICT ? alt->items : &(Items){0};
        budget_spend(m->budget, dict->count / 8);
        if (!is_builtin && items_lookup(m->arena, dict, key) != dict->rest)
            return true;
        for (size_t i = 0; is_builtin && i < dict->count; i++)
            if (value_equal(value_with_plural(m->arena, dict->keys[i], false), key))
                return true;
    }
    return false;
}

/* The methods of text, lists and dictionaries; NULL if the type has no such method. */
static const Value *builtin_method(Machine *m, const Value *one, const Call *call)
{
    const Value *result = NULL;
    for (AltKind kind = 0; kind < COUNT_OF(m->types); kind++) {
        Str model = m->types[kind].len && ev_is_of_type(m, one, kind)
                        ? ev_qualify(m, m->types[kind], call->name)
                        : (Str){0};
        result =
            model.len ? value_join(m->arena, result, ev_apply_model(m, model, one, call)) : result;
    }
    return result;
}

static const Value *method_of_one(Machine *m, const Value *one, const void *context)
{
    Call call = *(const Call *)context;
    call.args.self = one;
    if (!text_is_known(call.name) || has_entry(m, one, &call))
        return ev_call(m, ev_attribute(m, one, call.name), &call);
    const Value *result = m->semantics->method ? m->semantics->method(m, &call) : NULL;
    Cell *cell = ev_cell_of(one);
    CellKind kind = cell ? cell->kind : 0;
    if (result)
        return result;
    if (kind & (CELL_INSTANCE | CELL_SUPER))
        return kind == CELL_SUPER ? ev_call_super(m, cell, &call) : instance_method(m, one, &call);
    /* What a library's decorator made of a function has the library's methods. */
    if (kind == CELL_FUNCTION && cell->function.is_decorated &&
        ev_modelled(m, MODEL_CALL, m->unknown, call.name).len && !ev_get(m, cell, call.name))
        return ev_call_method(m, m->unknown, call.name, &call);
    if (kind & ~(CELL_CONTAINER | CELL_VIEW) || value_is(one, ALT_NAME))
        return ev_call(m, ev_attribute(m, one, call.name), cell ? &call : context);
    result = builtin_method(m, one, &call);
    if (!result && cell) {
        cell->is_exposed = true;
        call.args.self = ev_blur(m, one);
    }
    return result ? result : ev_call_foreign_method(m, &call);
}

const Value *ev_call_method(Machine *m, const Value *receiver, Str name, const Call *call)
{
    Call named = *call;
    named.name = name;
    named.args.self = NULL;
    return ev_dispatch(m, receiver, method_of_one, &named);
}

const Value *ev_call_special(Machine *m, const Value *one, Str name, const Call *call)
{
    const Cell *instance = ev_as_cell(one, CELL_INSTANCE);
    if (instance) {
        const Value *member = ev_class_member(m, instance->parent, NULL, name);
        /* `__call__` may be an instance too. */
        if (member && m->frame->specials < LIMIT_EVAL_RECURSION * 2) {
            m->frame->specials++;
            const Value *result = ev_call(m, ev_bind_member(m, member, one), call);
            m->frame->specials--;
            return result;
        }
        one = ev_held(m, instance);
        /* The base's own `__enter__` would give the base, and lose the subclass's methods. */
        if (!one || one->count > 1 || str_among(name, "__enter__ __aenter__"))
            return NULL;
    }
    if (alt_of(one).kind != ALT_NAME && alt_of(one).kind != ALT_OBJECT)
        return NULL;
    Str model = ev_modelled(m, MODEL_CALL, one, name);
    return model.len ? ev_apply_model(m, model, alt_of(one).kind == ALT_OBJECT ? one : NULL, call)
                     : NULL;
}
