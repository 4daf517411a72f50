/* `match` statements. Every case is analysed. */
#include "lang/python/interpret.h"

/* Anything within the subject, for patterns that take it apart. */
static const Value *any_part(Machine *m, Site site, const Value *subject)
{
    const Value *any = NULL;
    FOR_EACH (one, m->arena, ev_contents(m, site, subject)) {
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
    Site site = ev_site(m, pattern);
    if (pattern->kind == AST_NAME) {
        ev_assign(m, pattern, subject);
    } else if (pattern->kind == PY_EITHER) {
        RunState before = ev_save(m), done = {0};
        for (size_t i = 0; i < pattern->count; i++) {
            ev_restore(m, before);
            bind_pattern(m, pattern->kids[i], subject);
            ev_collect(m, &done);
        }
        ev_restore(m, done.reach ? done : before);
    } else if (pattern->kind == AST_KEYWORD) {
        bind_pattern(m, pattern->kids[1], subject);
    } else if (pattern->kind == AST_TUPLE || pattern->kind == AST_LIST) {
        Items all = ev_elements(m, site, subject), items = items_sure(m->arena, &all);
        bool aligned = true;
        for (size_t i = 0; i < pattern->count; i++) {
            bool is_star = pattern->kids[i]->kind == AST_STAR;
            aligned &= !is_star && i < items.count;
            bind_pattern(m, pattern->kids[i],
                         is_star   ? subject
                         : aligned ? items.items[i]
                                   : any_part(m, site, subject));
        }
    } else if (pattern->kind != AST_ATTRIBUTE) {
        bool is_class = pattern->kind == PY_PATTERN && pattern->count &&
                        pattern->kids[0]->span.start == pattern->span.start &&
                        pattern->kids[0]->kind == AST_NAME;
        const Value *part = pattern->kind == PY_PATTERN ? any_part(m, site, subject) : subject;
        for (size_t i = is_class; i < pattern->count; i++)
            if (pattern->kids[i])
                bind_pattern(m, pattern->kids[i], part);
    }
    budget_leave(m->budget);
}

static void exec_case(Machine *m, Ast *node, const Value *subject)
{
    if (node->kind != PY_CASE) {
        ev_exec(m, node);
        return;
    }
    Ast patterns = {AST_TUPLE, node->count - 1, node->kids, node->span};
    Ast *guard = patterns.count ? node->kids[patterns.count - 1] : NULL;
    patterns.count -= guard && guard->kind == AST_IF_CLAUSE;
    bind_pattern(m, patterns.count == 1 ? node->kids[0] : &patterns, subject);
    if (guard && guard->kind == AST_IF_CLAUSE)
        ev_eval(m, guard);
    ev_exec(m, node->kids[node->count - 1]);
}

void py_exec_match(Machine *m, Ast *node)
{
    Ast subjects = {AST_TUPLE, node->count - 1, node->kids, node->span};
    const Value *subject = ev_eval(m, subjects.count == 1 ? node->kids[0] : &subjects);
    subject = ev_assumed(m, subject);
    const Ast *cases = node->kids[node->count - 1];
    RunState before = ev_save(m), done = before;
    m->analysis->uncertain++;
    for (size_t i = 0; i < cases->count; i++) {
        ev_restore(m, before);
        exec_case(m, cases->kids[i], subject);
        ev_collect(m, &done);
    }
    m->analysis->uncertain--;
    ev_restore(m, done);
}
