/* Statements that choose: if, try, with and match. Every arm is analysed, and the states joined. */
#include "lang/python/interpret.h"

/* A choice among arms, which are taken one after another: a chain of `elif`s does not nest. */
typedef struct {
    State done;
    Picks picks; /* of the first test that chose among the entries of a listing */
    unsigned uncertain;
} Choice;

static void run_block(Machine *m, void *block)
{
    py_exec(m, block);
}

/* Runs the arm where an evaluated test held, and leaves the state in which it failed. */
static void take_arm(Machine *m, Choice *choice, const PyNode *test, Arm *arm, void *context)
{
    Picks picks = py_find_picks(m, test);
    State before = py_save(m);
    size_t deletes = m->deletes;
    m->analysis->uncertain++;
    py_apply_picks(m, &picks);
    py_assume(m, test, true);
    arm(m, context);
    py_collect(m, &choice->done);

    py_restore(m, before);
    if (m->deletes == deletes) /* if both arms delete, the test spares nothing */
        py_apply_picks(m, &picks);
    py_assume(m, test, false);
    if (choice->picks.count == 0)
        choice->picks = picks;
}

static void end_choice(Machine *m, const Choice *choice)
{
    m->analysis->uncertain = choice->uncertain;
    bool both = choice->done.live && m->live;
    py_resume(m, choice->done);
    if (both)
        py_undo_picks(m, &choice->picks);
}

void py_branch(Machine *m, const PyNode *test, Arm *yes, Arm *no, void *context)
{
    Choice choice = {.uncertain = m->analysis->uncertain};
    take_arm(m, &choice, test, yes, context);
    if (no)
        no(m, context);
    end_choice(m, &choice);
}

static bool is_main_guard(const PyNode *test)
{
    return test->kind == PY_COMPARE && test->count == 2 && str_is(test->text, "==") &&
           test->kids[0]->kind == PY_NAME && str_is(test->kids[0]->text, "__name__") &&
           test->kids[1]->kind == PY_STRING && str_is(test->kids[1]->text, "__main__");
}

static bool exec_main_guard(Machine *m, PyNode *node)
{
    Str name;
    if (node->count != 2 || !is_main_guard(node->kids[0]) ||
        !value_known_text(py_eval(m, node->kids[0]->kids[0]), &name))
        return false;
    if (str_is(name, "__main__"))
        py_exec(m, node->kids[1]);
    return str_is(name, "__main__") || str_equal(name, py_module_of(m->frame->scope)->name);
}

void py_exec_if(Machine *m, PyNode *node)
{
    if (exec_main_guard(m, node))
        return;
    Choice choice = {.uncertain = m->analysis->uncertain};
    for (size_t i = 1; i < node->count; i++) {
        PyNode *clause = i == 1 ? node : node->kids[i];
        if (clause->kind == PY_IF || clause->kind == PY_ELIF) {
            py_eval(m, clause->kids[0]);
            take_arm(m, &choice, clause->kids[0], run_block, clause->kids[1]);
        } else {
            py_exec(m, clause);
        }
    }
    end_choice(m, &choice);
}

/* A stretch of code that an exception may cut short anywhere. */
typedef struct {
    State start;
    size_t trail;
    const Value *outer_cwd;
} Attempt;

static Attempt begin_attempt(Machine *m)
{
    Attempt attempt = {py_save(m), m->trail.count, m->tried_cwd};
    m->tried_cwd = m->process->cwd;
    m->raised = m->trying ? m->raised : NULL;
    m->trying++;
    return attempt;
}

/* The state at its start, joined with everything that has been written since. */
static State interrupted_state(Machine *m, const Attempt *attempt)
{
    State now = py_save(m);
    py_restore(m, attempt->start);
    budget_spend(m->budget, m->trail.count - attempt->trail);
    for (size_t i = attempt->trail; i < m->trail.count; i++) {
        Write write = m->trail.items[i];
        if (!m->store.slots.items[write.slot].cell->finished)
            store_set(&m->store, write.slot,
                      value_join(m->arena, store_get(m->store.root, write.slot), write.value));
    }
    m->process->cwd = m->tried_cwd;
    m->process->environment = py_join_environments(m, attempt->start.environment, now.environment);
    State interrupted = py_save(m);
    py_restore(m, now);
    return interrupted;
}

static void end_attempt(Machine *m, const Attempt *attempt)
{
    m->tried_cwd = value_join(m->arena, attempt->outer_cwd, m->tried_cwd);
    if (--m->trying == 0) {
        m->trail.count = 0;
        m->tried_cwd = NULL;
    }
}

