/* What may run after the script's last line: callbacks, and the functions and methods that nothing
 * in it calls, since frameworks do. Each starts from the state in which the script ended. */
#include "eval/eval.h"
#include "model/work/work.h"

typedef struct {
    Machine *m;
    RunState end;
    size_t postponed;      /* how many have been dealt with */
    const Table *mentions; /* of waiting functions' names: `input` if another one has it */
} Finish;

/* What a call assigns stays visible to later ones, but not where it went. */
static const Value *call_from_here(Finish *finish, const Value *callee, const Call *call)
{
    Machine *m = finish->m;
    const Value *result = ev_call(m, callee, call);
    m->process->cwd = finish->end.cwd;
    m->process->environment = finish->end.environment;
    m->reach = REACH_LIVE;
    ev_collect(m, &finish->end);
    m->frame->exits[EXIT_RAISE] = (RunState){0};
    ev_restore(m, finish->end);
    return result;
}

static void call_from_end(Finish *finish, const Value *callee, const Call *call, const Value *cwd)
{
    ev_restore(finish->m, finish->end);
    finish->m->process->cwd = cwd ? cwd : finish->end.cwd;
    call_from_here(finish, callee, call);
}

void ev_postpone(Machine *m, const Value *callee, const Call *call, bool is_owed)
{
    size_t writes = is_owed ? SIZE_MAX : m->writes + m->rewrites;
    PUSH(m->arena, &m->postponed, (Postponed){callee, *call, m->site, m->process->cwd, writes});
}

static void run_postponed(Finish *finish)
{
    Machine *m = finish->m;
    size_t writes = m->writes + m->rewrites;
    const Value *cwd = finish->end.cwd;
    while (finish->postponed < m->postponed.count) {
        Postponed next = m->postponed.items[finish->postponed++];
        bool is_owed = next.writes == SIZE_MAX;
        m->site = next.site;
        if (is_owed || next.writes != writes || !value_equal(next.cwd, cwd))
            call_from_end(finish, next.callee, &next.call, is_owed ? next.cwd : NULL);
    }
    m->site = (Site){0};
}

Call *ev_framework_call(Machine *m, const Cell *function, const Value *self)
{
    const Ast *parameters = function->function.node->kids[0];
    Call *call = ev_args_on(m, self, NULL);
    call->more = m->input;
    Site site = m->site;
    budget_enter(m->budget);
    if (m->semantics->provide && !m->rehearsing)
        m->semantics->provide(m, function, NULL);
    for (size_t i = self != NULL; m->semantics->provide && i < parameters->count; i++)
        ev_add_keyword(m, call, parameters->kids[i]->text,
                       m->semantics->provide(m, function, parameters->kids[i]));
    budget_leave(m->budget);
    m->site = site;
    return call;
}

/* Those of its ancestors first. */
static Cells all_methods(Machine *m, const Cell *class)
{
    const Cells *order = &class->lineage->order;
    Cells all = {0};
    for (size_t i = order->count; i-- > 0;)
        for (size_t k = 0; k < order->items[i]->lineage->methods.count; k++)
            PUSH(m->arena, &all, order->items[i]->lineage->methods.items[k]);
    budget_spend(m->budget, all.count / 8);
    return all;
}

/* What a set-up method patches stays so for the method that follows it. */
static void set_up(Machine *m, const Value *self)
{
    const Cell *instance = ev_as_cell(self, CELL_INSTANCE);
    Cells methods = instance && m->patchings ? all_methods(m, instance->parent) : (Cells){0};
    for (size_t i = 0; i < methods.count; i++) {
        Cell *method = methods.items[i];
        if (method->function.definition->patches &&
            ev_in_list(m, STR("set-up-methods"), method->name))
            ev_call_function(m, method, ev_framework_call(m, method, self));
    }
}

static void explore(Finish *finish, Cell *function, const Value *self)
{
    Machine *m = finish->m;
    function->function.definition->explored = true;
    ev_restore(m, finish->end);
    const Call *call = ev_framework_call(m, function, self);
    /* What fixtures assign lasts, but not what they patch. */
    RunState prepared = ev_save(m);
    ev_take_patches(m, finish->end.store);
    finish->end.store = ev_save(m).store;
    ev_restore(m, prepared);
    set_up(m, self);
    const Value *result = call_from_here(finish, function->value, call);
    if (m->semantics->use_result)
        m->semantics->use_result(m, function, result);
    run_postponed(finish);
}

/* What the method's first parameter gets, where `self` is the instance. */
static const Value *receiver_of(Machine *m, const Cell *method, const Value *self)
{
    const Value *member = ev_get(m, method->parent, method->name);
    bool is_of_class = ev_as_cell(member, CELL_CLASS_METHOD) || str_is(method->name, "__new__");
    return ev_as_cell(member, CELL_STATIC_METHOD) ? NULL
           : is_of_class                          ? ev_cell_of(self)->parent->value
                                                  : self;
}

/* An instance whose attributes are all that the class's methods assign. Effects are thrown away,
 * since a method may run here before the one that sets up what it reads. */
