/* Calls that leave the code under analysis: to a model if there is one, else into the unknown. */
#include "lang/python/interpret.h"

void py_record_call(Machine *m, Str name, Site site, Values positional)
{
    Effect *effect = emit(m->analysis, m->process, site, EFFECT_CALL);
    effect->name = effect->via = name;
    effect->args = positional.items;
    effect->arg_count = positional.count;
}

static Taint taint_of_call(Machine *m, const Call *call)
{
    const Value *extras[] = {call->args.self, call->more, call->more_keywords};
    Taint taint = {0};
    for (size_t i = 0; i < call->args.positional.count; i++)
        taint = taint_join(taint, py_taint_within(m, call->site, call->args.positional.items[i]));
    for (size_t i = 0; i < call->args.keywords.count; i++)
        taint =
            taint_join(taint, py_taint_within(m, call->site, call->args.keywords.items[i].value));
    for (size_t i = 0; i < COUNT_OF(extras); i++)
        if (extras[i])
            taint = taint_join(taint, py_taint_within(m, call->site, extras[i]));
    return taint;
}

const Value *py_result_of(Machine *m, const Call *call)
{
    return value_tainted(m->arena, m->unknown, taint_of_call(m, call));
}

bool py_is_own_callable(const Value *value)
{
    for (size_t i = 0; i < value->count; i++) {
        const Cell *cell = value->alts[i].kind == ALT_PRIVATE ? value->alts[i].pointer : NULL;
        if (cell && (cell->kind == CELL_FUNCTION || cell->kind == CELL_PARTIAL))
            return true;
    }
    return false;
}

static bool is_modelled_callable(Machine *m, const Value *value)
{
    Alt alt = value->alts[0];
    return alt.kind == ALT_NAME && policy_model(m->analysis->policy, MODEL_CALL, alt.text);
}

/* The library may call it now or later, or never. */
static const Value *call_back(Machine *m, const Value *callee, const Call *call)
{
    State before = py_save(m);
    m->analysis->uncertain++;
    const Value *result = py_call(m, callee, call);
    m->analysis->uncertain--;
    py_resume(m, before);
    if (py_is_own_callable(callee) && !m->ending && !m->rehearsing)
        PUSH(m->arena, &m->postponed, (Postponed){callee, *call, m->process->cwd, m->writes});
    return result;
}

/* A callable that is followed by more arguments is taken to be called with them, as in
 * `retry(shutil.rmtree, path)`. A named function on its own is left for py_finish(). */
const Value *py_call_unknown(Machine *m, const Call *call)
{
    const Value *result = py_result_of(m, call);
    const Arguments *args = &call->args;
    for (size_t i = 0; i < args->positional.count + args->keywords.count; i++) {
        bool is_positional = i < args->positional.count;
        const Value *callee = is_positional
                                  ? args->positional.items[i]
                                  : args->keywords.items[i - args->positional.count].value;
        const Cell *function = py_as_cell(callee, CELL_FUNCTION);
        bool has_arguments = i + 1 < args->positional.count;
        bool is_named = function && function->function.node->text.len;
        if (py_is_own_callable(callee) ? is_named && !has_arguments
                                       : !has_arguments || !is_modelled_callable(m, callee))
            continue;
        Call back = {call->site, .more = value_tainted(m->arena, m->input, result->taint)};
        if (has_arguments)
            back = py_call_after(&(Call){call->site, .args.positional = args->positional}, i + 1);
        const Value *returned = call_back(m, callee, &back);
        result = value_tainted(m->arena, result, py_taint_within(m, call->site, returned));
        if (has_arguments)
            break;
    }
    return result;
}

static const Value *invoke(void *context, Site site, const Value *callee, const Arguments *given)
{
    Machine *m = context;
    Call call = {site};
    for (size_t i = 0; i < given->positional.count; i++)
        PUSH(m->arena, &call.args.positional, py_thaw(m, given->positional.items[i]));
    for (size_t i = 0; i < given->keywords.count; i++) {
        Keyword keyword = given->keywords.items[i];
        PUSH(m->arena, &call.args.keywords, (Keyword){keyword.name, py_thaw(m, keyword.value)});
    }
    return py_freeze(m, site, call_back(m, callee, &call));
}

