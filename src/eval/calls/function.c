/* Following calls into the code's own functions. */
#include "eval/eval.h"

static const Value *other_keywords(Machine *m, const Ast *parameters, const Call *call)
{
    Entries entries = {.rest = call->more_keywords};
    for (size_t i = 0; i < call->args.keywords.count; i++) {
        Keyword keyword = call->args.keywords.items[i];
        bool is_named = false;
        for (size_t k = 0; k < parameters->count; k++)
            is_named |= parameters->kids[k]->number == PARAMETER_PLAIN &&
                        str_equal(parameters->kids[k]->text, keyword.name);
        if (!is_named)
            ev_add_named(m, &entries, keyword.name, keyword.value);
    }
    return ev_dict(m, &entries);
}

/* Where the caller may or may not pass a parameter, a default that says something stands. */
static const Value *unpassed(Machine *m, const Value *fallback, const Value *more)
{
    if (!fallback && !more)
        return m->semantics->missing_is_none ? m->none : m->input;
    bool stands = fallback && ev_is_hole(more) && !ev_real_taint(more);
    FOR_ALTS (alt, stands ? fallback : m->none)
        stands &= alt->kind == ALT_TEXT ? alt->text.len > 0 : alt->kind >= ALT_NAME;
    return stands ? ev_assumed(m, fallback) : value_join(m->arena, fallback, more);
}

Values ev_bind_arguments(Machine *m, const Cell *function, const Call *call)
{
    const Ast *parameters = function->function.node->kids[0];
    const Values *positional = &call->args.positional;
    Values values = {0};
    bool by_keyword = false;
    budget_spend(m->budget, parameters->count * (1 + call->args.keywords.count) / 8);
    for (size_t i = 0, at = 0; i < parameters->count; i++) {
        const Ast *parameter = parameters->kids[i];
        const Value *value = !by_keyword && at < positional->count
                                 ? positional->items[at]
                                 : ev_keyword(call, parameter->text);
        at += parameter->number == PARAMETER_PLAIN;
        if (parameter->number == PARAMETER_RECEIVER) {
            value = call->args.self ? call->args.self : m->input;
        } else if (parameter->number == PARAMETER_REST) {
            value = ev_tuple(m, ev_positional(call, at));
            by_keyword = true;
        } else if (parameter->number == PARAMETER_KEYWORDS) {
            value = other_keywords(m, parameters, call);
        } else if (!value) {
            const Value *more =
                value_join(m->arena, by_keyword ? NULL : call->more, call->more_keywords);
            bool is_supplied =
                !more && function->function.is_decorated && !function->function.has_options;
            value = unpassed(m, function->function.defaults[i], is_supplied ? m->input : more);
        }
        PUSH(m->arena, &values, value);
    }
    return values;
}

/* Whether following the call would only repeat one that is under way. */
static bool is_repeat(Machine *m, const Cell *function, Values arguments)
{
    unsigned active = 0;
    for (Activation *frame = m->frame; frame; frame = frame->caller) {
        if (!frame->function || frame->function->function.node != function->function.node)
            continue;
        if (frame->function == function && ev_same_values(m, frame->arguments, arguments)) {
            if (arguments.count == 0 && !ev_is_muted(m) && frame->recursions++ < 2)
                ev_check_breeding(m, frame->first_effect, true);
            return true;
        }
        /* One definition makes many closures, as when a decorator is applied to several functions.
         */
        active += frame->function == function || function->function.node->text.len == 0;
    }
    return active >= (ev_hurried(m) ? 1 : LIMIT_EVAL_RECURSION);
}

/* A walk finds nothing further down a tree that it has not found the like of already. */
static bool goes_down(Values arguments)
{
    for (size_t i = 0; i < arguments.count; i++) {
        const Value *text = ev_part(arguments.items[i], STR("text"));
        text = text ? text : arguments.items[i];
        if (value_has_mark(text, GLOB_ANY) || value_has_mark(text, GLOB_PICKED))
            return true;
    }
    return false;
}

