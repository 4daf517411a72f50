/* Choosing: `if`, `switch`, and the expressions that do. Every arm is analysed, and the states
 * joined; one that its test rules out has no effects. */
#include "eval/eval.h"
#include "model/work/work.h"

/* The variables that hold an entry of a listing, as they were before a test chose among them. */
typedef VEC(Write) Picks;

static Picks find_picks(Machine *m)
{
    Picks picks = {0};
    for (const Cell *scope = m->frame->scope; scope; scope = scope->parent) {
        for (SlotId slot = scope->last_slot; slot; slot = ev_slot(m, slot)->previous) {
            budget_spend(m->budget, slot % 4 == 0);
            const Value *value = store_get(m->store.root, slot);
            if (value && value != store_get(m->listing.store, slot) && ev_is_listed(value))
                PUSH(m->arena, &picks, (Write){slot, value});
        }
    }
    return picks;
}

/* Once the arms have met again, a variable `may_be_any` entry, as before. */
static void apply_picks(Machine *m, Picks picks, bool may_be_any)
{
    for (size_t i = 0; i < picks.count; i++) {
        Write pick = picks.items[i];
        const Value *value = store_get(m->store.root, pick.slot);
        if (value || may_be_any)
            value = may_be_any ? ev_join_slot(m, pick.slot, pick.value, value) : ev_pick(m, value);
        store_set(&m->store, pick.slot, value);
    }
}

/* The plainer outcome comes first, so that negating a test and swapping its arms changes nothing.
 */
static void take_arms(Machine *m, Fork fork, Picks picks, Arm *yes, Arm *no, void *context)
{
    Arm *first = fork.is_negated ? no : yes, *second = fork.is_negated ? yes : no;
    bool is_uncertain = fork.yes.reach == fork.no.reach;
    size_t deletes = m->deletes;
    m->analysis->uncertain += is_uncertain;
    ev_restore(m, fork.is_negated ? fork.no : fork.yes);
    apply_picks(m, picks, false);
    WorkStretch passed = work_stretch(m->analysis);
    if (first)
        first(m, context);
    work_set_aside(m->analysis, &passed);
    RunState done = ev_save(m);

    ev_restore(m, fork.is_negated ? fork.yes : fork.no);
    if (m->deletes == deletes) /* if both arms delete, the test spares nothing */
        apply_picks(m, picks, false);
    if (second)
        second(m, context);
    work_bring_back(m->analysis, passed);
    m->analysis->uncertain -= is_uncertain;
    bool both = done.reach > REACH_RULED_OUT && m->reach > REACH_RULED_OUT;
    ev_resume(m, done);
    if (both)
        apply_picks(m, picks, true);
}

/* A test chooses among the entries of a listing if it reads what the loop over that has set. */
static Fork evaluate_test(Machine *m, Ast *test, Picks *picks)
{
    size_t reads = m->frame->entry_reads;
    Picks listed = m->listing.reach ? find_picks(m) : (Picks){0};
    Fork fork = ev_test(m, test);
    *picks = m->frame->entry_reads != reads ? listed : (Picks){0};
    return fork;
}

void ev_branch(Machine *m, Ast *test, Arm *yes, Arm *no, void *context)
{
    Picks picks;
    Fork fork = evaluate_test(m, test, &picks);
    take_arms(m, fork, picks, yes, no, context);
}

/* An `if` from one of its clauses on. */
typedef struct {
    Ast *node;
    size_t at;
} Clauses;

static Ast *clause_of(const Clauses *clauses)
{
    return clauses->at == 1 ? clauses->node : clauses->node->kids[clauses->at];
}

static void run_clause(Machine *m, void *clauses)
{
    ev_exec(m, clause_of(clauses)->kids[1]);
}

