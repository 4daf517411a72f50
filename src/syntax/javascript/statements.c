/* Blocks, with what they hoist, and the statements that steer. */
#include "syntax/javascript/lowering.h"

typedef struct {
    Asts functions, imports, others;
    bool declares;
} JsStatements;

static JsRole role_of(const JsNode *statement)
{
    const JsNode *declaration =
        statement->form->role == ROLE_EXPORT ? js_field(statement, "declaration") : NULL;
    if (statement->form->role == ROLE_EXPORT && js_field(statement, "source"))
        return ROLE_IMPORT;
    return (declaration ? declaration : statement)->form->role;
}

static void add_statement(JsLowering *lowering, JsStatements *all, const JsNode *node)
{
    JsRole role = role_of(node);
    Ast *statement = js_lower(lowering, node);
    Asts *group = role == ROLE_HOISTED  ? &all->functions
                  : role == ROLE_IMPORT ? &all->imports
                                        : &all->others;
    PUSH(lowering->arena, group, statement);
    all->declares |= role == ROLE_HOISTED || role == ROLE_LEXICAL;
    /* Outside strict mode, a block's function is also seen after the block. */
    if (role == ROLE_HOISTED && lowering->body->blocks)
        PUSH(lowering->arena, group,
             js_with_number(js_leaf(lowering, JS_VAR, node, statement->text), 1));
}

static void add_all(JsLowering *lowering, Asts *to, Asts more)
{
    for (size_t i = 0; i < more.count; i++)
        PUSH(lowering->arena, to, more.items[i]);
}

static Asts in_order(JsLowering *lowering, Asts first, const JsStatements *all)
{
    add_all(lowering, &first, all->functions);
    add_all(lowering, &first, all->imports);
    add_all(lowering, &first, all->others);
    return first;
}

static JsStatements lower_statements(JsLowering *lowering, const JsNode *block)
{
    JsStatements all = {0};
    FOR_CHILDREN (child, block)
        add_statement(lowering, &all, child);
    return all;
}

Ast *js_lower_block(JsLowering *lowering, const JsNode *node)
{
    lowering->body->blocks++;
    JsStatements all = lower_statements(lowering, node);
    lowering->body->blocks--;
    return js_make(lowering, all.declares ? AST_SCOPE : AST_BLOCK, node,
                   in_order(lowering, (Asts){0}, &all));
}

Ast *js_lower_body(JsLowering *lowering, const JsNode *block, Asts first)
{
    JsStatements all = lower_statements(lowering, block);
    add_all(lowering, &first, lowering->body->variables);
    add_all(lowering, &all.others, lowering->body->exports);
    return js_make(lowering, AST_BLOCK, block, in_order(lowering, first, &all));
}

Ast *js_lower_program(JsLowering *lowering, const JsNode *node)
{
    Ast *body = js_lower_body(lowering, node, (Asts){0});
    const JsNode *last = NULL;
    FOR_CHILDREN (child, node)
        last = child;
    Ast **end = last && body->count ? &body->kids[body->count - 1] : NULL;
    if (end && last->form->role == ROLE_EXPRESSION_STATEMENT && (*end)->kind != AST_HOLE)
        *end = MAKE(
            lowering, AST_SEQUENCE, last,
            MAKE(lowering, JS_LAST, last, (*end)->kind == JS_DETACHED ? (*end)->kids[0] : *end));
    return body;
}

void js_bound_names(JsLowering *lowering, Ast *node, Asts *names)
{
    AstKind kind = node->kind;
    if (kind == AST_NAME || ((kind == AST_FUNCTION || kind == AST_CLASS) && node->text.len))
        PUSH(lowering->arena, names,
             js_with_text(ast_node(lowering->arena, AST_NAME, node->span, NULL, 0), node->text));
    bool is_list = kind == AST_BLOCK || kind == AST_LIST || kind == AST_DICT;
    bool is_first = kind == AST_ASSIGN || kind == AST_DECLARE || kind == AST_DEFAULT ||
                    kind == AST_STAR || kind == AST_DOUBLE_STAR;
    budget_enter(lowering->budget);
    for (size_t i = 0; i < node->count; i++)
        if (is_list || (is_first && i == 0) || (kind == AST_PAIR && i == 1))
            js_bound_names(lowering, node->kids[i], names);
    budget_leave(lowering->budget);
}

