/* Loops and comprehensions. Known items are taken one by one while that tells us something; the
 * rest are joined, and the body is run until the state at its head settles. */
#include "eval/eval.h"

typedef struct {
    LoopBody *body;
    void *context;
    bool collects;
    Ast *test, *step; /* of a `while` */
    bool is_endless;  /* as far as its test or its iterable goes */
} Iteration;

/* How much a pass has changed the state at the head of its loop. */
typedef enum {
    NEWS_NONE,
    NEWS_MINOR,
    NEWS_DECISIVE, /* to something that may have decided a test */
    NEWS_TELLING,
} News;

typedef struct {
    Machine *m;
    uint32_t first_new_cell;
    bool missed; /* the pass read something unset, which it may have gone on to set */
    bool give_up;
    News news;
} Widening;

static News news_in(const Widening *widening, const Value *before, const Value *after)
{
    if (ev_real_taint(after) != (before ? ev_real_taint(before) : 0))
        return NEWS_TELLING;
    FOR_ALTS (alt, after) {
        bool is_old = false;
        FOR_ALTS (old, before ? before : widening->m->none)
            is_old |= alt_equal(*old, *alt);
        /* Each pass makes new cells, so those would never settle. */
        if (!is_old &&
            (alt->kind == ALT_PRIVATE ? ((Cell *)alt->pointer)->id < widening->first_new_cell
                                      : ev_is_telling(value_of(widening->m->arena, *alt))))
            return NEWS_TELLING;
    }
    bool was_sure = before && ev_is_sure(before);
    FOR_ALTS (old, was_sure ? before : widening->m->none)
        was_sure &= old->kind == ALT_TEXT ? text_is_known(old->text) : old->kind <= ALT_NONE;
    return was_sure ? NEWS_DECISIVE : NEWS_MINOR;
}

static const Value *widen_slot(void *context, SlotId slot, const Value *before, const Value *after)
{
    Widening *widening = context;
    Machine *m = widening->m;
    if (ev_slot(m, slot)->id >= widening->first_new_cell)
        return after ? after : before;
    if (!after || after == m->nothing || (!before && !widening->missed))
        return ev_join_slot(m, slot, before, after);
    after = before && !IS_REFINED(after) ? after : ev_join_slot(m, slot, before, after);
    const Value *widened = value_widen(m->arena, before, after);
    ev_spend(m, ev_weight(widened));
    News news = widened == before ? NEWS_NONE : news_in(widening, before, widened);
    widening->news = news > widening->news ? news : widening->news;
    if (widening->give_up && news == NEWS_TELLING && value_may_be(after, ALT_TEXT))
        return value_join(m->arena, widened, value_hole(m->arena, HOLE_LOST, (Taint){0}));
    return widened;
}

static News widen(Machine *m, RunState *head, Widening widening)
{
    RunState end = ev_save(m);
    m->is_unsure |= end.reach == REACH_DOUBTFUL;
    if (end.reach < head->reach || end.reach == REACH_RULED_OUT)
        return NEWS_NONE;
    head->store = store_merge(&m->store, head->store, end.store, widen_slot, &widening);
    const Value *cwd = value_widen(m->arena, head->cwd, end.cwd);
    const Table *environment = ev_join_environments(m, head->environment, end.environment);
    bool moved = cwd != head->cwd || environment != head->environment;
    head->cwd = cwd;
    head->environment = environment;
    return moved ? NEWS_TELLING : widening.news;
}

static void run_body(Machine *m, Iteration *loop, const Value *item)
{
    loop->body(m, item, loop->context);
    ev_resume(m, m->frame->exits[EXIT_CONTINUE]);
    m->frame->exits[EXIT_CONTINUE] = (RunState){0};
    if (loop->step)
        ev_exec(m, loop->step);
}

static void run_pass(Machine *m, Iteration *loop, const Value *item)
{
    RunState outer_listing = m->listing;
    if (item && !m->listing.reach && ev_is_listed(item))
        m->listing = ev_save(m);
    if (!item) {
        Fork fork = ev_test(m, loop->test);
        loop->is_endless &= !ev_where(m, fork.value, &ev_is_true, NULL, false);
        ev_restore(m, fork.yes);
    }
    run_body(m, loop, item);
    m->listing = outer_listing;
}

