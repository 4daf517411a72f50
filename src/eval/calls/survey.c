/* Reading a function's body once, for what it may assign whenever it runs. A library may call it at
 * a time when we do not, so no test of those variables is sure. */
#include "eval/eval.h"

typedef struct {
    Machine *m;
    Definition *definition;
    bool is_constructor;
} Survey;

static void note_name(Machine *m, Str name)
{
    if (!table_get(m->unstable, name))
        m->unstable = table_set(m->arena, m->unstable, name, m->none);
}

static void note_target(const Survey *survey, const Ast *target, bool is_shared)
{
    Machine *m = survey->m;
    AstKind kind = target->kind;
    bool is_part = kind == AST_ATTRIBUTE || kind == AST_SUBSCRIPT;
    survey->definition->sets_attributes |= is_part;
    if (kind == AST_NAME ? is_shared : kind == AST_ATTRIBUTE && !survey->is_constructor)
        note_name(m, target->text);
    if (kind == AST_ATTRIBUTE && !m->semantics->entries_are_attributes)
        return;
    is_shared = kind == AST_DECLARE ? target->number == DECLARE_MODULE : is_shared || is_part;
    budget_enter(m->budget);
    for (size_t i = 0; i < (is_part || kind == AST_DEFAULT ? 1 : target->count); i++)
        if (target->kids[i])
            note_target(survey, target->kids[i], is_shared);
    budget_leave(m->budget);
}

static void survey_node(const Survey *survey, Ast *node)
{
    Machine *m = survey->m;
    AstKind kind = node->kind;
    budget_enter(m->budget);
    survey->definition->is_generator |= kind == AST_YIELD;
    if (kind == AST_ASSIGN || kind == AST_AUGMENT)
        note_target(survey, node->kids[0], m->semantics->assigns_outward);
    if (kind == AST_FUNCTION)
        ev_definition(m, node);
    for (size_t i = 0; kind != AST_FUNCTION && i < node->count; i++) {
        Ast *kid = node->kids[i];
        if (kind == AST_GLOBAL || kind == AST_NONLOCAL)
            note_name(m, kid->text);
        else if (kid && kid->count)
            survey_node(survey, kid);
    }
    budget_leave(m->budget);
}

Definition *ev_definition(Machine *m, Ast *node)
{
    if (!node->note) {
        node->note = NEW(m->arena, Definition);
        bool is_constructor = str_equal(node->text, m->semantics->constructor);
        survey_node(&(Survey){m, node->note, is_constructor}, node->kids[1]);
    }
    return node->note;
}
