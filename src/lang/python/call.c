/* Evaluating a call, and finding what its callee or its receiver makes of it. */
#include "lang/python/interpret.h"

Call py_call_of(Machine *m, Site site, const Value *first, const Value *second)
{
    Call call = {site};
    if (first)
        PUSH(m->arena, &call.args.positional, first);
    if (second)
        PUSH(m->arena, &call.args.positional, second);
    return call;
}

Call py_call_after(const Call *call, size_t count)
{
    Call rest = *call;
    Values *positional = &rest.args.positional;
    count = count < positional->count ? count : positional->count;
    if (count)
        *positional = (Values){positional->items + count, positional->count - count,
                               positional->count - count};
    return rest;
}

const Value *py_keyword(const Call *call, Str name)
{
    for (size_t i = call->args.keywords.count; i-- > 0;)
        if (str_equal(call->args.keywords.items[i].name, name))
            return call->args.keywords.items[i].value;
    return NULL;
}

const Value *py_argument(const Call *call, size_t position, const char *keyword)
{
    if (position < call->args.positional.count)
        return call->args.positional.items[position];
    const Value *named = keyword ? py_keyword(call, str_of(keyword)) : NULL;
    return named ? named : call->more;
}

static void add_positional(Machine *m, Call *call, const Value *value)
{
    if (call->more) /* see py_concatenate() */
        PUSH(m->arena, &call->args.positional, call->more);
    call->more = NULL;
    PUSH(m->arena, &call->args.positional, value);
}

void py_spread(Machine *m, Call *call, const Value *sequence)
{
    Items items = py_elements(m, call->site, sequence);
    budget_spend(m->budget, items.count / 8);
    for (size_t i = 0; i < items.count; i++)
        add_positional(m, call, items.items[i]);
    call->more = value_join(m->arena, call->more, items.rest);
}

static void spread_keywords(Machine *m, Call *call, const Value *mapping)
{
    Entries entries = {0};
    py_add_entries(m, call->site, &entries, mapping);
    call->more_keywords = value_join(m->arena, call->more_keywords, entries.rest);
    for (size_t i = 0; i < entries.keys.count; i++) {
        Str name;
        if (value_known_text(entries.keys.items[i], &name))
            PUSH(m->arena, &call->args.keywords, (Keyword){name, entries.items.items[i]});
        else
            call->more_keywords = value_join(m->arena, call->more_keywords, entries.items.items[i]);
    }
}

static Call eval_arguments(Machine *m, PyNode *node)
{
    Call call = {py_site(m, node), node};
    for (size_t i = 1; i < node->count; i++) {
        PyNode *kid = node->kids[i];
        if (kid->kind == PY_KEYWORD)
            PUSH(m->arena, &call.args.keywords,
                 (Keyword){kid->kids[0]->text, py_eval(m, kid->kids[1])});
        else if (kid->kind == PY_STAR)
            py_spread(m, &call, py_eval(m, kid->kids[0]));
        else if (kid->kind == PY_DOUBLE_STAR)
            spread_keywords(m, &call, py_eval(m, kid->kids[0]));
        else
            add_positional(m, &call, py_eval(m, kid));
    }
    return call;
}

static bool may_be_tainted(const Call *call)
{
    for (size_t i = 0; i < call->args.positional.count; i++) {
        const Value *value = call->args.positional.items[i];
        if (value->taint.kinds || value->alts[0].kind >= ALT_LIST)
            return true;
    }
    return call->args.keywords.count > 0;
}

/* `message.attach(secret)`: whatever the receiver is, it now holds the argument. */
static void taint_receiver(Machine *m, const PyNode *method, const Value *receiver,
                           const Call *call)
{
    const Cell *container = py_as_cell(receiver, CELL_CONTAINER);
    AltKind kind = receiver->alts[0].kind;
    bool is_foreign =
        container ? container->container.is_stand_in : kind != ALT_NAME && kind != ALT_NONE;
    if (!is_foreign || !may_be_tainted(call) ||
        !policy_list_has(m->analysis->policy, m->arena, STR("storing-methods"), method->text))
        return;
    const Cell *instance = py_as_cell(receiver, CELL_INSTANCE);
    Taint taint = py_result_of(m, call)->taint;
    if (taint.kinds & ~receiver->taint.kinds && !(instance && instance->parent))
        py_refine(m, method->kids[0], value_tainted(m->arena, receiver, taint));
}

