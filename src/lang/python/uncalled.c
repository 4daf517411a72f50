/* What may run after the script's last line: callbacks, and the functions and methods that nothing
 * in it calls, since frameworks do. Each starts from the state in which the script ended. */
#include "lang/python/interpret.h"

typedef struct {
    Machine *m;
    State end;
    size_t postponed;      /* how many have been dealt with */
    const Table *mentions; /* the names that occur in bodies which have not run */
} Finish;

static Definition *definition_of(const Cell *function)
{
    return function->function.node->note;
}

/* What a call assigns stays visible to later ones, but not where it went. */
static const Value *call_from_end(Finish *finish, const Value *callee, const Call *call,
                                  const Value *cwd)
{
    Machine *m = finish->m;
    py_restore(m, finish->end);
    m->process->cwd = cwd ? cwd : finish->end.cwd;
    const Value *result = py_call(m, callee, call);
    m->process->cwd = finish->end.cwd;
    m->process->environment = finish->end.environment;
    m->live = true;
    py_collect(m, &finish->end);
    m->frame->exits[EXIT_RAISE] = (State){0};
    return result;
}

static void run_postponed(Finish *finish)
{
    Machine *m = finish->m;
    size_t writes = m->writes;
    const Value *cwd = finish->end.cwd;
    while (finish->postponed < m->postponed.count) {
        Postponed next = m->postponed.items[finish->postponed++];
        bool is_owed = next.writes == SIZE_MAX;
        if (is_owed || next.writes != writes || !value_equal(next.cwd, cwd))
            call_from_end(finish, next.callee, &next.call, is_owed ? next.cwd : NULL);
    }
}

/* pytest fills a parameter from the fixture of that name. */
static const Value *fixture_for(Machine *m, const Cell *function, const PyNode *parameter);

/* The arguments with which a framework would call. `self` may be NULL. */
static Call framework_call(Machine *m, const Cell *function, const Value *self)
{
    const PyNode *parameters = function->function.node->kids[0];
    Call call = py_call_of(m, (Site){0}, self, NULL);
    call.more = m->input;
    budget_enter(m->budget);
    for (size_t i = self != NULL; i < parameters->count; i++) {
        const Value *value = fixture_for(m, function, parameters->kids[i]);
        if (value)
            PUSH(m->arena, &call.args.keywords, (Keyword){parameters->kids[i]->text, value});
    }
    budget_leave(m->budget);
    return call;
}

static const Value *visible_from(Machine *m, const Cell *function, Str name)
{
    const Value *value = NULL;
    for (const Cell *scope = function->parent; scope && !value; scope = scope->parent)
        value = scope->kind == CELL_CLASS ? NULL : py_get(m, scope, name);
    return value;
}

static const Value *fixture_for(Machine *m, const Cell *function, const PyNode *parameter)
{
    if (!function->function.is_fixture && !str_starts(function->name, STR("test")))
        return NULL;
    Site site = {function->function.unit->source, parameter->span};
    Cell *fixture = py_as_cell(visible_from(m, function, parameter->text), CELL_FUNCTION);
    if (!fixture || !fixture->function.is_fixture) {
        Str name = str_concat(m->arena, STR("pytest.fixtures."), parameter->text);
        return attribute_apply(m->analysis, m->process, site, name, NULL);
    }
    Definition *definition = definition_of(fixture);
    if (!definition->provided) {
        definition->provided = m->input; /* fixtures may ask for each other */
        Call call = framework_call(m, fixture, NULL);
        call.site = site;
        const Value *value = py_call_function(m, fixture, &call);
        definition->provided = definition->is_generator ? py_any_element(m, site, value) : value;
    }
    return definition->provided;
}

static void explore(Finish *finish, Cell *function, const Value *self)
{
    Machine *m = finish->m;
    definition_of(function)->explored = true;
    py_restore(m, finish->end);
    Call call = framework_call(m, function, self);
    finish->end.store = py_save(m).store;
    const Value *result = call_from_end(finish, function->value, &call, NULL);
    /* Unpickling calls what `__reduce__` returns. */
    Items recipe = str_starts(function->name, STR("__reduce")) ? py_elements(m, call.site, result)
                                                               : (Items){0};
    if (recipe.count >= 2) {
        Call rebuild = {{function->function.unit->source, function->function.node->span}};
        py_spread(m, &rebuild, recipe.items[1]);
        call_from_end(finish, recipe.items[0], &rebuild, NULL);
    }
    run_postponed(finish);
}

