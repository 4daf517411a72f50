/* `with` statements. */
#include "lang/python/interpret.h"

/* One item of the statement, whose manager has been entered. */
typedef struct {
    Ast *node;
    size_t index;
    const Value *manager;
    RunState before; /* to go back to, after a generator */
} Entered;

static const Value *enter_one(Machine *m, const Value *one)
{
    Call call = {0};
    const Cell *cell = ev_as_cell(one, CELL_CONTAINER);
    /* A generator has already run to its end, so go back to where it yielded. */
    if (cell && cell->container.run) {
        m->process->cwd = cell->container.cwd ? cell->container.cwd : m->process->cwd;
        if (cell->container.store)
            ev_take_patches(m, cell->container.store);
        return ev_any_element(m, one);
    }
    const Value *entered = ev_call_special(m, one, STR("__enter__"), &call);
    entered = entered ? entered : ev_call_special(m, one, STR("__aenter__"), &call);
    return entered ? entered : one;
}

static const Value *exit_one(Machine *m, const Value *one, const void *context)
{
    const Entered *entered = context;
    Call call = {.more = m->unknown};
    if (ev_as_cell(one, CELL_CONTAINER)) {
        m->process->cwd = entered->before.cwd;
        ev_take_patches(m, entered->before.store);
    } else if (!ev_call_special(m, one, STR("__exit__"), &call)) {
        ev_call_special(m, one, STR("__aexit__"), &call);
    }
    return one;
}

static void exit_manager(Machine *m, void *context)
{
    const Entered *entered = context;
    ev_move_to(m, entered->node->kids[0]->kids[entered->index - 1]);
    ev_each(m, entered->manager, exit_one, entered);
}

static void run_inside(Machine *m, void *context)
{
    const Entered *outer = context;
    const Ast *items = outer->node->kids[0];
    if (outer->index == items->count) {
        ev_exec(m, outer->node->kids[1]);
        return;
    }
    budget_enter(m->budget);
    Ast *item = items->kids[outer->index];
    Entered entered = {outer->node, outer->index + 1,
                       ev_eval(m, item->kind == AST_AS ? item->kids[0] : item)};
    entered.before = ev_save(m);
    ev_move_to(m, item);
    const Value *value = ev_convert(m, entered.manager, enter_one);
    if (item->kind == AST_AS)
        ev_assign(m, NULL, item->kids[1], value);
    /* Of libraries' managers, models say which are made to swallow exceptions. */
    bool swallows = value_may_be(entered.manager, ALT_PRIVATE) ||
                    ev_modelled(m, MODEL_ATTRIBUTE, entered.manager, STR("__swallows__")).len;
    ev_guard(m, run_inside, exit_manager, &entered, swallows ? SWALLOWS_ANY : SWALLOWS_RAISED);
    budget_leave(m->budget);
}

void py_exec_with(Machine *m, Ast *node)
{
    run_inside(m, &(Entered){node});
}

/* A stack of managers keeps those that it has entered. */
#define MANAGERS STR("entered managers")

static const Value *push_manager(Machine *m, const Call *call)
{
    const Value *stack = call->args.self, *manager = ev_argument(call, 0);
    ev_set_part(m, stack, MANAGERS, value_join(m->arena, ev_part(stack, MANAGERS), manager));
    return ev_convert(m, manager, enter_one);
}

static const Value *pop_managers(Machine *m, const Call *call)
{
    const Value *all = ev_part(call->args.self, MANAGERS);
    ev_set_part(m, call->args.self, MANAGERS, NULL);
    FOR_EACH (one, m->arena, all ? all : m->none) {
        m->patches->is_exposed |= value_is(one, ALT_PRIVATE); /* a generator's are not undone */
        ev_call_special(m, one, STR("__exit__"), &(Call){.more = m->unknown});
    }
    return m->none;
}

const NamedNative py_with_natives[] = {
    {STR_INIT("enter"), push_manager, NATIVE_NEEDS_ARGUMENT},
    {STR_INIT("leave-all"), pop_managers},
    {{0}},
};
