/* Calls that leave the code under analysis: to a model if there is one, else into the unknown. */
#include "eval/eval.h"
#include "policy/models/tables.h"

void ev_record_call(Machine *m, Str name, const Call *call)
{
    m->last_call = name;
    if (ev_is_muted(m))
        return;
    Effect *effect = emit(m->analysis, m->process, m->site, EFFECT_CALL);
    effect->name = effect->via = name;
    effect->args = call->args.positional.items;
    effect->arg_count = call->args.positional.count;
    effect->keywords = call->args.keywords.items;
    effect->keyword_count = call->args.keywords.count;
}

Taint ev_taint_of_call(Machine *m, const Call *call)
{
    const Value *extras[] = {call->args.self, call->more, call->more_keywords}, *argument;
    Taint taint = {0};
    for (size_t i = 0; (argument = ev_nth_argument(call, i)); i++)
        taint = taint_join(taint, ev_taint_within(m, argument));
    for (size_t i = 0; i < COUNT_OF(extras); i++)
        taint = extras[i] ? taint_join(taint, ev_taint_within(m, extras[i])) : taint;
    return taint;
}

const Value *ev_result_of(Machine *m, const Call *call)
{
    return value_tainted(m->arena, m->unknown, taint_derived(ev_taint_of_call(m, call)));
}

bool ev_may_be_callable(const Value *value)
{
    FOR_ALTS (alt, value)
        if (alt->kind == ALT_NAME || ev_cell_in(alt, ~(CELLS_OF_DATA | CELL_SUPER | CELL_VIEW)))
            return true;
    return false;
}

bool ev_is_own_callable(const Value *value)
{
    FOR_ALTS (alt, value)
        if (ev_cell_in(alt, CELLS_OF_CODE))
            return true;
    return false;
}

/* Whether it says more than which native to try. */
static bool has_body(const Model *model)
{
    return model && (!model->native.len || model->effects || model->result || model->name.len);
}

static bool is_modelled_callable(Alt alt, const void *policy)
{
    return alt.kind == ALT_NAME && has_body(policy_model(policy, MODEL_CALL, alt.text));
}

const Value *ev_call_back(Machine *m, const Value *callee, const Call *call)
{
    RunState before = ev_save(m);
    m->analysis->uncertain++;
    const Value *result = ev_call(m, callee, call);
    m->analysis->uncertain--;
    m->reach = before.reach < m->reach || m->reach > REACH_RULED_OUT ? before.reach : m->reach;
    ev_resume(m, before);
    if (ev_is_own_callable(callee) && !m->ending && ev_is_real(m))
        ev_postpone(m, callee, call, false);
    return result;
}

void ev_spare(Machine *m, const Value *callee)
{
    if (!ev_is_own_callable(callee))
        return;
    RunState before = ev_save(m);
    m->reach = REACH_RULED_OUT;
    ev_call(m, callee, &(Call){.more = m->input});
    ev_restore(m, before);
}

/* A library may change what it is given, and call it. */
static void hand_out(Machine *m, const Value *value)
{
    FOR_ALTS (alt, value) {
        Cell *cell = ev_cell_in(alt, ~CELL_CLASS);
        if (cell && cell->kind == CELL_FUNCTION) {
            cell->function.definition->is_spared |= ev_is_muted(m);
            cell->function.definition->is_handed_out |= !ev_is_muted(m);
        } else if (cell) {
            cell->is_exposed |= !ev_is_muted(m);
        }
    }
}

/* A callable that is followed by more arguments is taken to be called with them, as in
 * `retry(shutil.rmtree, path)`. A named function on its own is left for ev_finish(). */