/* What the method's first parameter gets, where `self` is the instance. */
static const Value *receiver_of(Machine *m, const Cell *method, const Value *self)
{
    const Value *member = py_get(m, method->parent, method->name);
    const Cell *instance = self->alts[0].pointer;
    if (py_as_cell(member, CELL_STATIC_METHOD))
        return NULL;
    return py_as_cell(member, CELL_CLASS_METHOD) || str_is(method->name, "__new__")
               ? instance->parent->value
               : self;
}

/* An instance whose attributes are all that the class's methods assign. Effects are thrown away,
 * since a method may run here before the one that sets up what it reads. */
static const Value *rehearse(Finish *finish, Cell *class)
{
    Machine *m = finish->m;
    Analysis *analysis = m->analysis;
    const Analysis before = *analysis;
    py_restore(m, finish->end);
    const Value *self = py_new_instance(m, class);
    const Cells *order = &class->class.lineage->order;
    m->rehearsing = m->cells + 1;
    for (int round = 0; round < 2; round++) {
        for (size_t i = order->count; i-- > 0;) {
            const Cells *methods = &order->items[i]->class.lineage->methods;
            for (size_t k = 0; k < methods->count; k++) {
                Cell *method = methods->items[k];
                bool sets_up = policy_list_has(analysis->policy, m->arena, STR("set-up-methods"),
                                               method->name);
                if (sets_up != (round == 0) ||
                    (!sets_up && !definition_of(method)->sets_attributes) ||
                    (!sets_up && method->function.unit->from_disk))
                    continue;
                Call call = framework_call(m, method, receiver_of(m, method, self));
                call_from_end(finish, method->value, &call, NULL);
            }
        }
    }
    m->rehearsing = 0;
    analysis->effects.count = before.effects.count;
    analysis->scripts.count = before.scripts.count;
    return self;
}

static bool is_waiting(const Cell *function)
{
    return !definition_of(function)->called && !function->function.unit->from_disk;
}

static bool is_due(const Finish *finish, const Cell *function, bool roots_only)
{
    return is_waiting(function) &&
           !(roots_only && (!function->name.len || table_get(finish->mentions, function->name)));
}

static void explore_methods(Finish *finish, Cell *class, bool roots_only)
{
    Machine *m = finish->m;
    Lineage *lineage = class->class.lineage;
    for (size_t i = 0; i < lineage->order.count; i++) {
        const Cell *owner = lineage->order.items[i];
        const Cells *methods = &owner->class.lineage->methods;
        budget_spend(m->budget, methods->count);
        for (size_t k = 0; k < methods->count; k++) {
            Cell *method = methods->items[k];
            /* A subclass may give an inherited method other attributes to work on. */
            bool again = roots_only && lineage->subclasses.count == 0 && !py_hurried(m);
            if (!is_due(finish, method, roots_only) ||
                (definition_of(method)->explored && !again) ||
                (owner != class &&
                 py_get(m, owner, method->name) != py_class_member(m, class, NULL, method->name)))
                continue;
            if (lineage->instances.count == 0)
                PUSH(m->arena, &lineage->instances, rehearse(finish, class)->alts[0].pointer);
            for (size_t n = 0;
                 n < lineage->instances.count && (n == 0 || definition_of(method)->has_effects);
                 n++)
                explore(finish, method, receiver_of(m, method, lineage->instances.items[n]->value));
        }
    }
}

static void note_mentions(Finish *finish, const PyNode *node, Str own_name)
{
    Machine *m = finish->m;
    if (!node)
        return;
    if ((node->kind == PY_NAME || node->kind == PY_ATTRIBUTE) && !str_equal(node->text, own_name) &&
        table_get(finish->mentions, node->text) == m->none)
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
        const Cells *functions =
            i ? &m->classes.items[i - 1]->class.lineage->methods : &m->closures;
        for (size_t k = 0; k < functions->count; k++)
            if (is_waiting(functions->items[k]) && !definition_of(functions->items[k])->explored)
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
    for (size_t i = 0; i < waiting.count; i++)
        if (table_get(finish->mentions, waiting.items[i]->name) == m->none)
            finish->mentions = table_set(m->arena, finish->mentions, waiting.items[i]->name, NULL);
}

static void explore_round(Finish *finish, bool roots_only)
{
    Machine *m = finish->m;
    /* Later definitions first: a wrapper comes after the function that it wraps. */
    for (size_t i = m->closures.count; i-- > 0;) {
        Cell *function = m->closures.items[i];
        if (is_due(finish, function, roots_only) && !definition_of(function)->explored)
            explore(finish, function, NULL);
    }
    for (size_t i = m->classes.count; i-- > 0;)
        explore_methods(finish, m->classes.items[i], roots_only);
}

void py_finish(Machine *m)
{
    State end = py_save(m);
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
    py_restore(m, end);
}