static void hoist(JsLowering *lowering, Ast *target)
{
    Asts *variables = &lowering->body->variables;
    size_t first = variables->count;
    js_bound_names(lowering, target, variables);
    for (size_t i = first; i < variables->count; i++)
        variables->items[i]->kind = JS_VAR;
}

Ast *js_lower_variables(JsLowering *lowering, const JsNode *node)
{
    Asts all = {0};
    FOR_CHILDREN (child, node) {
        const JsNode *given = js_field(child, "value");
        Ast *target = js_lower(lowering, child->is_damaged ? child : js_field(child, "name"));
        if (node->form->role == ROLE_LEXICAL) {
            PUSH(lowering->arena, &all,
                 js_declare(lowering, child, target,
                            js_lower(lowering, child->is_damaged ? NULL : given)));
            continue;
        }
        hoist(lowering, target);
        PUSH(lowering->arena, &all,
             given && !child->is_damaged
                 ? MAKE(lowering, AST_ASSIGN, child, target, js_lower(lowering, given))
                 : target);
    }
    return all.count == 1 ? all.items[0] : js_make(lowering, AST_BLOCK, node, all);
}

Ast *js_lower_if(JsLowering *lowering, const JsNode *node)
{
    Asts kids = {0};
    PUSH(lowering->arena, &kids, js_lower_test(lowering, js_field(node, "condition")));
    PUSH(lowering->arena, &kids, js_lower(lowering, js_field(node, "consequence")));
    for (const JsNode *clause = js_field(node, "alternative"); clause;) {
        const JsNode *next = js_named(clause->first);
        if (clause->is_damaged || !next || next->is_damaged || next->form != node->form) {
            PUSH(lowering->arena, &kids,
                 js_make(lowering, AST_ELSE, clause, js_lower_each(lowering, clause)));
            break;
        }
        PUSH(lowering->arena, &kids,
             MAKE(lowering, AST_ELIF, next, js_lower_test(lowering, js_field(next, "condition")),
                  js_lower(lowering, js_field(next, "consequence"))));
        clause = js_field(next, "alternative");
    }
    return js_make(lowering, AST_IF, node, kids);
}

static Ast *loop_body(JsLowering *lowering, const JsNode *loop)
{
    return MAKE(lowering, AST_BLOCK, loop, js_lower(lowering, js_field(loop, "body")));
}

Ast *js_lower_while(JsLowering *lowering, const JsNode *node)
{
    Ast *test = js_lower_test(lowering, js_field(node, "condition"));
    return js_with_number(MAKE(lowering, AST_WHILE, node, test, loop_body(lowering, node)),
                          js_has_token(lowering, node, "do"));
}

Ast *js_lower_for(JsLowering *lowering, const JsNode *node)
{
    const JsNode *condition = js_field(node, "condition");
    Ast *start = js_lower(lowering, js_field(node, "initializer"));
    Ast *test = condition ? js_lower_test(lowering, condition) : js_integer(lowering, node, 1);
    Ast *step = MAKE(lowering, AST_STEP, node, js_lower(lowering, js_field(node, "increment")));
    return MAKE(lowering, AST_SCOPE, node, start,
                MAKE(lowering, AST_WHILE, node, test, loop_body(lowering, node), step));
}

Ast *js_lower_for_in(JsLowering *lowering, const JsNode *node)
{
    const JsNode *right = js_field(node, "right"), *first_value = js_field(node, "value");
    Ast *target = js_lower(lowering, js_field(node, "left"));
    if (js_has_token(lowering, node, "var"))
        hoist(lowering, target);
    if (js_has_token(lowering, node, "const") || js_has_token(lowering, node, "let") ||
        js_has_token(lowering, node, "using"))
        target = MAKE(lowering, AST_DECLARE, node, target);
    Ast *items = MAKE(lowering, js_has_token(lowering, node, "in") ? JS_KEYS : JS_ITERATED,
                      right ? right : node, js_lower(lowering, right));
    Ast *loop = MAKE(lowering, AST_FOR, node, target, items, loop_body(lowering, node));
    return first_value ? MAKE(lowering, AST_SCOPE, node, js_lower(lowering, first_value), loop)
                       : loop;
}

