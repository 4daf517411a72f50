/* Defining the code's own functions, and following calls into them. */
#include "lang/python/interpret.h"

static void survey(Machine *m, const PyNode *node, Definition *definition)
{
    if (!node || node->kind == PY_FUNCTION || node->kind == PY_CLASS)
        return;
    definition->is_generator |= node->kind == PY_YIELD;
    definition->sets_attributes |= node->kind == PY_ASSIGN && node->kids[0]->kind != PY_NAME;
    if (node->count == 0)
        return;
    budget_enter(m->budget);
    for (size_t i = 0; i < node->count; i++)
        survey(m, node->kids[i], definition);
    budget_leave(m->budget);
}

static void eval_annotation(Machine *m, PyNode *annotation)
{
    if (annotation && annotation->count && annotation->kind != PY_ATTRIBUTE)
        py_eval(m, annotation);
}

static void capture(Cell *scope)
{
    for (; scope && !scope->captured; scope = scope->parent)
        scope->captured = true;
}

const Value *py_define_function(Machine *m, PyNode *node)
{
    const PyNode *parameters = node->kids[0];
    Cell *function = py_cell(m, CELL_FUNCTION);
    function->name = node->text;
    function->parent = m->frame->scope;
    function->function.node = node;
    function->function.unit = m->frame->unit;
    function->function.defaults = NEW_ARRAY(m->arena, const Value *, parameters->count);
    for (size_t i = 0; i < parameters->count; i++) {
        PyNode *parameter = parameters->kids[i];
        if (parameter->kind != PY_PARAMETER)
            continue;
        function->function.defaults[i] = parameter->kids[0] ? py_eval(m, parameter->kids[0]) : NULL;
        eval_annotation(m, parameter->kids[1]);
    }
    eval_annotation(m, node->kids[2]);
    capture(function->parent);

    if (!node->note) {
        node->note = NEW(m->arena, Definition);
        survey(m, node->kids[1], node->note);
    }
    Definition *definition = node->note;
    Cell *owner = m->frame->scope;
    if (!definition->listed && !m->rehearsing) {
        definition->listed = true;
        bool is_method = owner->kind == CELL_CLASS && node->text.len;
        PUSH(m->arena, is_method ? &owner->class.lineage->methods : &m->closures, function);
    }
    return function->value;
}

const Value *py_decorate(Machine *m, Site site, const Value *decorator, const Value *value)
{
    Cell *function = py_as_cell(value, CELL_FUNCTION);
    Call call = py_call_of(m, site, value, NULL);
    const Value *decorated = py_call(m, decorator, &call);
    if (decorated->alts[0].kind != ALT_TEXT)
        return decorated;
    /* A library's decorator nearly always gives something that calls the function. */
    if (function)
        function->function.is_fixture = true;
    return value;
}

static bool names_parameter(const PyNode *parameters, Str name)
{
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->kids[i]->number == 0 && str_equal(parameters->kids[i]->text, name))
            return true;
    return false;
}

static const Value *other_keywords(Machine *m, const PyNode *parameters, const Call *call)
{
    Entries entries = {.rest = call->more_keywords};
    budget_spend(m->budget, call->args.keywords.count * parameters->count / 8);
    for (size_t i = 0; i < call->args.keywords.count; i++) {
        Keyword keyword = call->args.keywords.items[i];
        if (!names_parameter(parameters, keyword.name)) {
            PUSH(m->arena, &entries.keys, value_text(m->arena, keyword.name));
            PUSH(m->arena, &entries.items, keyword.value);
        }
    }
    return py_dict(m, &entries);
}

/* Where the caller may or may not pass a parameter, a default that says something stands. */
static const Value *unpassed(Machine *m, const Value *fallback, const Value *more)
{
    if (!fallback || !more)
        return fallback ? fallback : more ? more : m->input;
    bool is_vague = py_is_hole(more) && !more->taint.kinds;
    bool is_telling = fallback->alts[0].kind == ALT_TEXT && fallback->alts[0].text.len;
    return is_vague && (is_telling || fallback->alts[0].kind >= ALT_NAME)
               ? fallback
               : value_join(m->arena, fallback, more);
}

