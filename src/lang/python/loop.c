/* Loops and comprehensions. Known items are taken one by one while that tells us something; the
 * rest are joined, and the body is run until the state at its head settles. */
#include "lang/python/interpret.h"

typedef struct Loop Loop;

struct Loop {
    PyNode *target; /* NULL for `while` */
    PyNode *test;
    void (*body)(Machine *m, const Loop *loop);
    PyNode *node;
    size_t clause; /* in a comprehension */
    Cell *result;
    bool endless;
    State finished; /* where a `while` test failed */
};

/* How much a pass has changed the state at the head of its loop. */
typedef enum { NEWS_NONE, NEWS_MINOR, NEWS_TELLING } News;

typedef struct {
    Machine *m;
    uint32_t first_new_cell;
    bool missed; /* the pass read something unset, which it may have gone on to set */
    bool give_up;
    News news;
} Widening;

static bool has_alt(const Value *value, Alt alt)
{
    for (size_t i = 0; value && i < value->count; i++)
        if (alt_equal(value->alts[i], alt))
            return true;
    return false;
}

static News news_in(const Widening *widening, const Value *before, const Value *after)
{
    if (after->taint.kinds != (before ? before->taint.kinds : 0))
        return NEWS_TELLING;
    for (size_t i = 0; i < after->count; i++) {
        Alt alt = after->alts[i];
        if (has_alt(before, alt))
            continue;
        /* Each pass makes new cells, so those would never settle. */
        if (alt.kind == ALT_PRIVATE ? ((Cell *)alt.pointer)->id < widening->first_new_cell
                                    : py_is_telling(value_of(widening->m->arena, alt)))
            return NEWS_TELLING;
    }
    return NEWS_MINOR;
}

static const Value *widen_slot(void *context, SlotId slot, const Value *before, const Value *after)
{
    Widening *widening = context;
    Machine *m = widening->m;
    if (m->store.slots.items[slot].id >= widening->first_new_cell || (!before && !widening->missed))
        return after ? after : before;
    const Value *widened = value_widen(m->arena, before, after);
    py_spend(m, py_weight(widened));
    News news = widened == before ? NEWS_NONE : news_in(widening, before, widened);
    widening->news = news > widening->news ? news : widening->news;
    if (widening->give_up && news == NEWS_TELLING && after->alts[0].kind == ALT_TEXT)
        return value_join(m->arena, widened, value_hole(m->arena, HOLE_LOST, (Taint){0}));
    return widened;
}

static News widen(Machine *m, State *head, Widening widening)
{
    State end = py_save(m);
    if (!end.live && head->live)
        return NEWS_NONE;
    head->store = store_merge(&m->store, head->store, end.store, widen_slot, &widening);
    const Value *cwd = value_widen(m->arena, head->cwd, end.cwd);
    const Table *environment = py_join_environments(m, head->environment, end.environment);
    bool moved = cwd != head->cwd || environment != head->environment;
    head->cwd = cwd;
    head->environment = environment;
    return moved ? NEWS_TELLING : widening.news;
}

static void run_pass(Machine *m, Loop *loop, const Value *item)
{
    State outer_listing = m->listing;
    if (item && !m->listing.reached && py_is_listed(item))
        m->listing = py_save(m);
    if (loop->target) {
        py_assign(m, loop->target, item);
    } else {
        py_eval(m, loop->test);
        State tested = py_save(m);
        py_assume(m, loop->test, false);
        py_collect(m, &loop->finished);
        py_restore(m, tested);
        py_assume(m, loop->test, true);
    }
    loop->body(m, loop);
    py_resume(m, m->frame->exits[EXIT_CONTINUE]);
    m->frame->exits[EXIT_CONTINUE] = (State){0};
    m->listing = outer_listing;
}

/* Any number of passes, none included. */
static void run_until_settled(Machine *m, Loop *loop, const Value *item)
{
    State head = py_save(m);
    uint32_t first_new_cell = m->cells + 1;
    size_t first_effect = m->analysis->effects.count;
    m->analysis->uncertain++;
    for (unsigned pass = 1; pass <= LIMIT_LOOP_PASSES + 1; pass++) {
        size_t misses = m->misses;
        run_pass(m, loop, item);
        if (pass == 1 && loop->endless && m->live && !m->frame->exits[EXIT_BREAK].reached &&
            !m->frame->exits[EXIT_RETURN].reached)
            py_check_breeding(m, first_effect, loop->test != NULL);

        Widening widening = {m, first_new_cell, m->misses != misses, pass >= LIMIT_LOOP_PASSES};
        News news = widen(m, &head, widening);
        py_restore(m, head);
        if (news < (pass == 1 && !py_hurried(m) ? NEWS_MINOR : NEWS_TELLING))
            break;
    }
    m->analysis->uncertain--;
}

/* Returns how many of the known items it ran. `numbers_matter` where they may be character codes.
 */
static size_t unroll(Machine *m, Loop *loop, const Items *items, bool numbers_matter)
{
    size_t effects = m->effects, writes = m->writes, done = 0;
    for (; done < items->count; done++) {
        const Value *item = items->items[done];
        bool had_effects = m->effects != effects, is_last = done + 1 == items->count;
        bool worthwhile = py_hurried(m)
                              ? had_effects || items->count > LIMIT_ALTERNATIVES
                              : had_effects || m->writes != writes || numbers_matter ||
                                    py_is_telling(item) || item->alts[0].kind == ALT_PRIVATE;
        if (py_hurried(m) && done > 0 && !had_effects && !py_is_telling(item))
            worthwhile = false;
        if (!is_last && (py_exhausted(m) || (!worthwhile && (done > 0 || py_hurried(m)))))
            break;
        bool may_stop = m->frame->exits[EXIT_BREAK].reached;
        m->analysis->uncertain += may_stop;
        if (item->plural)
            run_until_settled(m, loop, value_with_plural(m->arena, item, false));
        else
            run_pass(m, loop, item);
        m->analysis->uncertain -= may_stop;
    }
    return done;
}