/* The caller's variable whose unknown value this argument alone is; else 0. */
static SlotId passed_variable(Machine *m, Values arguments, const Value *argument)
{
    const Ast *call = m->frame->calling;
    size_t alike = 0;
    SlotId found = 0;
    if (!call || !(ev_is_hole(argument) || value_is(argument, ALT_OBJECT)))
        return 0;
    for (size_t i = 0; i < arguments.count && i < LIMIT_EVAL_RANGE; i++)
        alike += arguments.items[i] == argument;
    for (size_t i = 1; alike == 1 && i < call->count; i++) {
        const Ast *kid = call->kids[i];
        SlotId slot = ev_slot_of(m, kid->kind == AST_KEYWORD ? kid->kids[1] : kid);
        found = slot && store_get(m->store.root, slot) == argument ? slot : found;
    }
    return found;
}

static void run_body(Machine *m, Activation *frame)
{
    Ast *node = frame->function->function.node, *parameters = node->kids[0];
    for (size_t i = 0; i < parameters->count; i++) {
        Ast *parameter = parameters->kids[i];
        m->frame = frame->caller;
        SlotId passed = passed_variable(m, frame->arguments, frame->arguments.items[i]);
        m->frame = frame;
        if (parameter->kind == AST_PARAMETER && parameter->text.len) {
            ev_set(m, frame->scope, parameter->text, frame->arguments.items[i]);
            ev_slot(m, frame->scope->last_slot)->passed = passed;
        }
        if (parameter->kind == AST_PARAMETER && parameter->count > 2)
            ev_assign(m, frame->scope, parameter->kids[2], frame->arguments.items[i]);
    }
    m->frame = frame;
    if (parameters->kind == AST_GAP)
        ev_eval(m, parameters);

    const Value *last = ev_eval_result(m, node->kids[1]);
    if (m->reach > REACH_RULED_OUT)
        frame->result =
            value_join(m->arena, frame->result, node->kids[1]->kind == AST_BLOCK ? m->none : last);
    frame->scope->finished = !frame->scope->captured;
    ev_resume(m, frame->exits[EXIT_RETURN]);
    m->frame = frame->caller;
    ev_join(m, &m->frame->exits[EXIT_RAISE], frame->exits[EXIT_RAISE]);
}

/* Where a call leaves its caller. One that did not return may yet: a generator or a coroutine runs
 * later, a library's decorator may catch what it raises, and a method may be overridden. */
static Liveness reach_after(const Machine *m, const Activation *frame, Liveness before)
{
    const Cell *function = frame->function;
    bool may_return = function->function.is_decorated || frame->unit->has_coroutines ||
                      (function->parent->kind == CELL_CLASS && m->reach == REACH_LEFT);
    Liveness after = frame->yielded                            ? before
                     : may_return && m->reach < REACH_DOUBTFUL ? REACH_DOUBTFUL
                                                               : m->reach;
    return before <= REACH_RULED_OUT || before < after ? before : after;
}

static void call_managers(Machine *m, const Cell *function, Str method)
{
    const Values *managers = &function->function.managers;
    for (size_t i = 0; i < managers->count; i++)
        ev_call_special(m, managers->items[i], method, &(Call){0});
}

