/* Exceptions, which may come from anywhere, and the code that cleans up on every way out. */
#include "eval/eval.h"
#include "model/work/work.h"

/* Runs code that an exception may cut short anywhere. Gives the state in which that leaves us: the
 * one at its start, joined with everything that was written since. */
static RunState attempt(Machine *m, Arm *body, void *context)
{
    RunState start = ev_save(m);
    size_t first = m->trail.count;
    const Value *outer_cwd = m->tried_cwd;
    m->tried_cwd = m->process->cwd;
    m->raised = m->trying++ ? m->raised : NULL;
    body(m, context);

    RunState end = ev_save(m);
    ev_restore(m, start);
    budget_spend(m->budget, m->trail.count - first);
    for (size_t i = first; i < m->trail.count; i++) {
        Write write = m->trail.items[i];
        store_set(&m->store, write.slot,
                  ev_join_slot(m, write.slot, store_get(m->store.root, write.slot), write.value));
    }
    RunState interrupted = {start.reach, store_snapshot(&m->store), m->tried_cwd,
                            ev_join_environments(m, start.environment, end.environment)};
    ev_restore(m, end);
    m->tried_cwd = --m->trying ? value_join(m->arena, outer_cwd, m->tried_cwd) : NULL;
    m->trail.count = m->trying ? m->trail.count : 0;
    return interrupted;
}

static void exec_handler(Machine *m, Ast *handler)
{
    for (size_t i = 0; i + 1 < handler->count; i++) {
        Ast *type = handler->kids[i];
        ev_eval(m, type->kind == AST_AS ? type->kids[0] : type);
        if (type->kind == AST_AS)
            ev_assign(m, NULL, type->kids[1], value_join(m->arena, m->unknown, m->raised));
    }
    ev_exec(m, handler->kids[handler->count - 1]);
}

static void exec_handled(Machine *m, void *context)
{
    Ast *node = context;
    if (node->count < 2 || node->kids[1]->kind != AST_HANDLER) {
        ev_exec(m, node->kids[0]);
        return;
    }
    WorkStretch tried = work_stretch(m->analysis);
    RunState interrupted = attempt(m, ev_exec_arm, node->kids[0]);

    m->analysis->uncertain++;
    for (size_t i = 1; i < node->count; i++)
        if (node->kids[i]->kind == AST_ELSE)
            ev_exec(m, node->kids[i]);
    RunState done = ev_save(m);
    for (size_t i = 1; i < node->count && node->kids[i]->kind == AST_HANDLER; i++) {
        ev_restore(m, interrupted);
        work_set_aside(m->analysis, &tried);
        exec_handler(m, node->kids[i]);
        ev_collect(m, &done);
    }
    work_bring_back(m->analysis, tried);
    m->analysis->uncertain--;
    ev_restore(m, done);
}

void ev_guard(Machine *m, Arm *body, Arm *cleanup, void *context, Swallowing swallowing)
{
    RunState outer[EXIT_KINDS], inner[EXIT_KINDS], *exits = m->frame->exits;
    memcpy(outer, exits, sizeof outer);
    memset(exits, 0, sizeof outer);
    if (swallowing == SWALLOWS_ANY)
        ev_join(m, &exits[EXIT_RAISE], attempt(m, body, context));
    else
        body(m, context);
    if (swallowing != SWALLOWS_NOTHING)
        ev_resume(m, exits[EXIT_RAISE]);

    if (!cleanup)
        return;

    RunState ordinary = ev_save(m);
    memcpy(inner, exits, sizeof inner);
    memcpy(exits, outer, sizeof outer);
    bool cleaned = false;
    for (ExitKind kind = 0; kind < EXIT_KINDS; kind++) {
        if (!inner[kind].reach)
            continue;
        ev_restore(m, inner[kind]);
        m->analysis->uncertain++;
        cleanup(m, context);
        m->analysis->uncertain--;
        ev_leave(m, &exits[kind]);
        cleaned = true;
    }
    ev_restore(m, ordinary);
    if (ordinary.reach > REACH_RULED_OUT || !cleaned)
        cleanup(m, context);
}

static void run_until_finally(Machine *m, void *node)
{
    ev_join(m, &m->frame->exits[EXIT_RAISE], attempt(m, exec_handled, node));
}

static void run_finally(Machine *m, void *context)
{
    const Ast *node = context;
    ev_exec(m, node->kids[node->count - 1]);
}

void ev_exec_try(Machine *m, Ast *node)
{
    if (node->kids[node->count - 1]->kind == AST_FINALLY)
        ev_guard(m, run_until_finally, run_finally, node, SWALLOWS_NOTHING);
    else
        exec_handled(m, node);
}