/* `exec(code, names)` sees the entries of `names` as variables, and adds its own to them. */
static const Value *evaluate(void *context, Site site, const Script *script)
{
    Machine *m = context;
    const Call *call = m->library_call;
    Cell *scope = m->frame->scope, *shared = NULL;
    for (size_t i = 1; i < call->args.positional.count; i++) {
        Cell *names = py_as_cell(call->args.positional.items[i], CELL_CONTAINER);
        if (!names)
            continue;
        scope = shared ? scope : py_scope(m, scope);
        shared = names;
        Entries entries = {0};
        py_add_entries(m, site, &entries, names->value);
        for (size_t k = 0; k < entries.keys.count; k++) {
            Str name;
            if (value_known_text(entries.keys.items[k], &name) && name.len)
                py_set(m, scope, name, entries.items.items[k]);
        }
    }
    const Value *result =
        py_run_script(m, script, scope, (Unit){.package = m->frame->unit->package});
    if (shared) {
        Entries entries = {0};
        py_add_entries(m, site, &entries, py_wrap(m, CELL_VIEW, scope->value));
        py_update(m, shared, &entries);
    }
    return py_freeze(m, site, result);
}

static Arguments frozen_arguments(Machine *m, const Value *self, const Call *call)
{
    Arguments args = {self ? py_freeze(m, call->site, self) : NULL};
    for (size_t i = 0; i < call->args.positional.count; i++)
        PUSH(m->arena, &args.positional, py_freeze(m, call->site, call->args.positional.items[i]));
    if (call->more)
        PUSH(m->arena, &args.positional, py_freeze(m, call->site, call->more));
    for (size_t i = 0; i < call->args.keywords.count; i++) {
        Keyword keyword = call->args.keywords.items[i];
        PUSH(m->arena, &args.keywords,
             (Keyword){keyword.name, py_freeze(m, call->site, keyword.value)});
    }
    return args;
}

static const Value *apply_frozen(Machine *m, Str name, const Arguments *args, const Call *call)
{
    const Effects *effects = &m->analysis->effects;
    const Call *outer = m->library_call;
    size_t first = effects->count;
    m->library_call = call;
    const Value *result =
        call_apply(m->analysis, m->process, call->site, name, args, &(Caller){invoke, evaluate, m});
    m->library_call = outer;
    m->work += 4;
    m->effects += effects->count > first;
    budget_spend(m->budget, (effects->count - first) / 16);
    for (size_t i = first; i < effects->count; i++)
        m->deletes += effects->items[i]->kind == EFFECT_DELETE;
    if (m->trying)
        m->tried_cwd = value_join(m->arena, m->tried_cwd, m->process->cwd);
    return py_thaw(m, result);
}

const Value *py_apply_model(Machine *m, Str name, const Value *self, const Call *call)
{
    Arguments args = frozen_arguments(m, self, call);
    return apply_frozen(m, name, &args, call);
}

static const Value *record_and_apply(Machine *m, Str name, Str model, const Value *self,
                                     const Call *call)
{
    Arguments args = frozen_arguments(m, self, call);
    py_record_call(m, name, call->site, args.positional);
    return model.len ? apply_frozen(m, model, &args, call) : py_call_unknown(m, call);
}

Intrinsic *py_find_intrinsic(const NamedIntrinsic *table, size_t count, Str name)
{
    for (size_t i = 0; i < count; i++)
        if (str_equal(table[i].name, name))
            return table[i].apply;
    return NULL;
}

static const Value *apply_intrinsic(Machine *m, const Call *call)
{
    Intrinsic *(*const finders[])(Str) = {py_scalar_builtin,     py_iterable_builtin,
                                          py_reflection_builtin, py_class_builtin,
                                          py_options_builtin,    py_regex_builtin};
    Intrinsic *intrinsic = NULL;
    for (size_t i = 0; !intrinsic && i < COUNT_OF(finders); i++)
        intrinsic = finders[i](call->name);
    const Value *result = intrinsic ? intrinsic(m, call) : NULL;
    if (result)
        py_record_call(m, call->name, call->site, call->args.positional);
    return result;
}