static bool is_call_to(const PyNode *node, const char *names)
{
    return node->kind == PY_CALL && str_among(node->kids[0]->text, names);
}

/* A range so long that a fork in it is as bad as in `while True`. */
static bool is_endless_iterable(const PyNode *node)
{
    enum { MANY = 64 };
    if (is_call_to(node, "range xrange") && node->count == 2)
        return node->kids[1]->kind == PY_INTEGER ? node->kids[1]->number >= MANY
                                                 : str_is(node->kids[1]->text, "**");
    return is_call_to(node, "count cycle") || (is_call_to(node, "iter") && node->count == 3) ||
           (is_call_to(node, "repeat") && node->count == 2);
}

static void run_over(Machine *m, Loop *loop, PyNode *iterable)
{
    Items items = py_elements(m, py_site(m, iterable), py_eval(m, iterable));
    loop->endless = is_endless_iterable(iterable);
    size_t done = unroll(m, loop, &items, loop->result && !is_call_to(iterable, "range"));
    items.items = done ? items.items + done : items.items; /* NULL if there are none */
    items.count -= done;
    const Value *rest = py_unordered(m, &items).rest;
    /* A body that never runs is analysed all the same. */
    if (rest || done == 0)
        run_until_settled(m, loop, rest ? rest : m->nothing);
}

static void run_statements(Machine *m, const Loop *loop)
{
    py_exec(m, loop->node);
}

static void run_while(Machine *m, Loop *loop)
{
    loop->endless = loop->test->kind == PY_INTEGER && loop->test->number;
    run_until_settled(m, loop, NULL);
    if (loop->endless) {
        m->live = false;
    } else if (loop->finished.live) {
        py_assume(m, loop->test, false);
        py_resume(m, loop->finished);
    }
}

/* `iterable` is NULL for `while`; `otherwise` is the `else` clause, or the body if there is none.
 */
static void run_loop(Machine *m, Loop *loop, PyNode *iterable, PyNode *otherwise)
{
    State *exits = m->frame->exits;
    State outer_break = exits[EXIT_BREAK], outer_continue = exits[EXIT_CONTINUE];
    exits[EXIT_BREAK] = exits[EXIT_CONTINUE] = (State){0};
    if (iterable)
        run_over(m, loop, iterable);
    else
        run_while(m, loop);
    State broken = exits[EXIT_BREAK];
    exits[EXIT_BREAK] = outer_break;
    exits[EXIT_CONTINUE] = outer_continue;
    if (otherwise->kind == PY_ELSE) {
        m->analysis->uncertain++;
        py_exec(m, otherwise);
        m->analysis->uncertain--;
    }
    py_resume(m, broken);
}

void py_exec_for(Machine *m, PyNode *node)
{
    Loop loop = {node->kids[0], .body = run_statements, node->kids[2]};
    run_loop(m, &loop, node->kids[1], node->kids[node->count - 1]);
}

void py_exec_while(Machine *m, PyNode *node)
{
    Loop loop = {NULL, node->kids[0], run_statements, node->kids[1]};
    run_loop(m, &loop, NULL, node->kids[node->count - 1]);
}

static void run_clauses(Machine *m, const Loop *outer);

static void run_filtered(Machine *m, void *loop)
{
    run_clauses(m, loop);
}

static void add_element(Machine *m, PyNode *element, Cell *result)
{
    if (element->kind != PY_PAIR) {
        py_append(m, result, py_eval(m, element));
        return;
    }
    const Value *key = py_eval(m, element->kids[0]);
    py_set_item(m, py_site(m, element), result->value, key, py_eval(m, element->kids[1]));
}

/* Runs the clauses that follow the one of `outer`. */
static void run_clauses(Machine *m, const Loop *outer)
{
    budget_enter(m->budget);
    Loop loop = {.body = run_clauses, outer->node, outer->clause + 1, outer->result};
    PyNode *clause = loop.clause < loop.node->count ? loop.node->kids[loop.clause] : NULL;
    if (!clause) {
        add_element(m, loop.node->kids[0], loop.result);
    } else if (clause->kind == PY_FOR_CLAUSE) {
        loop.target = clause->kids[0];
        run_loop(m, &loop, clause->kids[1], clause);
    } else {
        PyNode *test = clause->kind == PY_IF_CLAUSE ? clause->kids[0] : clause;
        py_eval(m, test);
        py_branch(m, test, run_filtered, NULL, &loop);
    }
    budget_leave(m->budget);
}

const Value *py_eval_comprehension(Machine *m, PyNode *node)
{
    const Value *result =
        node->kids[0]->kind == PY_PAIR ? py_dict(m, &(Entries){0}) : py_list(m, (Values){0}, NULL);
    Cell *outer = m->frame->scope, *scope = py_scope(m, outer);
    scope->name = STR("comprehension");
    m->frame->scope = scope;
    run_clauses(m, &(Loop){.node = node, .result = result->alts[0].pointer});
    m->frame->scope = outer;
    scope->finished = !scope->captured;
    return result;
}