static Cell *rehearse(Finish *finish, Cell *class)
{
    Machine *m = finish->m;
    Analysis *analysis = m->analysis;
    const Analysis before = *analysis;
    WorkStretch rehearsed = work_stretch(analysis);
    ev_restore(m, finish->end);
    Cell *instance = ev_new_instance(m, class);
    instance->is_exposed = true;
    Cells methods = all_methods(m, class);
    m->rehearsing = m->cells + 1;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < methods.count; i++) {
            Cell *method = methods.items[i];
            bool assigns =
                method->function.definition->sets_attributes && !method->function.unit->from_disk;
            if (ev_in_list(m, STR("set-up-methods"), method->name) ? round == 0 : round && assigns)
                call_from_end(finish, method->value,
                              ev_framework_call(m, method, receiver_of(m, method, instance->value)),
                              NULL);
        }
    }
    m->rehearsing = 0;
    work_set_aside(analysis, &rehearsed);
    analysis->effects.count = before.effects.count;
    analysis->scripts.count = before.scripts.count;
    return instance;
}

static bool is_waiting(const Machine *m, const Cell *function)
{
    const Definition *definition = function->function.definition;
    bool is_spared =
        definition->is_spared && !definition->is_handed_out && !function->parent->is_exposed;
    /* A program with one command runs it without its name, so another must have been chosen. */
    if (function->function.is_passed_over && m->has_subcommand)
        return !definition->called && definition->is_handed_out;
    return !definition->called && !is_spared &&
           (!function->function.unit->from_disk || function->function.is_chosen);
}

static bool is_due(const Finish *finish, const Cell *function, bool roots_only)
{
    return is_waiting(finish->m, function) &&
           !(roots_only && (!function->name.len ||
                            table_get(finish->mentions, function->name) == finish->m->input));
}

static void explore_methods(Finish *finish, Cell *class, bool roots_only)
{
    Machine *m = finish->m;
    Lineage *lineage = class->lineage;
    for (size_t i = 0; i < lineage->order.count; i++) {
        const Cell *owner = lineage->order.items[i];
        const Cells *methods = &owner->lineage->methods;
        budget_spend(m->budget, methods->count);
        for (size_t k = 0; k < methods->count; k++) {
            Cell *method = methods->items[k];
            /* A subclass may give an inherited method other attributes to work on. */
            bool again = roots_only && lineage->subclasses.count == 0 && !ev_hurried(m);
            if (!is_due(finish, method, roots_only) ||
                (method->function.definition->explored && !again) ||
                (owner != class &&
                 ev_get(m, owner, method->name) != ev_class_member(m, class, NULL, method->name)))
                continue;
            if (lineage->instances.count == 0)
                PUSH(m->arena, &lineage->instances, rehearse(finish, class));
            for (size_t n = 0; n < lineage->instances.count &&
                               (n == 0 || method->function.definition->has_effects);
                 n++)
                explore(finish, method, receiver_of(m, method, lineage->instances.items[n]->value));
        }
    }
}

static void note_mentions(Finish *finish, const Ast *node, Str own_name)
{
    Machine *m = finish->m;
    if (!node)
        return;
    if ((node->kind == AST_NAME || node->kind == AST_ATTRIBUTE) &&
        !str_equal(node->text, own_name) && table_get(finish->mentions, node->text) == m->none)
        finish->mentions = table_set(m->arena, finish->mentions, node->text, m->input);
    budget_enter(m->budget);
    for (size_t i = 0; i < node->count; i++)
        note_mentions(finish, node->kids[i], own_name);
    budget_leave(m->budget);
}

static Cells waiting_functions(Machine *m)
{
    Cells waiting = {0};
    for (size_t i = 0; i <= m->classes.count; i++) {
        const Cells *functions = i ? &m->classes.items[i - 1]->lineage->methods : &m->closures;
        for (size_t k = 0; k < functions->count; k++)
            if (is_waiting(m, functions->items[k]) &&
                !functions->items[k]->function.definition->explored)
                PUSH(m->arena, &waiting, functions->items[k]);
    }
    return waiting;
}

/* A helper is better understood with the arguments that its callers pass, so they go first. */
static void find_mentions(Finish *finish, Cells waiting)
{
    Machine *m = finish->m;
    finish->mentions = NULL;
    for (size_t i = 0; i < waiting.count; i++)
        finish->mentions = table_set(m->arena, finish->mentions, waiting.items[i]->name, m->none);
    for (size_t i = 0; waiting.count > 1 && i < waiting.count; i++)
        note_mentions(finish, waiting.items[i]->function.node, waiting.items[i]->name);
}

static void explore_round(Finish *finish, bool roots_only)
{
    Machine *m = finish->m;
    /* Later definitions first: a wrapper comes after the function that it wraps. */
    for (size_t i = m->closures.count; i-- > 0;) {
        Cell *function = m->closures.items[i];
        if (is_due(finish, function, roots_only) && !function->function.definition->explored)
            explore(finish, function, NULL);
    }
    for (size_t i = m->classes.count; i-- > 0;)
        explore_methods(finish, m->classes.items[i], roots_only);
}

void ev_finish(Machine *m)
{
    m->reach = REACH_LIVE;
    RunState end = ev_save(m);
    Finish finish = {m, end};
    m->ending = true;
    m->analysis->uncertain++;
    run_postponed(&finish);
    for (Cells waiting = waiting_functions(m); waiting.count; waiting = waiting_functions(m)) {
        find_mentions(&finish, waiting);
        explore_round(&finish, true);
        explore_round(&finish, false);
    }
    m->analysis->uncertain--;
    ev_restore(m, end);
}
