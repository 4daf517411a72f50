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
    const Value *extras[] = {call->args.self, call->more, call->more_keywords};
    Taint taint = {0};
    for (size_t i = 0; i < call->args.positional.count; i++)
        taint = taint_join(taint, ev_taint_within(m, call->args.positional.items[i]));
    for (size_t i = 0; i < call->args.keywords.count; i++)
        taint = taint_join(taint, ev_taint_within(m, call->args.keywords.items[i].value));
    for (size_t i = 0; i < COUNT_OF(extras); i++)
        if (extras[i])
            taint = taint_join(taint, ev_taint_within(m, extras[i]));
    return taint;
}

const Value *ev_result_of(Machine *m, const Call *call)
{
    return value_tainted(m->arena, m->unknown, taint_derived(ev_taint_of_call(m, call)));
}

bool ev_may_be_callable(const Value *value)
{
    FOR_ALTS (alt, value) {
        const Cell *cell = alt->kind == ALT_PRIVATE ? alt->pointer : NULL;
        if (cell ? cell->kind != CELL_CONTAINER && cell->kind != CELL_INSTANCE &&
                       cell->kind != CELL_SUPER && cell->kind != CELL_VIEW
                 : alt->kind == ALT_NAME)
            return true;
    }
    return false;
}

bool ev_is_own_callable(const Value *value)
{
    FOR_ALTS (alt, value) {
        const Cell *cell = alt->kind == ALT_PRIVATE ? alt->pointer : NULL;
        if (cell && (cell->kind == CELL_FUNCTION || cell->kind == CELL_PARTIAL))
            return true;
    }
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
        Cell *cell = alt->kind == ALT_PRIVATE ? alt->pointer : NULL;
        if (cell && cell->kind == CELL_FUNCTION) {
            Definition *definition = cell->function.node->note;
            definition->is_spared |= ev_is_muted(m);
            definition->is_handed_out |= !ev_is_muted(m);
        } else if (cell && cell->kind != CELL_CLASS && !ev_is_muted(m)) {
            cell->is_exposed = true;
        }
    }
}

/* A callable that is followed by more arguments is taken to be called with them, as in
 * `retry(shutil.rmtree, path)`. A named function on its own is left for ev_finish(). */
const Value *ev_call_unknown(Machine *m, const Call *call)
{
    const Value *result = ev_result_of(m, call);
    const Arguments *args = &call->args;
    for (size_t i = 0; i < args->positional.count + args->keywords.count; i++) {
        bool is_positional = i < args->positional.count;
        const Value *callee = is_positional
                                  ? args->positional.items[i]
                                  : args->keywords.items[i - args->positional.count].value;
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

static const Value *invoke(void *context, Site site, const Value *callee, const Arguments *given)
{
    (void)site;
    Machine *m = context;
    Call call = {0};
    for (size_t i = 0; i < given->positional.count; i++)
        PUSH(m->arena, &call.args.positional, ev_thaw(m, given->positional.items[i]));
    for (size_t i = 0; i < given->keywords.count; i++) {
        Keyword keyword = given->keywords.items[i];
        PUSH(m->arena, &call.args.keywords, (Keyword){keyword.name, ev_thaw(m, keyword.value)});
    }
    return ev_freeze(m, ev_call_back(m, callee, &call));
}

/* `exec(code, names)` sees the entries of `names` as variables, and adds its own to them. */
static const Value *evaluate(void *context, Site site, const Script *script)
{
    (void)site;
    Machine *m = context;
    const Call *call = m->library_call;
    Cell *scope = m->frame->scope, *shared = NULL;
    for (size_t i = 1; i < call->args.positional.count; i++) {
        Cell *names = ev_as_cell(call->args.positional.items[i], CELL_CONTAINER);
        if (!names)
            continue;
        scope = shared ? scope : ev_scope(m, scope);
        shared = names;
        Entries entries = {0};
        ev_add_entries(m, &entries, names->value);
        for (size_t k = 0; k < entries.keys.count; k++) {
            Str name;
            if (value_known_text(entries.keys.items[k], &name) && name.len)
                ev_set(m, scope, name, entries.items.items[k]);
        }
    }
    const Value *result = ev_run_script(m, (Unit){script->source, script->taint}, scope);
    if (shared) {
        Entries entries = {0};
        ev_add_entries(m, &entries, ev_wrap(m, CELL_VIEW, scope->value));
        ev_set_entries(m, shared->value, entries);
    }
    return ev_freeze(m, result);
}

static Arguments frozen_arguments(Machine *m, const Value *self, const Call *call)
{
    Arguments args = {self ? ev_freeze(m, self) : NULL};
    for (size_t i = 0; i < call->args.positional.count; i++)
        PUSH(m->arena, &args.positional, ev_freeze(m, call->args.positional.items[i]));
    if (call->more)
        PUSH(m->arena, &args.positional, ev_freeze(m, call->more));
    for (size_t i = 0; i < call->args.keywords.count; i++) {
        Keyword keyword = call->args.keywords.items[i];
        PUSH(m->arena, &args.keywords, (Keyword){keyword.name, ev_freeze(m, keyword.value)});
    }
    return args;
}

const Value *ev_from_model(Machine *m, Str name, const Value *result, const Arguments *args)
{
    bool is_sure = result && !args->keywords.count && !(args->self && args->self->taint.kinds);
    for (size_t i = 0; is_sure && i < args->positional.count; i++)
        is_sure = !args->positional.items[i]->taint.kinds;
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
        return NULL;
    const Value *path =
        value_tainted(m->arena, ev_object(m, m->path_type, STR("text"), one), one->taint);
    return ev_modelled(m, kind, path, name).len ? path : NULL;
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
    Call frozen = {.args = frozen_arguments(m, self, &call)};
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
    const Value *path = ev_as_path(m, MODEL_CALL, call->args.self, name);
    const Value *one = path ? path : call->args.self;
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
        const Value *held = table_get(object->attributes, name);
        if (held && (value_may_be(held, ALT_PRIVATE) || value_may_be(held, ALT_NAME)))
            return ev_call(m, held, call);
        model = ev_modelled(m, MODEL_CALL, m->unknown, name);
        /* An object that reads as text has the methods of text. */
        Str of_text = ev_qualify(m, m->types[ALT_TEXT], name);
        if (!model.len && table_get(object->attributes, STR("text")) &&
            policy_model(m->analysis->policy, MODEL_CALL, of_text))
            return ev_call_method(m, value_as_text(m->arena, one), name, call);
    }
    return apply(m, model, qualified, one, call);
}
