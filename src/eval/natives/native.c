/* Finding a native by the name that a model gives. Most are in C; the rest are defined from those,
 * in the language of the code that calls them, and are parsed when first used. */
#include "eval/eval.h"
#include "policy/models/tables.h"

static const NamedNative *find_in(const NamedNative *const *tables, Str name)
{
    for (; *tables; tables++)
        for (const NamedNative *native = *tables; native->apply; native++)
            if (native->name.len == name.len && native->name.ptr[0] == name.ptr[0] &&
                str_equal(native->name, name))
                return native;
    return NULL;
}

static Str in_language(Machine *m, Str name)
{
    Str language = str_of(language_name(language_family(m->script->language)));
    return str_concat(m->arena, str_concat(m->arena, language, STR(":")), name);
}

Str ev_role(Machine *m, const char *role)
{
    const Model *alias =
        policy_model(m->analysis->policy, MODEL_ALIAS, in_language(m, str_of(role)));
    return alias ? alias->name : (Str){0};
}

/* NULL if there is no such definition, or it is not that of a function. */
static Cell *defined_native(Machine *m, Str name)
{
    const Model *model = policy_model(m->analysis->policy, MODEL_NATIVE, in_language(m, name));
    if (model && !table_get(m->defined, name)) {
        Source source = {model->native, .parent = m->site};
        Unit unit = {arena_copy(m->arena, &source, sizeof source), .is_native = true};
        Cell *module = ev_cell(m, CELL_MODULE);
        const Value *last = ev_run_script(m, unit, module);
        const Items *bound = alt_of(ev_members(m, module)).items;
        m->defined = table_set(m->arena, m->defined, name, bound->count ? bound->items[0] : last);
    }
    return ev_as_cell(table_get(m->defined, name), CELL_FUNCTION);
}

static const Value *call_defined(Machine *m, Str name, const Call *call)
{
    Cell *function = defined_native(m, name);
    if (function) {
        Call whole = ev_call_joined(m, ev_args(m, call->args.self, NULL), call);
        return ev_assumed(m, ev_follow(m, function, ev_bind_arguments(m, function, &whole), NULL));
    }
    /* A model for any receiver serves every language, and its native may be another's. */
    const Model *any =
        policy_model(m->analysis->policy, MODEL_CALL, ev_qualify(m, STR("*"), call->name));
    if (!any || !str_equal(any->native, name))
        emit_gap(
            m->analysis, m->process, m->site, "language",
            str_format(m->arena, "a model names '%.*s', which is not a native", STR_ARG(name)));
    return NULL;
}

static const Value *apply_to(Machine *m, const Value *one, Call call)
{
    unsigned flags = call.native->flags;
    bool fits = (flags & NATIVE_OF_ANY) == NATIVE_OF_ANY ||
                (flags & NATIVE_OF_TEXT && ev_is_of_type(m, one, ALT_TEXT)) ||
                (flags & NATIVE_OF_LIST && ev_is_of_type(m, one, ALT_LIST)) ||
                (flags & NATIVE_OF_DICT && ev_is_of_type(m, one, ALT_DICT));
    call.args.self = one;
    return fits ? call.native->apply(m, &call) : NULL;
}

static const Value *apply_to_each(Machine *m, const Value *one, const void *call)
{
    const Value *result = apply_to(m, one, *(const Call *)call);
    return result ? result : value_tainted(m->arena, ev_blur(m, one), ev_result_of(m, call)->taint);
}

const Value *ev_call_native(Machine *m, Str name, const Call *given)
{
    static const NamedNative *const shared[] = {
        ev_scalar_natives, ev_text_natives,     ev_list_natives,
        ev_dict_natives,   ev_iterable_natives, ev_guard_natives,
        ev_json_natives,   ev_regex_natives,    NULL};
    const NamedNative *native = find_in(shared, name);
    native = native ? native : find_in(m->semantics->natives, name);
    if (!native)
        return call_defined(m, name, given);
    bool is_method = native->flags & NATIVE_OF_ANY;
    const Value *self = given->args.self;
    Call call = ev_call_after(given, is_method && !self);
    call.native = native;
    if (is_method && !self && (given->args.positional.count || given->more))
        self = ev_argument(given, 0);
    if ((is_method && !self) || (native->flags & NATIVE_NEEDS_ARGUMENT && !ev_argument(&call, 0)))
        return NULL;
    self = is_method ? ev_without_none(m, self) : NULL;
    const Value *result = !self              ? native->apply(m, &call)
                          : self->count == 1 ? apply_to(m, self, call)
                                             : ev_each(m, self, apply_to_each, &call);
    return native->flags & NATIVE_IS_EXACT ? result : ev_assumed(m, result);
}

const Value *ev_native(Machine *m, Str name, const Value *first, const Value *second)
{
    const Call *call = ev_args(m, first, second);
    const Value *result = ev_call_native(m, name, call);
    return result ? result : ev_result_of(m, call);
}
