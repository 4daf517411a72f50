#include "syntax/ast.h"

#include "base/limits.h"

Ast *ast_node(Arena *arena, AstKind kind, Span span, Ast *const *kids, size_t count)
{
    Ast *node = arena_alloc(arena, sizeof *node + count * sizeof(Ast *));
    *node = (Ast){kind, count, (Ast **)(node + 1), span};
    for (size_t i = 0; i < count; i++)
        node->kids[i] = kids[i];
    return node;
}

void ast_gap(Arena *arena, AstProgram *program, Span span, const char *cause)
{
    if (program->gaps.count < LIMIT_SYNTAX_GAPS)
        PUSH(arena, &program->gaps, (AstGap){span, cause});
}