const Value *py_eval_call(Machine *m, PyNode *node)
{
    PyNode *callee = node->kids[0];
    bool is_method = callee->kind == PY_ATTRIBUTE;
    const Value *value = py_eval(m, is_method ? callee->kids[0] : callee);
    Call call = eval_arguments(m, node);
    if (callee->kind == PY_HOLE && text_has_open_hole(callee->text))
        return py_unresolved(m, call.site, (Str){0}, value->taint);
    if (!is_method) {
        call.name = callee->kind == PY_NAME ? callee->text : (Str){0};
        return py_call(m, value, &call);
    }
    const Value *result = py_call_method(m, value, callee->text, &call);
    taint_receiver(m, callee, value, &call);
    return result;
}

const Value *py_partial(Machine *m, const Value *callee, Call first)
{
    const Value *partial = py_wrap(m, CELL_PARTIAL, callee);
    ((Cell *)partial->alts[0].pointer)->partial = arena_copy(m->arena, &first, sizeof first);
    return partial;
}

static const Value *call_partial(Machine *m, const Cell *cell, const Call *call)
{
    Call whole = {call->site, call->node, .more = call->more};
    whole.more_keywords = value_join(m->arena, cell->partial->more_keywords, call->more_keywords);
    const Call *parts[] = {cell->partial, call};
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        const Arguments *args = &parts[part]->args;
        budget_spend(m->budget, (args->positional.count + args->keywords.count) / 8);
        for (size_t i = 0; i < args->positional.count; i++)
            PUSH(m->arena, &whole.args.positional, args->positional.items[i]);
        if (part == 0 && cell->partial->more)
            PUSH(m->arena, &whole.args.positional, cell->partial->more);
        for (size_t i = 0; i < args->keywords.count; i++)
            if (part > 0 || !py_keyword(call, args->keywords.items[i].name))
                PUSH(m->arena, &whole.args.keywords, args->keywords.items[i]);
    }
    return py_call(m, cell->target, &whole);
}

static const Value *call_cell(Machine *m, const Value *one, const Call *call)
{
    Cell *cell = one->alts[0].pointer;
    const Value *result = NULL;
    switch (cell->kind) {
    case CELL_FUNCTION:
        return py_call_function(m, cell, call);
    case CELL_CLASS:
        return py_instantiate(m, cell, call);
    case CELL_PARTIAL:
        return call_partial(m, cell, call);
    case CELL_METHOD:
        return py_call_method(m, cell->target, cell->name, call);
    case CELL_STATIC_METHOD:
    case CELL_CLASS_METHOD:
        return py_call(m, cell->target, call);
    case CELL_ESCAPE:
        return py_unresolved(m, call->site, STR("reflection"), one->taint);
    case CELL_INSTANCE:
        result = py_call_special(m, one, STR("__call__"), call);
        break;
    case CELL_SCOPE:
    case CELL_MODULE:
    case CELL_CONTAINER:
    case CELL_PROPERTY:
    case CELL_SUPER:
    case CELL_VIEW:
    case CELL_UNKNOWN_MODULE:
        break;
    }
    return result ? result : py_call_unknown(m, call);
}

static const Value *call_one(Machine *m, const Value *one, const void *context)
{
    const Call *call = context;
    Alt alt = one->alts[0];
    if (alt.kind == ALT_PRIVATE)
        return call_cell(m, one, call);
    if (alt.kind == ALT_NAME)
        return py_call_library(m, alt.text, call);
    if (alt.kind == ALT_TEXT && py_is_hole(one) && alt.text.ptr[0] == HOLE_LOST)
        return py_unresolved(m, call->site, call->name, one->taint);
    if (one == m->input && call->name.len) /* a name that an earlier cell may have bound */
        py_record_call(m, call->name, call->site, call->args.positional);
    const Value *result = py_call_special(m, one, STR("__call__"), call);
    return result ? result : value_tainted(m->arena, py_call_unknown(m, call), one->taint);
}

