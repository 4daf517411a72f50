/* Simple statements, and finding what runs the others. */
#include "eval/eval.h"

/* Also a clause that a syntax error has parted from its statement. */
static void exec_block(Machine *m, Ast *node)
{
    for (size_t i = 0; i < node->count; i++)
        if (node->kids[i])
            ev_exec(m, node->kids[i]);
}

void ev_exec_arm(Machine *m, void *node)
{
    ev_exec(m, node);
}

static void exec_scope(Machine *m, Ast *node)
{
    Cell *block = ev_enter_block(m);
    exec_block(m, node);
    ev_leave_block(m, block);
}

static void exec_definition(Machine *m, Ast *node)
{
    Str name = (node->kind == AST_DECORATED ? node->kids[node->count - 1] : node)->text;
    const Value *value = ev_eval(m, node);
    if (name.len && m->semantics->assigns_outward)
        ev_set(m, m->frame->scope, name, value);
    else if (name.len)
        ev_bind(m, name, value);
}

static void exec_return(Machine *m, Ast *node)
{
    const Value *value = node->count ? ev_eval_result(m, node->kids[0]) : m->none;
    if (m->reach > REACH_RULED_OUT)
        m->frame->result = ev_either(m, m->frame->result, value);
    ev_leave(m, &m->frame->exits[EXIT_RETURN]);
}

static void exec_raise(Machine *m, Ast *node)
{
    for (size_t i = 0; i < node->count; i++) {
        const Value *error = ev_eval(m, node->kids[i]);
        if (m->trying && ev_as_cell(error, CELL_INSTANCE))
            m->raised = value_join(m->arena, m->raised, error);
    }
    ev_leave(m, &m->frame->exits[EXIT_RAISE]);
}

static void exec_label(Machine *m, Ast *node)
{
    Label label = {node->text, .outer = m->frame->labels};
    m->frame->labels = &label;
    exec_block(m, node);
    m->frame->labels = label.outer;
    ev_resume(m, label.broken);
}

static void exec_jump(Machine *m, Ast *node)
{
    Label *label = node->text.len ? m->frame->labels : NULL;
    while (label && !str_equal(label->name, node->text))
        label = label->outer;
    ExitKind kind = node->kind == AST_BREAK ? EXIT_BREAK : EXIT_CONTINUE;
    ev_leave(m, label ? &label->broken : &m->frame->exits[kind]);
}

static void exec_delete(Machine *m, Ast *node)
{
    for (size_t i = 0; i < node->count; i++)
        ev_assign(m, NULL, node->kids[i], NULL);
}

static void exec_outer_names(Machine *m, Ast *node)
{
    Cell *scope = m->frame->scope;
    const Value *where = node->kind == AST_GLOBAL ? ev_module_of(scope)->value : m->none;
    for (size_t i = 0; scope->kind == CELL_SCOPE && i < node->count; i++)
        scope->scope.outer_names =
            table_set(m->arena, scope->scope.outer_names, node->kids[i]->text, where);
}

static void exec_other(Machine *m, Ast *node)
{
    if (node->kind == AST_HOLE && text_has_open_hole(node->text))
        ev_unresolved(m, (Str){0}, m->frame->unit->taint);
    else if (node->kind >= AST_BLOCK && node->kind < AST_OWN)
        exec_block(m, node);
    else if (node->kind != AST_STRING)
        ev_eval(m, node);
}

void ev_exec(Machine *m, Ast *node)
{
    static void (*const statements[AST_OWN])(Machine *, Ast *) = {
        [AST_SCOPE] = exec_scope,          [AST_IF] = ev_exec_if,
        [AST_WHILE] = ev_exec_loop,        [AST_FOR] = ev_exec_loop,
        [AST_SWITCH] = ev_exec_switch,     [AST_LABEL] = exec_label,
        [AST_TRY] = ev_exec_try,           [AST_FUNCTION] = exec_definition,
        [AST_CLASS] = exec_definition,     [AST_DECORATED] = exec_definition,
        [AST_RETURN] = exec_return,        [AST_RAISE] = exec_raise,
        [AST_BREAK] = exec_jump,           [AST_CONTINUE] = exec_jump,
        [AST_DELETE] = exec_delete,        [AST_GLOBAL] = exec_outer_names,
        [AST_NONLOCAL] = exec_outer_names,
    };
    budget_enter(m->budget);
    m->work++;
    Site outer = ev_move_to(m, node);
    bool is_listed = node->kind < AST_OWN && statements[node->kind];
    (is_listed ? statements[node->kind] : exec_other)(m, node);
    m->site = outer;
    budget_leave(m->budget);
}
