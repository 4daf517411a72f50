/* Finding a native by the name that a model gives. */
#include "eval/eval.h"
#include "policy/models/tables.h"

static const NamedNative *find_in(const NamedNative *const *tables, Str name)
{
    for (; tables && *tables; tables++)
        for (const NamedNative *native = *tables; native->apply; native++)
            if (native->name.len == name.len && native->name.ptr[0] == name.ptr[0] &&
                str_equal(native->name, name))
                return native;
    return NULL;
}

typedef struct {
    const NamedNative *native;
    Call call;
} MethodCall;

static const Value *apply_to(Machine *m, const Value *one, const MethodCall *method)
{
    unsigned flags = method->native->flags;
    bool fits =
        (flags & NATIVE_OF_TEXT && value_is(one, ALT_TEXT)) ||
        (flags & NATIVE_OF_LIST && ev_holds(m, one, ALT_LIST)) ||
        (flags & NATIVE_OF_DICT && (ev_holds(m, one, ALT_DICT) || ev_as_cell(one, CELL_VIEW)));
    Call call = method->call;
    call.args.self = one;
    return fits ? method->native->apply(m, &call) : NULL;
}

static const Value *apply_to_each(Machine *m, const Value *one, const void *context)
{
    const MethodCall *method = context;
    const Value *result = apply_to(m, one, method);
    return result ? result
                  : value_tainted(m->arena, ev_blur(m, one), ev_result_of(m, &method->call)->taint);
}

static bool is_for_any_receiver(Machine *m, Str method, Str native)
{
    const Model *model =
        policy_model(m->analysis->policy, MODEL_CALL, ev_qualify(m, STR("*"), method));
    return model && str_equal(model->native, native);
}

const Value *ev_call_native(Machine *m, Str name, const Call *call)
{
    static const NamedNative *const shared[] = {ev_scalar_natives,   ev_text_natives,
                                                ev_list_natives,     ev_dict_natives,
                                                ev_iterable_natives, ev_guard_natives,
                                                ev_function_natives, ev_json_natives,
                                                ev_regex_natives,    NULL};
    const NamedNative *native = find_in(shared, name);
    native = native ? native : find_in(m->semantics->natives, name);
    /* A model for any receiver serves every language, and its native may be another's. */
    if (!native && is_for_any_receiver(m, call->name, name))
        return NULL;
    if (!native) {
        emit_gap(
            m->analysis, m->process, m->site, "language",
            str_format(m->arena, "a model names '%.*s', which is not a native", STR_ARG(name)));
        return NULL;
    }
    MethodCall method = {native, *call};
    method.call.name = name;
    const Value *self = call->args.self, *result = NULL;
    if (!(native->flags & (NATIVE_OF_TEXT | NATIVE_OF_LIST | NATIVE_OF_DICT))) {
        result = native->apply(m, &method.call);
    } else if (self || (self = ev_argument(call, 0, NULL))) {
        method.call = ev_call_after(&method.call, !call->args.self);
        self = ev_without_none(m, self);
        result = self->count == 1 ? apply_to(m, self, &method)
                                  : ev_each(m, self, apply_to_each, &method);
    }
    return native->flags & NATIVE_IS_EXACT ? result : ev_assumed(m, result);
}