const Value *ev_call_unknown(Machine *m, const Call *call)
{
    const Value *result = ev_result_of(m, call), *callee;
    const Arguments *args = &call->args;
    for (size_t i = 0; (callee = ev_nth_argument(call, i)); i++) {
        hand_out(m, callee);
        const Cell *function = ev_as_cell(callee, CELL_FUNCTION);
        bool has_arguments = i + 1 < args->positional.count;
        bool is_named = function && function->function.node->text.len;
        if (ev_is_own_callable(callee)
                ? is_named && !has_arguments
                : !has_arguments || !value_any(callee, is_modelled_callable, m->analysis->policy))
            continue;
        Call back = {.more = value_tainted(m->arena, m->input, result->taint)};
        if (has_arguments)
            back = ev_call_after(&(Call){.args.positional = args->positional}, i + 1);
        const Value *returned = ev_call_back(m, callee, &back);
        result = value_tainted(m->arena, result, ev_taint_within(m, returned));
        if (has_arguments)
            break;
    }
    return result;
}

/* Models see plain data, and the code sees cells. */
static Call converted(Machine *m, const Arguments *args, Conversion *convert)
{
    Call call = {0};
    for (size_t i = 0; i < args->positional.count; i++)
        PUSH(m->arena, &call.args.positional, convert(m, args->positional.items[i]));
    for (size_t i = 0; i < args->keywords.count; i++)
        ev_add_keyword(m, &call, args->keywords.items[i].name,
                       convert(m, args->keywords.items[i].value));
    return call;
}

static const Value *invoke(void *m, const Value *callee, const Arguments *given)
{
    Call call = converted(m, given, ev_thaw);
    return ev_freeze(m, ev_call_back(m, callee, &call));
}

/* `exec(code, names)` sees the entries of `names` as variables, and adds its own to them. */
static const Value *evaluate(void *context, const Script *script)
{
    Machine *m = context;
    Values given = m->library_call->args.positional;
    const Value *shared = NULL;
    Call names = {0};
    for (size_t i = 1; i < given.count; i++)
        if (ev_as_cell(given.items[i], CELL_CONTAINER))
            ev_spread_keywords(m, &names, shared = given.items[i]);
    Cell *scope = shared ? ev_scope(m, m->frame->scope) : m->frame->scope;
    ev_set_keywords(m, scope, &names);
    const Value *result = ev_run_script(m, (Unit){script->source, script->taint}, scope);
    if (shared)
        ev_native(m, STR("update"), shared, ev_members(m, scope));
    return ev_freeze(m, result);
}

const Value *ev_from_model(Machine *m, Str name, const Value *result, const Arguments *args)
{
    bool is_sure = result && !args->keywords.count && !(args->self && args->self->taint.kinds) &&
                   !values_taint(args->positional).kinds;
    return is_sure && !ev_is_hole(result) && ev_in_list(m, STR("exact-models"), name)
               ? result
               : ev_assumed(m, result);
}

static const Value *apply_frozen(Machine *m, Str name, const Arguments *args, const Call *call)
{
    if (ev_is_muted(m))
        return ev_call_unknown(m, call);
    const Effects *effects = &m->analysis->effects;
    const Call *outer = m->library_call;
    size_t first = effects->count;
    m->library_call = call;
    const Value *result =
        call_apply(m->analysis, m->process, m->site, name, args, &(Caller){invoke, evaluate, m});
    m->library_call = outer;
    m->work += 4;
    m->effects += effects->count > first;
    budget_spend(m->budget, (effects->count - first) / 16);
    for (size_t i = first; i < effects->count; i++)
        m->deletes += effects->items[i]->kind == EFFECT_DELETE;
    if (m->trying)
        m->tried_cwd = value_join(m->arena, m->tried_cwd, m->process->cwd);
    return ev_from_model(m, name, ev_thaw(m, result), args);
}

const Value *ev_as_path(Machine *m, ModelKind kind, const Value *one, Str name)
{
    if (!m->path_type.len || alt_of(one).kind != ALT_TEXT || text_is_unknown(alt_of(one).text))
        return one;
    const Value *path =
        value_tainted(m->arena, ev_object(m, m->path_type, STR("text"), one), one->taint);
    return ev_modelled(m, kind, path, name).len ? path : one;
}

