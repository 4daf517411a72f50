/* Exceptions, which may come from anywhere, and the code that cleans up on every way out. */
#include "eval/eval.h"
#include "model/work/work.h"

/* A stretch of code that an exception may cut short anywhere. */
typedef struct {
    RunState start;
    size_t trail;
    const Value *outer_cwd;
} TryBlock;

static TryBlock begin_attempt(Machine *m)
{
    TryBlock attempt = {ev_save(m), m->trail.count, m->tried_cwd};
    m->tried_cwd = m->process->cwd;
    m->raised = m->trying ? m->raised : NULL;
    m->trying++;
    return attempt;
}

/* The state at its start, joined with everything that has been written since. */
static RunState interrupted_state(Machine *m, const TryBlock *attempt)
{
    RunState now = ev_save(m);
    ev_restore(m, attempt->start);
    budget_spend(m->budget, m->trail.count - attempt->trail);
    for (size_t i = attempt->trail; i < m->trail.count; i++) {
        Write write = m->trail.items[i];
        store_set(&m->store, write.slot,
                  ev_join_slot(m, write.slot, store_get(m->store.root, write.slot), write.value));
    }
    m->process->cwd = m->tried_cwd;
    m->process->environment = ev_join_environments(m, attempt->start.environment, now.environment);
    RunState interrupted = ev_save(m);
    ev_restore(m, now);
    return interrupted;
}

static void end_attempt(Machine *m, const TryBlock *attempt)
{
    m->tried_cwd = value_join(m->arena, attempt->outer_cwd, m->tried_cwd);
    if (--m->trying == 0) {
        m->trail.count = 0;
        m->tried_cwd = NULL;
    }
}

static void exec_handler(Machine *m, Ast *handler)
{
    for (size_t i = 0; i + 1 < handler->count; i++) {
        Ast *type = handler->kids[i];
        ev_eval(m, type->kind == AST_AS ? type->kids[0] : type);
        if (type->kind == AST_AS)
            ev_assign(m, type->kids[1], value_join(m->arena, m->unknown, m->raised));
    }
    ev_exec(m, handler->kids[handler->count - 1]);
}

static void exec_handled(Machine *m, Ast *node)
{
    if (node->count < 2 || node->kids[1]->kind != AST_HANDLER) {
        ev_exec(m, node->kids[0]);
        return;
    }
    WorkStretch tried = work_stretch(m->analysis);
    TryBlock attempt = begin_attempt(m);
    ev_exec(m, node->kids[0]);
    RunState interrupted = interrupted_state(m, &attempt);
    end_attempt(m, &attempt);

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
    TryBlock attempt = swallowing == SWALLOWS_ANY ? begin_attempt(m) : (TryBlock){0};
    body(m, context);
    if (swallowing == SWALLOWS_ANY) {
        ev_join(m, &exits[EXIT_RAISE], interrupted_state(m, &attempt));
        end_attempt(m, &attempt);
    }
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
    TryBlock attempt = begin_attempt(m);
    exec_handled(m, node);
    ev_join(m, &m->frame->exits[EXIT_RAISE], interrupted_state(m, &attempt));
    end_attempt(m, &attempt);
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