static void exec_handler(Machine *m, PyNode *handler)
{
    for (size_t i = 0; i + 1 < handler->count; i++) {
        PyNode *type = handler->kids[i];
        py_eval(m, type->kind == PY_AS ? type->kids[0] : type);
        if (type->kind == PY_AS)
            py_assign(m, type->kids[1], value_join(m->arena, m->unknown, m->raised));
    }
    py_exec(m, handler->kids[handler->count - 1]);
}

static void exec_handled(Machine *m, PyNode *node)
{
    if (node->count < 2 || node->kids[1]->kind != PY_HANDLER) {
        py_exec(m, node->kids[0]);
        return;
    }
    Attempt attempt = begin_attempt(m);
    py_exec(m, node->kids[0]);
    State interrupted = interrupted_state(m, &attempt);
    end_attempt(m, &attempt);

    m->analysis->uncertain++;
    for (size_t i = 1; i < node->count; i++)
        if (node->kids[i]->kind == PY_ELSE)
            py_exec(m, node->kids[i]);
    State done = py_save(m);
    for (size_t i = 1; i < node->count && node->kids[i]->kind == PY_HANDLER; i++) {
        py_restore(m, interrupted);
        exec_handler(m, node->kids[i]);
        py_collect(m, &done);
    }
    m->analysis->uncertain--;
    py_restore(m, done);
}

typedef struct {
    State exits[EXIT_KINDS];
} Exits;

/* Sets the frame's pending exits aside, so that those of the code that follows can be told. */
static Exits hide_exits(Machine *m)
{
    Exits outer;
    memcpy(outer.exits, m->frame->exits, sizeof outer.exits);
    memset(m->frame->exits, 0, sizeof outer.exits);
    return outer;
}

/* Runs `cleanup` on each way out since hide_exits(), the ordinary one last. */
static void clean_up(Machine *m, Exits outer, Arm *cleanup, void *context)
{
    State ordinary = py_save(m);
    Exits inner;
    memcpy(inner.exits, m->frame->exits, sizeof inner.exits);
    memcpy(m->frame->exits, outer.exits, sizeof outer.exits);
    bool cleaned = false;
    for (ExitKind kind = 0; kind < EXIT_KINDS; kind++) {
        if (!inner.exits[kind].reached)
            continue;
        py_restore(m, inner.exits[kind]);
        m->analysis->uncertain++;
        cleanup(m, context);
        m->analysis->uncertain--;
        py_leave(m, kind);
        cleaned = true;
    }
    py_restore(m, ordinary);
    if (ordinary.live || !cleaned)
        cleanup(m, context);
}

void py_exec_try(Machine *m, PyNode *node)
{
    PyNode *last = node->kids[node->count - 1];
    if (last->kind != PY_FINALLY) {
        exec_handled(m, node);
        return;
    }
    Exits outer = hide_exits(m);
    Attempt attempt = begin_attempt(m);
    exec_handled(m, node);
    py_join(m, &m->frame->exits[EXIT_RAISE], interrupted_state(m, &attempt));
    end_attempt(m, &attempt);
    clean_up(m, outer, run_block, last);
}

/* A context manager that has been entered. */
typedef struct {
    Site site;
    const Value *manager;
    const Value *cwd; /* to go back to, or NULL */
} Entered;

static const Value *enter_one(Machine *m, const Value *one, const void *context)
{
    Call call = {*(const Site *)context};
    const Cell *cell = py_as_cell(one, CELL_CONTAINER);
    /* A generator has already run to its end, so go back to where it yielded. */
    if (cell && cell->container.is_generator) {
        m->process->cwd = cell->container.cwd ? cell->container.cwd : m->process->cwd;
        return py_any_element(m, call.site, one);
    }
    const Value *entered = py_call_special(m, one, STR("__enter__"), &call);
    entered = entered ? entered : py_call_special(m, one, STR("__aenter__"), &call);
    return entered ? entered : one;
}

const Value *py_enter(Machine *m, Site site, const Value *manager)
{
    return py_each(m, manager, enter_one, &site);
}

static const Value *exit_one(Machine *m, const Value *one, const void *context)
{
    const Entered *entered = context;
    Call call = {entered->site, .more = m->unknown};
    if (py_as_cell(one, CELL_CONTAINER))
        m->process->cwd = entered->cwd;
    else if (!py_call_special(m, one, STR("__exit__"), &call))
        py_call_special(m, one, STR("__aexit__"), &call);
    return one;
}

static void exit_manager(Machine *m, void *context)
{
    const Entered *entered = context;
    py_each(m, entered->manager, exit_one, entered);
}