/* A chain of `elif`s does not nest, unless its tests choose among entries. */
static void run_later_clauses(Machine *m, void *context)
{
    Clauses clauses = *(Clauses *)context;
    RunState done = {0};
    unsigned uncertain = m->analysis->uncertain;
    WorkStretch passed = work_stretch(m->analysis);
    budget_enter(m->budget);
    while (++clauses.at < clauses.node->count) {
        Ast *clause = clause_of(&clauses);
        if (clause->kind != AST_IF && clause->kind != AST_ELIF) {
            ev_exec(m, clause);
            continue;
        }
        Picks picks;
        Fork fork = evaluate_test(m, clause->kids[0], &picks);
        if (picks.count) {
            take_arms(m, fork, picks, run_clause, run_later_clauses, &clauses);
            break;
        }
        m->analysis->uncertain += fork.yes.reach == fork.no.reach;
        ev_restore(m, fork.yes);
        run_clause(m, &clauses);
        work_set_aside(m->analysis, &passed);
        ev_collect(m, &done);
        ev_restore(m, fork.no);
    }
    budget_leave(m->budget);
    work_bring_back(m->analysis, passed);
    m->analysis->uncertain = uncertain;
    ev_resume(m, done);
}

void ev_exec_if(Machine *m, Ast *node)
{
    run_later_clauses(m, &(Clauses){node});
}

/* The arms of an expression, each a node to evaluate or a value that is already known. */
typedef struct {
    Ast *nodes[2];
    const Value *values[2];
    const Value *result;
} Arms;

static void take(Machine *m, Arms *arms, size_t index)
{
    const Value *value = arms->nodes[index] ? ev_eval(m, arms->nodes[index]) : arms->values[index];
    if (m->reach > REACH_RULED_OUT)
        arms->result = ev_either(m, arms->result, value);
}

static void take_first(Machine *m, void *arms)
{
    take(m, arms, 0);
}

static void take_second(Machine *m, void *arms)
{
    take(m, arms, 1);
}

const Value *ev_eval_choice(Machine *m, Ast *node)
{
    Liveness reach = m->reach;
    m->reach = ev_is_muted(m) ? reach : REACH_LIVE;
    Arms arms = {0};
    if (node->kind == AST_CONDITIONAL) {
        arms = (Arms){{node->kids[0], node->kids[2]}};
        ev_branch(m, node->kids[1], take_first, take_second, &arms);
    } else {
        bool coalesces = str_is(node->text, "??"), is_or = str_is(node->text, "or");
        Picks picks = {0};
        Fork fork = coalesces
                        ? ev_fork(m, node->kids[0], ev_eval(m, node->kids[0]), &ev_is_none, NULL)
                        : evaluate_test(m, node->kids[0], &picks);
        arms.values[!is_or] =
            ev_where(m, fork.value, coalesces ? &ev_is_none : &ev_is_true, NULL, is_or);
        if (!is_or && !coalesces && arms.values[1]) /* what is false shows no secret */
            arms.values[1] = ev_made_of(m, arms.values[1]);
        arms.nodes[is_or] = node->kids[1];
        take_arms(m, fork, picks, take_first, take_second, &arms);
        arms.result = ev_derived(m, arms.result, fork.value);
    }
    m->reach = reach < m->reach ? reach : m->reach;
    return arms.result ? arms.result : ev_is_muted(m) ? m->unknown : m->nothing;
}

void ev_exec_switch(Machine *m, Ast *node)
{
    const Value *subject = ev_eval(m, node->kids[0]);
    RunState *entries = NEW_ARRAY(m->arena, RunState, node->count), *exits = m->frame->exits;
    size_t fallback = 0; /* the default case; entry 0 is past the end */
    for (size_t i = 1; i < node->count; i++) {
        Ast *label = node->kids[i]->kind == AST_CASE ? node->kids[i]->kids[0] : node->kids[i];
        fallback = label ? fallback : i;
        if (!label)
            continue;
        Fork fork = ev_fork(m, node->kids[0], subject, &ev_is_equal, ev_eval(m, label));
        entries[i] = fork.yes;
        ev_restore(m, fork.no);
    }
    entries[fallback] = ev_save(m);

    RunState outer_break = exits[EXIT_BREAK];
    exits[EXIT_BREAK] = entries[0];
    m->analysis->uncertain++;
    for (size_t i = 1; i < node->count; i++) {
        if (i == 1)
            ev_restore(m, entries[i]);
        ev_resume(m, entries[i]);
        if (node->kids[i]->kind == AST_CASE)
            ev_exec(m, node->kids[i]->kids[1]);
    }
    m->analysis->uncertain--;
    ev_resume(m, exits[EXIT_BREAK]);
    exits[EXIT_BREAK] = outer_break;
}