/* `str.strip(text)` and `Path.unlink(path)` are methods of their first argument. */
static bool is_unbound_method(Str owner, const Call *call)
{
    if (call->args.positional.count == 0)
        return false;
    Alt first = call->args.positional.items[0]->alts[0];
    return first.kind == ALT_OBJECT
               ? str_equal(first.object->type, owner)
               : str_take(&owner, STR("builtins.")) && str_among(owner, "str bytes list dict set");
}

const Value *py_call_library(Machine *m, Str name, const Call *given)
{
    Call call = *given;
    call.name = name;
    call.args.self = NULL;
    const Value *result = apply_intrinsic(m, &call);
    if (result)
        return result;

    size_t dot = str_find_last_byte(name, '.');
    Str owner = str_slice(name, 0, dot), last = str_skip(name, dot + 1);
    if (dot != NOT_FOUND && is_unbound_method(owner, &call)) {
        Call rest = py_call_after(&call, 1);
        return py_call_method(m, call.args.positional.items[0], last, &rest);
    }
    if (policy_model(m->analysis->policy, MODEL_CALL, name))
        return record_and_apply(m, name, name, NULL, &call);
    /* What was imported may be an object, as in `from app import db; db.drop_all()`. */
    bool may_be_method = dot != NOT_FOUND && text_has(owner, '.');
    Str model = may_be_method ? py_modelled(m, MODEL_CALL, m->unknown, last) : (Str){0};
    return record_and_apply(m, name, model, model.len ? m->unknown : NULL, &call);
}

const Value *py_as_path(Machine *m, ModelKind kind, const Value *one, Str name)
{
    if (one->alts[0].kind != ALT_TEXT || text_is_unknown(one->alts[0].text))
        return NULL;
    const Value *path = value_object(m->arena, STR("pathlib.Path"),
                                     table_set(m->arena, NULL, STR("text"), one), one->taint);
    return py_modelled(m, kind, path, name).len ? path : NULL;
}

/* The methods of text, and of any mapping, on something that we know little about. */
static const Value *generic_method(Machine *m, const Value *one, const Call *call)
{
    const Value *text = one->alts[0].kind == ALT_OBJECT
                            ? table_get(one->alts[0].object->attributes, STR("text"))
                            : NULL;
    if (text && py_text_method(call->name))
        return py_call_method(m, value_as_text(m->arena, one), call->name, call);
    if (call->args.positional.count &&
        str_among(call->name, "enter_context enter_async_context enterContext"))
        return py_enter(m, call->site, call->args.positional.items[0]);
    if (py_is_hole(one) && str_is(call->name, "copy"))
        return one;
    return NULL;
}

const Value *py_call_foreign_method(Machine *m, const Value *one, Str name, const Call *given)
{
    const Value *path = py_as_path(m, MODEL_CALL, one, name);
    one = path ? path : one;
    Call call = *given;
    call.args.self = one;
    Alt alt = one->alts[0];
    Str owner = alt.kind == ALT_OBJECT ? alt.object->type : STR("*");
    Str qualified = py_qualify(m, owner, name);
    Str model = py_modelled(m, MODEL_CALL, one, name);
    const Value *result = NULL;
    if (alt.kind == ALT_OBJECT && !model.len) {
        const Value *held = table_get(alt.object->attributes, name);
        if (held && (held->alts[0].kind == ALT_PRIVATE || held->alts[0].kind == ALT_NAME))
            return py_call(m, held, given);
        call.name = qualified;
        result = apply_intrinsic(m, &call);
        model = py_modelled(m, MODEL_CALL, m->unknown, name);
    }
    call.name = name;
    result = result || model.len ? result : generic_method(m, one, &call);
    if (result)
        return result;
    result = record_and_apply(m, qualified, model, one, &call);
    const Value *fallback = str_is(name, "get") ? py_argument(&call, 1, "default") : NULL;
    return py_is_hole(one) && fallback ? value_join(m->arena, result, fallback) : result;
}