static void exec_with_items(Machine *m, PyNode *node, size_t index)
{
    const PyNode *items = node->kids[0];
    if (index == items->count) {
        py_exec(m, node->kids[1]);
        return;
    }
    budget_enter(m->budget);
    PyNode *item = items->kids[index];
    Entered entered = {py_site(m, item), py_eval(m, item->kind == PY_AS ? item->kids[0] : item)};
    entered.cwd = m->process->cwd;
    const Value *value = py_enter(m, entered.site, entered.manager);
    if (item->kind == PY_AS)
        py_assign(m, item->kids[1], value);

    Exits outer = hide_exits(m);
    exec_with_items(m, node, index + 1);
    py_resume(m, m->frame->exits[EXIT_RAISE]); /* the manager may swallow the exception */
    clean_up(m, outer, exit_manager, &entered);
    budget_leave(m->budget);
}

void py_exec_with(Machine *m, PyNode *node)
{
    exec_with_items(m, node, 0);
}

/* Anything within the subject, for patterns that take it apart. */
static const Value *any_part(Machine *m, Site site, const Value *subject)
{
    const Value *parts = py_contents(m, site, subject), *any = NULL;
    for (size_t i = 0; i < parts->count; i++) {
        Alt alt = parts->alts[i];
        const Cell *cell = alt.kind == ALT_PRIVATE ? alt.pointer : NULL;
        const Value *part = value_alt(m->arena, parts, i);
        if (alt.kind == ALT_LIST || alt.kind == ALT_DICT)
            part = items_any(m->arena, alt.items);
        else if (cell && cell->kind == CELL_INSTANCE)
            part = items_any(m->arena, py_members(m, cell));
        any = value_join(m->arena, any, part);
    }
    return any ? any : m->unknown;
}

static void bind_pattern(Machine *m, PyNode *pattern, const Value *subject)
{
    budget_enter(m->budget);
    Site site = py_site(m, pattern);
    if (pattern->kind == PY_NAME) {
        py_assign(m, pattern, subject);
    } else if (pattern->kind == PY_EITHER) {
        State before = py_save(m), done = {0};
        for (size_t i = 0; i < pattern->count; i++) {
            py_restore(m, before);
            bind_pattern(m, pattern->kids[i], subject);
            py_collect(m, &done);
        }
        py_restore(m, done.reached ? done : before);
    } else if (pattern->kind == PY_KEYWORD) {
        bind_pattern(m, pattern->kids[1], subject);
    } else if (pattern->kind == PY_TUPLE || pattern->kind == PY_LIST) {
        Items all = py_elements(m, site, subject), items = items_sure(m->arena, &all);
        bool aligned = true;
        for (size_t i = 0; i < pattern->count; i++) {
            bool is_star = pattern->kids[i]->kind == PY_STAR;
            aligned &= !is_star && i < items.count;
            bind_pattern(m, pattern->kids[i],
                         is_star   ? subject
                         : aligned ? items.items[i]
                                   : any_part(m, site, subject));
        }
    } else if (pattern->kind != PY_ATTRIBUTE) {
        bool is_class = pattern->kind == PY_PATTERN && pattern->count &&
                        pattern->kids[0]->span.start == pattern->span.start &&
                        pattern->kids[0]->kind == PY_NAME;
        const Value *part = pattern->kind == PY_PATTERN ? any_part(m, site, subject) : subject;
        for (size_t i = is_class; i < pattern->count; i++)
            if (pattern->kids[i])
                bind_pattern(m, pattern->kids[i], part);
    }
    budget_leave(m->budget);
}

static void exec_case(Machine *m, PyNode *node, const Value *subject)
{
    if (node->kind != PY_CASE) {
        py_exec(m, node);
        return;
    }
    PyNode patterns = {PY_TUPLE, node->count - 1, node->kids, node->span};
    PyNode *guard = patterns.count ? node->kids[patterns.count - 1] : NULL;
    patterns.count -= guard && guard->kind == PY_IF_CLAUSE;
    bind_pattern(m, patterns.count == 1 ? node->kids[0] : &patterns, subject);
    if (guard && guard->kind == PY_IF_CLAUSE)
        py_eval(m, guard);
    py_exec(m, node->kids[node->count - 1]);
}

void py_exec_match(Machine *m, PyNode *node)
{
    PyNode subjects = {PY_TUPLE, node->count - 1, node->kids, node->span};
    const Value *subject = py_eval(m, subjects.count == 1 ? node->kids[0] : &subjects);
    const PyNode *cases = node->kids[node->count - 1];
    State before = py_save(m), done = before;
    m->analysis->uncertain++;
    for (size_t i = 0; i < cases->count; i++) {
        py_restore(m, before);
        exec_case(m, cases->kids[i], subject);
        py_collect(m, &done);
    }
    m->analysis->uncertain--;
    py_restore(m, done);
}