/* `recorded` is the name under which rules see the call, or is empty. */
static const Value *apply(Machine *m, Str name, Str recorded, const Value *self, const Call *given)
{
    const Model *model = name.len ? policy_model(m->analysis->policy, MODEL_CALL, name) : NULL;
    Call call = *given;
    call.args.self = self;
    call.params = model ? model->params : (Str){0};
    call.name = ev_last_name(name);
    const Value *result =
        model && model->native.len ? ev_call_native(m, model->native, &call) : NULL;
    if (result && recorded.len)
        ev_record_call(m, recorded, &call);
    if (result || (!recorded.len && !has_body(model)))
        return result;
    if (has_body(model) && m->semantics->before_model)
        call = m->semantics->before_model(m, &call);
    Call frozen = converted(m, &call.args, ev_freeze);
    frozen.args.self = self ? ev_freeze(m, self) : NULL;
    if (call.more)
        PUSH(m->arena, &frozen.args.positional, ev_freeze(m, call.more));
    if (recorded.len)
        ev_record_call(m, recorded, &frozen);
    if (!has_body(model))
        return ev_call_unknown(m, &call);
    result = apply_frozen(m, name, &frozen.args, &call);
    if (m->semantics->after_model)
        m->semantics->after_model(m, name, given, result);
    return result;
}

const Value *ev_apply_model(Machine *m, Str name, const Value *self, const Call *call)
{
    return apply(m, name, (Str){0}, self, call);
}

const Value *ev_call_library(Machine *m, Str name, const Call *call)
{
    const Value *own = ev_skim_resolve(m, name);
    if (own)
        return ev_call(m, own, call);
    Str owner = ev_owner(name), last = ev_last_name(name);
    /* `Path.unlink(path)` is a method of its first argument. */
    const Value *first = call->args.positional.count ? call->args.positional.items[0] : NULL;
    FOR_ALTS (alt, first ? first : m->none) {
        if (alt->kind == ALT_OBJECT && str_equal(alt->object->type, owner)) {
            Call rest = ev_call_after(call, 1);
            return ev_call_method(m, first, last, &rest);
        }
    }
    /* What was imported may be an object, as in `from app import db; db.drop_all()`. */
    bool may_be_method =
        text_has(owner, '.') && !policy_model(m->analysis->policy, MODEL_CALL, name);
    Str model = may_be_method ? ev_modelled(m, MODEL_CALL, m->unknown, last) : name;
    return apply(m, model, name, may_be_method && model.len ? m->unknown : NULL, call);
}

const Value *ev_call_foreign_method(Machine *m, const Call *call)
{
    Str name = call->name;
    const Value *one = ev_as_path(m, MODEL_CALL, call->args.self, name);
    const Object *object = value_is(one, ALT_OBJECT) ? alt_of(one).object : NULL;
    Str qualified = ev_qualify(m, object ? object->type : m->any_type, name);
    const Value *patch = object ? ev_patch(m, qualified) : NULL;
    if (patch) {
        Call rest = {.args = {NULL, call->args.positional, call->args.keywords}, call->more};
        Call unbound = ev_call_joined(m, ev_args_on(m, one, NULL), &rest);
        const Value *own = value_drop_kind(m->arena, patch, ALT_NAME);
        const Value *result = own ? ev_call(m, own, &unbound) : NULL;
        if (own == patch)
            return result;
    }
    Str model = ev_modelled(m, MODEL_CALL, one, name);
    if (object && !model.len) {
        const Value *held = ev_part(one, name);
        if (held && (value_may_be(held, ALT_PRIVATE) || value_may_be(held, ALT_NAME)))
            return ev_call(m, held, call);
        model = ev_modelled(m, MODEL_CALL, m->unknown, name);
        /* An object that reads as text has the methods of text. */
        Str of_text = ev_qualify(m, m->types[ALT_TEXT], name);
        if (!model.len && ev_part(one, STR("text")) &&
            policy_model(m->analysis->policy, MODEL_CALL, of_text))
            return ev_call_method(m, value_as_text(m->arena, one), name, call);
    }
    return apply(m, model, qualified, one, call);
}