const Value *py_call(Machine *m, const Value *callee, const Call *call)
{
    if (callee == m->nothing)
        return callee;
    budget_enter(m->budget);
    const Value *result = py_each(m, py_without_none(m, callee), call_one, call);
    budget_leave(m->budget);
    return result;
}

static const Value *instance_method(Machine *m, const Value *one, const Call *call)
{
    const Cell *instance = one->alts[0].pointer;
    const Value *base = py_get(m, instance, STR(""));
    if (py_get(m, instance, call->name) || py_class_member(m, instance->parent, NULL, call->name) ||
        py_class_member(m, instance->parent, NULL, STR("__getattr__")))
        return py_call(m, py_attribute(m, call->site, one, call->name), call);
    if (str_is(call->name, "_replace") && instance->parent)
        return py_replaced(m, call);
    const Value *result = py_call_method(m, base ? base : m->input, call->name, call);
    return value_tainted(m->arena, result, one->taint);
}

static const Value *cell_method(Machine *m, const Value *one, const Call *call)
{
    const Cell *cell = one->alts[0].pointer;
    const Value *result = NULL;
    if (cell->kind == CELL_INSTANCE)
        return instance_method(m, one, call);
    if (cell->kind == CELL_SUPER)
        return py_call_super(m, cell, call->name, call);
    if (cell->kind == CELL_PROPERTY)
        return py_extend_property(m, cell, call);
    if (cell->kind != CELL_CONTAINER && cell->kind != CELL_VIEW)
        return py_call(m, py_attribute(m, call->site, one, call->name), call);
    result = py_container_method(m, call);
    return result ? result
                  : py_call_foreign_method(m, py_blur(m, call->site, one), call->name, call);
}

static const Value *method_of_one(Machine *m, const Value *one, const void *context)
{
    Call call = *(const Call *)context;
    call.args.self = one;
    Alt alt = one->alts[0];
    if (!text_is_known(call.name))
        return py_call(m, py_attribute(m, call.site, one, call.name), context);
    const Value *result = py_reflective_method(m, one, &call);
    if (!result && str_is(call.name, "get") && alt.kind != ALT_NAME)
        result = py_environment_entry(m, py_contents(m, call.site, one), &call);
    if (result)
        return result;
    if (alt.kind == ALT_PRIVATE)
        return cell_method(m, one, &call);
    if (alt.kind == ALT_NAME)
        return py_call(m, py_attribute(m, call.site, one, call.name), context);
    if (alt.kind == ALT_LIST || alt.kind == ALT_DICT)
        result = py_container_method(m, &call);
    Intrinsic *intrinsic = alt.kind == ALT_TEXT ? py_text_method(call.name) : NULL;
    result = intrinsic ? intrinsic(m, &call) : result;
    return result ? result : py_call_foreign_method(m, one, call.name, &call);
}

const Value *py_call_method(Machine *m, const Value *receiver, Str name, const Call *call)
{
    if (receiver == m->nothing)
        return receiver;
    Call named = *call;
    named.name = name;
    named.args.self = NULL;
    budget_enter(m->budget);
    const Value *result = py_each(m, py_without_none(m, receiver), method_of_one, &named);
    budget_leave(m->budget);
    return result;
}

const Value *py_call_special(Machine *m, const Value *one, Str name, const Call *call)
{
    const Cell *instance = py_as_cell(one, CELL_INSTANCE);
    if (instance) {
        const Value *member = py_class_member(m, instance->parent, NULL, name);
        if (member)
            return py_call(m, py_bind_member(m, call->site, member, one), call);
        one = py_get(m, instance, STR(""));
        /* The base's own `__enter__` would give the base, and lose the subclass's methods. */
        if (!one || one->count > 1 || str_among(name, "__enter__ __aenter__"))
            return NULL;
    }
    if (one->alts[0].kind != ALT_NAME && one->alts[0].kind != ALT_OBJECT)
        return NULL;
    Str model = py_modelled(m, MODEL_CALL, one, name);
    return model.len ? py_apply_model(m, model, one->alts[0].kind == ALT_OBJECT ? one : NULL, call)
                     : NULL;
}