Ast *js_lower_switch(JsLowering *lowering, const JsNode *node)
{
    Asts kids = {0}, hoisted = {0};
    PUSH(lowering->arena, &kids, js_lower(lowering, js_field(node, "value")));
    lowering->body->blocks++;
    FOR_CHILDREN (arm, js_field(node, "body")) {
        const JsNode *label = js_field(arm, "value");
        JsStatements all = {0};
        FOR_CHILDREN (child, arm)
            if (child != label)
                add_statement(lowering, &all, child);
        add_all(lowering, &hoisted, all.functions);
        PUSH(lowering->arena, &kids,
             MAKE(lowering, AST_CASE, arm, label ? js_lower(lowering, label) : NULL,
                  js_make(lowering, AST_BLOCK, arm, all.others)));
    }
    lowering->body->blocks--;
    PUSH(lowering->arena, &hoisted, js_make(lowering, AST_SWITCH, node, kids));
    return js_make(lowering, AST_SCOPE, node, hoisted);
}

Ast *js_lower_try(JsLowering *lowering, const JsNode *node)
{
    const JsNode *handler = js_field(node, "handler"), *last = js_field(node, "finalizer");
    const JsNode *parameter = js_field(handler, "parameter");
    Asts kids = {0};
    PUSH(lowering->arena, &kids, js_lower(lowering, js_field(node, "body")));
    if (handler) {
        /* The error goes by a hidden name, so that only the handler sees it by its own. */
        Ast *error = js_leaf(lowering, AST_NAME, handler, STR("<error>"));
        Ast *block = js_lower(lowering, js_field(handler, "body"));
        if (parameter)
            block =
                MAKE(lowering, AST_SCOPE, handler,
                     js_declare(lowering, parameter, js_lower(lowering, parameter), error), block);
        Ast *naming = MAKE(lowering, AST_AS, handler, js_lower(lowering, NULL),
                           MAKE(lowering, AST_DECLARE, handler, error));
        PUSH(lowering->arena, &kids, MAKE(lowering, AST_HANDLER, handler, naming, block));
    }
    if (last)
        PUSH(lowering->arena, &kids,
             js_make(lowering, AST_FINALLY, last, js_lower_each(lowering, last)));
    return js_make(lowering, AST_TRY, node, kids);
}

static Str pass_label(JsLowering *lowering, Str label)
{
    return str_concat(lowering->arena, label, STR(" pass"));
}

Ast *js_lower_label(JsLowering *lowering, const JsNode *node)
{
    Str label = js_spelling(lowering, js_field(node, "label"));
    Ast *statement = js_lower(lowering, js_field(node, "body")), *loop = statement;
    while ((loop->kind == AST_LABEL || loop->kind == AST_SCOPE) && loop->count)
        loop = loop->kids[loop->count - 1];
    if (loop->kind == AST_FOR || loop->kind == AST_WHILE) {
        Ast **block = &loop->kids[loop->kind == AST_FOR ? 2 : 1];
        *block = js_with_text(MAKE(lowering, AST_LABEL, node, *block), pass_label(lowering, label));
    }
    return js_with_text(MAKE(lowering, AST_LABEL, node, statement), label);
}

Ast *js_lower_jump(JsLowering *lowering, const JsNode *node)
{
    Str label = js_spelling(lowering, js_field(node, "label"));
    if (js_has_token(lowering, node, "break"))
        return js_leaf(lowering, AST_BREAK, node, label);
    return label.len ? js_leaf(lowering, AST_BREAK, node, pass_label(lowering, label))
                     : js_leaf(lowering, AST_CONTINUE, node, label);
}

Ast *js_lower_with(JsLowering *lowering, const JsNode *node)
{
    ast_gap(lowering->arena, lowering->program, node->span, "`with` hides what names mean");
    return js_lower_children(lowering, node);
}