static bool has_way_out(const Machine *m)
{
    return m->frame->exits[EXIT_BREAK].reach || m->frame->exits[EXIT_RETURN].reach ||
           m->frame->labels;
}

/* Any number of passes, none included. */
static void run_until_settled(Machine *m, Iteration *loop, const Value *item)
{
    RunState head = ev_save(m);
    uint32_t first_new_cell = m->cells + 1;
    size_t first_effect = m->analysis->effects.count;
    bool goes_round = false;
    m->analysis->uncertain++;
    for (unsigned pass = 1; pass <= LIMIT_LOOP_PASSES + 1; pass++) {
        size_t misses = m->misses;
        run_pass(m, loop, item);
        goes_round = m->reach == REACH_LIVE;
        Widening widening = {m, first_new_cell, m->misses != misses, pass >= LIMIT_LOOP_PASSES};
        News news = widen(m, &head, widening);
        ev_restore(m, head);
        if (news < (ev_hurried(m) ? NEWS_TELLING : pass == 1 ? NEWS_MINOR : NEWS_DECISIVE))
            break;
        m->is_unsure |= pass == LIMIT_LOOP_PASSES;
    }
    m->analysis->uncertain--;
    if (loop->is_endless && goes_round && !has_way_out(m))
        ev_check_breeding(m, first_effect, loop->test != NULL);
}

/* Returns how many of the known items it ran. Numbers that it collects may be character codes. */
static size_t unroll(Machine *m, Iteration *loop, const Items *items)
{
    size_t effects = m->effects, writes = m->writes, done = 0;
    for (; done < items->count; done++) {
        const Value *item = items->items[done];
        bool had_effects = m->effects != effects, is_last = done + 1 == items->count;
        bool is_one_of_many =
            items->count > LIMIT_ALTERNATIVES && (done == 0 || ev_is_telling(item));
        bool may_matter = done == 0 || m->writes != writes || loop->collects ||
                          ev_is_telling(item) || value_may_be(item, ALT_PRIVATE);
        bool is_worthwhile = had_effects || (ev_hurried(m) ? is_one_of_many : may_matter);
        if (!is_last && (ev_exhausted(m) || !is_worthwhile))
            break;
        bool may_stop = m->frame->exits[EXIT_BREAK].reach != REACH_NONE;
        m->analysis->uncertain += may_stop;
        if (item->plural)
            run_until_settled(m, loop, value_with_plural(m->arena, item, false));
        else
            run_pass(m, loop, item);
        m->analysis->uncertain -= may_stop;
    }
    return done;
}

static const Value *doubt_slot(void *m, SlotId slot, const Value *before, const Value *after)
{
    (void)slot;
    return before ? ev_assumed(m, after) : after;
}

static void run_over(Machine *m, Iteration *loop, const Value *value)
{
    const Cell *list = ev_as_cell(value, CELL_CONTAINER);
    Items items = ev_elements(m, value);
    loop->is_endless = list && list->container.is_endless;
    /* How many items there are may be only likely, and with that, what the passes assign. */
    RunState before = ev_save(m);
    size_t done = unroll(m, loop, &items);
    if (done && !loop->collects && !(ev_is_sure(value) && ev_is_sure(items.items[0])))
        m->store.root = store_merge(&m->store, before.store, ev_save(m).store, doubt_slot, m);
    items.items = done ? items.items + done : items.items; /* NULL if there are none */
    items.count -= done;
    const Value *rest = ev_any(m, &items);
    /* A body that never runs is analysed all the same. */
    if (rest || done == 0)
        run_until_settled(m, loop, rest ? rest : m->nothing);
}

static void run_while(Machine *m, Iteration *loop, bool body_is_first)
{
    if (body_is_first)
        run_body(m, loop, NULL);
    loop->is_endless = true;
    run_until_settled(m, loop, NULL);
    Liveness reach = m->reach;
    ev_restore(m, ev_test(m, loop->test).no);
    /* What follows a loop with no way out may run beside it, if that is a coroutine. */
    if (reach != REACH_RULED_OUT &&
        (ev_is_muted(m) || (loop->is_endless && loop->test->kind == AST_INTEGER)))
        m->reach = has_way_out(m) || reach == REACH_LEFT ? REACH_LEFT : REACH_DOUBTFUL;
}