const Value *ev_follow(Machine *m, Cell *function, Values arguments, const Value *sent)
{
    Definition *definition = function->function.definition;
    const Unit *unit = function->function.unit;
    Cell *scope = ev_scope(m, m->semantics->scope_is_dynamic ? m->frame->scope : function->parent);
    Activation frame = {m->frame, unit, scope, scope, function, arguments};
    frame.depth = m->frame->depth + 1;
    frame.disk_depth = m->frame->disk_depth + unit->from_disk;
    frame.is_tested = m->testing && m->testing == m->frame->calling;
    frame.first_effect = m->analysis->effects.count;
    if (definition->is_generator) {
        frame.yielded = ev_cell_of(ev_many(m, NULL));
        frame.yielded->container.run = arena_copy(m->arena, &frame, sizeof frame);
        frame.sent = sent;
    }
    const Trace *outer = m->process->trace;
    if (m->site.source && !unit->is_native)
        m->process->trace = arena_copy(m->arena, &(Trace){m->site, outer}, sizeof(Trace));
    size_t effects = m->effects, escapes = m->escapes, work = m->work;
    Liveness reach = m->reach;
    m->reach = ev_is_muted(m) ? reach : REACH_LIVE;
    call_managers(m, function, STR("__enter__"));
    size_t patchings = m->patchings;
    run_body(m, &frame);
    definition->patches |= m->patchings != patchings;
    call_managers(m, function, STR("__exit__"));
    m->if_true = frame.is_tested ? frame.if_true : m->if_true;
    m->reach = reach_after(m, &frame, reach);
    m->process->trace = outer;
    if (reach == REACH_RULED_OUT)
        return m->unknown;

    definition->has_effects |= m->effects != effects;
    definition->has_writes |= m->escapes != escapes;
    definition->arguments = arguments;
    definition->escapes = m->escapes;
    definition->cost = m->work - work;
    const Value *result = frame.yielded ? frame.yielded->value : frame.result;
    result = definition->result = result ? result : m->unknown;
    definition->is_rehearsed = m->rehearsing != 0;
    definition->novelties = m->novelties;
    return function->function.is_decorated ? ev_assumed(m, result) : result;
}

const Value *ev_call_function(Machine *m, Cell *function, const Call *call)
{
    Definition *definition = function->function.definition;
    /* Code that is ruled out is followed only to learn which functions it names. */
    if (ev_is_muted(m) && (definition->is_spared || m->frame->depth >= LIMIT_CALL_DEPTH))
        return m->unknown;
    definition->is_spared |= ev_is_muted(m);
    if (function->function.unit->from_disk && m->frame->disk_depth >= LIMIT_EVAL_MODULE_CALLS &&
        (ev_is_muted(m) || !ev_skim_may_act(m, function)))
        return ev_call_unknown(m, call);
    definition->called |= ev_is_real(m) && m->site.source;
    Values arguments = ev_bind_arguments(m, function, call);
    if (is_repeat(m, function, arguments))
        return goes_down(arguments) ? m->nothing : ev_result_of(m, call);
    const Value *known = ev_summary(m, function, arguments, call);
    if (known)
        return known;
    if (m->frame->depth < LIMIT_CALL_DEPTH)
        return ev_follow(m, function, arguments, NULL);

    if (!m->rehearsing &&
        !(definition->is_postponed && ev_same_values(m, definition->postponed, arguments))) {
        definition->is_postponed = true;
        definition->postponed = arguments;
        function->parent->captured = true;
        ev_postpone(m, function->value, call, true);
    }
    return value_hole(m->arena, HOLE_LOST, ev_result_of(m, call)->taint);
}

const Value *ev_send(Machine *m, const Call *call)
{
    const Cell *generator = ev_cell_of(call->args.self);
    const Activation *run = generator ? generator->container.run : NULL;
    if (!run || ev_exhausted(m) || ev_is_muted(m) || is_repeat(m, run->function, run->arguments))
        return NULL;
    return ev_any_element(m, ev_follow(m, run->function, run->arguments, ev_argument(call, 0)));
}

void ev_wait(Machine *m)
{
    const Activation *frame = m->frame;
    Definition *definition = frame->function ? frame->function->function.definition : NULL;
    if (!definition || definition->waits || m->ending || !ev_is_real(m))
        return;
    definition->waits = true;
    Call again = {.args.positional = frame->arguments};
    if (frame->arguments.count &&
        frame->function->function.node->kids[0]->kids[0]->number == PARAMETER_RECEIVER) {
        again = ev_call_after(&again, 1);
        again.args.self = frame->arguments.items[0];
    }
    ev_postpone(m, frame->function->value, &again, true);
}