/* One value for each parameter. */
static Values bind_arguments(Machine *m, const Cell *function, const Call *call)
{
    const PyNode *parameters = function->function.node->kids[0];
    const Values *positional = &call->args.positional;
    Values values = {0};
    bool by_keyword = false;
    budget_spend(m->budget, parameters->count * (1 + call->args.keywords.count) / 8);
    for (size_t i = 0; i < parameters->count; i++) {
        const PyNode *parameter = parameters->kids[i];
        const Value *value = !by_keyword && i < positional->count
                                 ? positional->items[i]
                                 : py_keyword(call, parameter->text);
        if (parameter->number == 1) {
            Values rest = py_call_after(call, i).args.positional;
            value = value_list(m->arena, rest.items, rest.count, call->more);
            by_keyword = true;
        } else if (parameter->number == 2) {
            value = other_keywords(m, parameters, call);
        } else if (!value) {
            value =
                unpassed(m, function->function.defaults[i],
                         value_join(m->arena, by_keyword ? NULL : call->more, call->more_keywords));
        }
        PUSH(m->arena, &values, value);
    }
    return values;
}

static bool same_values(Machine *m, Values a, Values b)
{
    budget_spend(m->budget, a.count);
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (!value_equal(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

/* Whether following the call would only repeat one that is under way. */
static bool is_repeat(Machine *m, const Cell *function, Values arguments)
{
    unsigned active = 0;
    for (const Frame *frame = m->frame; frame; frame = frame->caller) {
        if (!frame->function || frame->function->function.node != function->function.node)
            continue;
        if (frame->function == function && same_values(m, frame->arguments, arguments)) {
            if (arguments.count == 0)
                py_check_breeding(m, frame->first_effect, true);
            return true;
        }
        /* One `def` makes many closures, as when a decorator is applied to several functions. */
        active += frame->function == function || function->function.node->text.len == 0;
    }
    return active >= (py_hurried(m) ? 1 : LIMIT_EVAL_RECURSION);
}

static bool has_callable(Values values)
{
    for (size_t i = 0; i < values.count; i++)
        if (values.items[i]->alts[0].kind == ALT_NAME || py_is_own_callable(values.items[i]))
            return true;
    return false;
}

static bool has_text(Values values)
{
    for (size_t i = 0; i < values.count; i++)
        if (py_is_telling(values.items[i]))
            return true;
    return false;
}

/* What a function that has so far only computed may give, without following it again. */
static const Value *summary(Machine *m, const Cell *function, Values arguments, const Call *call)
{
    const Definition *definition = function->function.node->note;
    if (!py_hurried(m) || !definition->result || definition->has_effects)
        return NULL;
    bool is_same = same_values(m, definition->arguments, arguments);
    if (is_same && definition->escapes == m->escapes && function->parent->kind != CELL_SCOPE)
        return definition->result;
    /* With other arguments, it may call or store what it has not before. */
    if (!is_same && (has_callable(arguments) || (definition->has_writes && has_text(arguments))))
        return NULL;
    bool is_cheap = definition->cost < LIMIT_EVAL_CHEAP_CALL || definition->has_writes;
    if ((is_cheap || function->parent->kind == CELL_SCOPE) && !py_exhausted(m))
        return NULL;
    const Value *result = py_result_of(m, call);
    if (!py_is_telling(definition->result))
        return result;
    result = value_join(m->arena, definition->result, result);
    for (size_t i = 0; i < arguments.count; i++)
        if (arguments.items[i]->alts[0].kind == ALT_TEXT)
            result = value_join(m->arena, result, arguments.items[i]);
    return result;
}

static void run_body(Machine *m, Frame *frame)
{
    PyNode *node = frame->function->function.node;
    const PyNode *parameters = node->kids[0];
    m->frame = frame;
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->kids[i]->kind == PY_PARAMETER && parameters->kids[i]->text.len)
            py_set(m, frame->scope, parameters->kids[i]->text, frame->arguments.items[i]);
    if (parameters->kind == PY_GAP)
        py_eval(m, node->kids[0]);

    const Value *last = m->none;
    if (node->text.len)
        py_exec(m, node->kids[1]);
    else
        last = py_eval(m, node->kids[1]);
    if (m->live)
        frame->result = value_join(m->arena, frame->result, last);
    frame->scope->finished = !frame->scope->captured;
    py_resume(m, frame->exits[EXIT_RETURN]);
    m->frame = frame->caller;
    py_join(m, &m->frame->exits[EXIT_RAISE], frame->exits[EXIT_RAISE]);
}

static const Value *follow(Machine *m, Cell *function, Values arguments, Site site)
{
    Definition *definition = function->function.node->note;
    const Unit *unit = function->function.unit;
    Frame frame = {m->frame, unit, py_scope(m, function->parent), function, arguments};
    frame.depth = m->frame->depth + 1;
    frame.disk_depth = m->frame->disk_depth + unit->from_disk;
    frame.first_effect = m->analysis->effects.count;
    if (definition->is_generator) {
        frame.yielded = py_list(m, (Values){0}, NULL)->alts[0].pointer;
        frame.yielded->container.is_generator = true;
    }
    const Trace *outer = m->process->trace;
    if (site.source)
        m->process->trace = arena_copy(m->arena, &(Trace){site, outer}, sizeof(Trace));
    size_t effects = m->effects, escapes = m->escapes, work = m->work;
    bool live = m->live;
    m->live = true;
    run_body(m, &frame);
    /* A generator's body runs later, so its end, or lack of one, is not the caller's. */
    m->live = live && (m->live || frame.yielded);
    m->process->trace = outer;

    definition->has_effects |= m->effects != effects;
    definition->has_writes |= m->escapes != escapes;
    definition->arguments = arguments;
    definition->escapes = m->escapes;
    definition->cost = m->work - work;
    const Value *result = frame.yielded  ? frame.yielded->value
                          : frame.result ? frame.result
                                         : m->unknown;
    definition->result = m->rehearsing ? NULL : result;
    return result;
}

const Value *py_call_function(Machine *m, Cell *function, const Call *call)
{
    Definition *definition = function->function.node->note;
    if (function->function.unit->from_disk && m->frame->disk_depth >= LIMIT_EVAL_MODULE_CALLS)
        return py_call_unknown(m, call);
    definition->called |= !m->rehearsing && call->site.source;
    Values arguments = bind_arguments(m, function, call);
    if (is_repeat(m, function, arguments))
        return py_result_of(m, call);
    const Value *known = summary(m, function, arguments, call);
    if (known)
        return known;
    if (m->frame->depth < LIMIT_CALL_DEPTH)
        return follow(m, function, arguments, call->site);

    if (!m->rehearsing &&
        !(definition->is_postponed && same_values(m, definition->postponed, arguments))) {
        definition->is_postponed = true;
        definition->postponed = arguments;
        function->parent->captured = true;
        PUSH(m->arena, &m->postponed,
             (Postponed){function->value, *call, m->process->cwd, SIZE_MAX});
    }
    return value_hole(m->arena, HOLE_LOST, py_result_of(m, call)->taint);
}

void py_wait(Machine *m, Site site)
{
    const Frame *frame = m->frame;
    Definition *definition = frame->function ? frame->function->function.node->note : NULL;
    if (!definition || definition->waits || m->ending || m->rehearsing)
        return;
    definition->waits = true;
    Call again = {site, .args.positional = frame->arguments};
    PUSH(m->arena, &m->postponed,
         (Postponed){frame->function->value, again, m->process->cwd, SIZE_MAX});
}