/* Over `value`, or else as `node` says. A loop statement may have an `else`. */
static void run_loop(Machine *m, Iteration *loop, const Value *value, const Ast *node)
{
    RunState *exits = m->frame->exits;
    RunState outer_break = exits[EXIT_BREAK], outer_continue = exits[EXIT_CONTINUE];
    exits[EXIT_BREAK] = exits[EXIT_CONTINUE] = (RunState){0};
    if (value)
        run_over(m, loop, value);
    else
        run_while(m, loop, node->number);
    RunState broken = exits[EXIT_BREAK];
    exits[EXIT_BREAK] = outer_break;
    exits[EXIT_CONTINUE] = outer_continue;
    if (node && node->kids[node->count - 1]->kind == AST_ELSE) {
        m->analysis->uncertain++;
        ev_exec(m, node->kids[node->count - 1]);
        m->analysis->uncertain--;
    }
    ev_resume(m, broken);
}

void ev_for_each(Machine *m, const Value *value, bool collects, LoopBody *body, void *context)
{
    run_loop(m, &(Iteration){body, context, collects}, value, NULL);
}

static void run_statements(Machine *m, const Value *item, void *context)
{
    const Ast *node = context;
    /* A closure keeps the item of its own pass. */
    Cell *block = item && node->kids[0]->kind == AST_DECLARE ? ev_enter_block(m) : NULL;
    if (item)
        ev_assign(m, NULL, node->kids[0], item);
    ev_exec(m, node->kids[item ? 2 : 1]);
    if (block)
        ev_leave_block(m, block);
}

void ev_exec_loop(Machine *m, Ast *node)
{
    bool is_for = node->kind == AST_FOR;
    Ast *last = node->kids[node->count - 1];
    Iteration loop = {run_statements, node, false, is_for ? NULL : node->kids[0],
                      last->kind == AST_STEP ? last : NULL};
    ev_move_to(m, node->kids[is_for]);
    run_loop(m, &loop, is_for ? ev_eval(m, node->kids[1]) : NULL, node);
}

/* A comprehension from one of its clauses on. */
typedef struct {
    Ast *node;
    size_t at;
    Cell *result;
} Comprehension;

static void run_later_clauses(Machine *m, void *context);

static void run_with_item(Machine *m, const Value *item, void *context)
{
    const Comprehension *clauses = context;
    ev_assign(m, m->frame->scope, clauses->node->kids[clauses->at]->kids[0], item);
    run_later_clauses(m, context);
}

static void run_later_clauses(Machine *m, void *context)
{
    Comprehension later = *(Comprehension *)context;
    Ast *element = later.node->kids[0];
    Ast *clause = ++later.at < later.node->count ? later.node->kids[later.at] : NULL;
    budget_enter(m->budget);
    if (clause && clause->kind == AST_FOR_CLAUSE) {
        ev_move_to(m, clause->kids[1]);
        ev_for_each(m, ev_eval(m, clause->kids[1]), true, run_with_item, &later);
    } else if (clause) {
        Ast *test = clause->kind == AST_IF_CLAUSE ? clause->kids[0] : clause;
        ev_branch(m, test, run_later_clauses, NULL, &later);
    } else if (element->kind == AST_PAIR) {
        const Value *key = ev_eval(m, element->kids[0]);
        ev_set_item(m, later.result->value, key, ev_eval(m, element->kids[1]));
    } else {
        ev_append(m, later.result, ev_eval(m, element));
    }
    budget_leave(m->budget);
}

const Value *ev_eval_comprehension(Machine *m, Ast *node)
{
    const Value *result =
        node->kids[0]->kind == AST_PAIR ? ev_dict(m, &(Entries){0}) : ev_many(m, NULL);
    Cell *block = ev_enter_block(m);
    Liveness reach = m->reach;
    run_later_clauses(m, &(Comprehension){node, 0, ev_cell_of(result)});
    ev_leave_block(m, block);
    m->reach = reach; /* it may be lazy, so what stops it need not stop us */
    return result;
}
