/* `match` statements. Only literal patterns rule a case out. */
#include "lang/python/interpret.h"

/* Anything within the subject, for patterns that take it apart. */
static const Value *any_part(Machine *m, const Value *subject)
{
    const Value *any = NULL;
    FOR_EACH (one, m->arena, ev_contents(m, subject)) {
        const Cell *instance = ev_as_cell(one, CELL_INSTANCE);
        Alt alt = alt_of(instance ? ev_members(m, instance) : one);
        bool has_items = alt.kind == ALT_LIST || alt.kind == ALT_DICT;
        any = value_join(m->arena, any, has_items ? items_any(m->arena, alt.items) : one);
    }
    return any ? any : m->unknown;
}

static void bind_pattern(Machine *m, Ast *pattern, const Value *subject)
{
    budget_enter(m->budget);
    if (pattern->kind == AST_NAME) {
        ev_assign(m, NULL, pattern, subject);
    } else if (pattern->kind == PY_EITHER) {
        RunState before = ev_save(m), done = {0};
        for (size_t i = 0; i < pattern->count; i++) {
            ev_restore(m, before);
            bind_pattern(m, pattern->kids[i], subject);
            ev_collect(m, &done);
        }
        ev_restore(m, done.reach ? done : before);
    } else if (pattern->kind == AST_TUPLE || pattern->kind == AST_LIST) {
        Items all = ev_elements(m, subject), items = items_sure(m->arena, &all);
        bool aligned = true;
        for (size_t i = 0; i < pattern->count; i++) {
            bool is_star = pattern->kids[i]->kind == AST_STAR;
            aligned &= !is_star && i < items.count;
            bind_pattern(m, pattern->kids[i],
                         is_star   ? subject
                         : aligned ? items.items[i]
                                   : any_part(m, subject));
        }
    } else if (pattern->kind != AST_ATTRIBUTE) {
        bool is_class = pattern->kind == PY_PATTERN && pattern->count &&
                        pattern->kids[0]->span.start == pattern->span.start &&
                        pattern->kids[0]->kind == AST_NAME;
        const Value *part = pattern->kind == PY_PATTERN ? any_part(m, subject) : subject;
        for (size_t i = is_class || pattern->kind == AST_KEYWORD; i < pattern->count; i++)
            if (pattern->kids[i])
                bind_pattern(m, pattern->kids[i], part);
    }
    budget_leave(m->budget);
}

static bool is_literal(const Ast *pattern)
{
    return pattern->kind == AST_STRING || pattern->kind == AST_NONE ||
           pattern->kind == AST_ATTRIBUTE;
}

/* Runs the case, and gives the state in which the next is tried. */
static RunState exec_case(Machine *m, Ast *node, const Value *subject)
{
    RunState next = ev_save(m);
    if (node->kind != PY_CASE || node->count < 2) {
        ev_exec(m, node);
        return next;
    }
    Ast *pattern = node->kids[0], *guard = node->count > 2 ? node->kids[1] : NULL;
    Ast choices = pattern->kind == PY_EITHER ? *pattern : (Ast){.count = 1, &pattern};
    bool is_plain = choices.count > 0;
    for (size_t i = 0; i < choices.count; i++)
        is_plain &= is_literal(choices.kids[i]);
    if (is_plain) {
        choices.kind = AST_TUPLE;
        Fork fork = ev_fork(m, NULL, subject, &ev_is_member, ev_eval(m, &choices));
        next = guard ? next : fork.no;
        ev_restore(m, fork.yes);
    } else {
        bind_pattern(m, pattern, ev_assumed(m, subject));
    }
    if (guard)
        ev_eval(m, guard);
    ev_exec(m, node->kids[node->count - 1]);
    return next;
}

void py_exec_match(Machine *m, Ast *node)
{
    const Value *subject = ev_eval(m, node->kids[0]);
    const Ast *cases = node->kids[node->count - 1];
    RunState done = {0};
    m->analysis->uncertain++;
    for (size_t i = 0; i < cases->count; i++) {
        RunState next = exec_case(m, cases->kids[i], subject);
        ev_collect(m, &done);
        ev_restore(m, next);
    }
    m->analysis->uncertain--;
    ev_resume(m, done);
}
