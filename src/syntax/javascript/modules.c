/* `import` and `export`. What is exported by name is stored when its module ends. */
#include "syntax/javascript/lowering.h"

static Ast *imported(JsLowering *lowering, const JsNode *at, const JsNode *source, Str name)
{
    return js_with_text(MAKE(lowering, JS_IMPORT, at, js_lower(lowering, source)), name);
}

static Ast *exported(JsLowering *lowering, const JsNode *at, Str name, Ast *value)
{
    return js_with_text(MAKE(lowering, JS_EXPORT, at, value), name);
}

static bool is_type(JsLowering *lowering, const JsNode *node)
{
    return js_has_token(lowering, node, "type") || js_has_token(lowering, node, "typeof");
}

/* The two names of `a as b`. The grammars make a token of `default`. */
static void read_specifier(JsLowering *lowering, const JsNode *specifier, Str *inner, Str *outer)
{
    const JsNode *name = js_field(specifier, "name"), *last = specifier->first;
    while (last && last->next)
        last = last->next;
    *inner = js_spelling(lowering, name ? name : specifier->first);
    *outer = js_spelling(lowering, last);
}

static void bind_import(JsLowering *lowering, Asts *steps, const JsNode *at, Str name, Ast *value)
{
    PUSH(lowering->arena, steps,
         js_declare(lowering, at, js_leaf(lowering, AST_NAME, at, name), value));
}

Ast *js_lower_import(JsLowering *lowering, const JsNode *node)
{
    const JsNode *clause = js_child(node, ROLE_CLAUSE), *required = js_field(clause, "source");
    const JsNode *source = required ? required : js_field(node, "source");
    Asts steps = {0};
    if (is_type(lowering, node))
        return js_make(lowering, AST_BLOCK, node, steps);
    FOR_CHILDREN (part, clause) {
        JsRole role = part->form->role;
        if (role == ROLE_LEAF || role == ROLE_NAMESPACE)
            bind_import(lowering, &steps, part,
                        js_spelling(lowering, role == ROLE_LEAF ? part : js_named(part->first)),
                        imported(lowering, node, source,
                                 role == ROLE_LEAF && !required ? STR("default") : STR("")));
        FOR_CHILDREN (specifier, role == ROLE_LIST ? part : NULL) {
            Str inner, outer;
            read_specifier(lowering, specifier, &inner, &outer);
            bind_import(lowering, &steps, specifier, outer,
                        imported(lowering, node, source, inner));
        }
    }
    return steps.count ? js_make(lowering, AST_BLOCK, node, steps)
                       : imported(lowering, node, source, STR(""));
}

Ast *js_lower_alias(JsLowering *lowering, const JsNode *node)
{
    Asts parts = js_lower_each(lowering, node);
    return parts.count == 2 ? js_declare(lowering, node, parts.items[0], parts.items[1])
                            : js_make(lowering, AST_GAP, node, parts);
}

static Ast *export_declaration(JsLowering *lowering, const JsNode *node, const JsNode *declaration)
{
    Ast *lowered = js_lower(lowering, declaration);
    Asts names = {0};
    js_bound_names(lowering, lowered, &names);
    bool is_default = js_has_token(lowering, node, "default");
    for (size_t i = 0; i < names.count; i++)
        PUSH(lowering->arena, &lowering->body->exports,
             exported(lowering, node, is_default ? STR("default") : names.items[i]->text,
                      names.items[i]));
    return lowered;
}

Ast *js_lower_export(JsLowering *lowering, const JsNode *node)
{
    const JsNode *source = js_field(node, "source"), *declaration = js_field(node, "declaration");
    const JsNode *list = js_child(node, ROLE_LIST), *whole = js_child(node, ROLE_NAMESPACE);
    Asts steps = {0};
    for (const JsNode *child = node->first; child; child = child->next)
        if (child->form->role == ROLE_DECORATOR)
            PUSH(lowering->arena, &steps, js_lower(lowering, child));
    if (declaration) {
        PUSH(lowering->arena, &steps, export_declaration(lowering, node, declaration));
    } else if (js_field(node, "value")) {
        PUSH(lowering->arena, &steps,
             exported(lowering, node, STR("default"), js_lower(lowering, js_field(node, "value"))));
    } else if (js_has_token(lowering, node, "=")) {
        PUSH(lowering->arena, &steps,
             exported(lowering, node, STR("="), js_lower_inner(lowering, node)));
    } else if (source && !list) {
        Str name = whole ? js_spelling(lowering, js_named(whole->first)) : STR("*");
        PUSH(lowering->arena, &steps,
             exported(lowering, node, name, imported(lowering, node, source, STR(""))));
    }
    const JsNode *values = is_type(lowering, node) ? NULL : list;
    FOR_CHILDREN (specifier, values) {
        Str inner, outer;
        read_specifier(lowering, specifier, &inner, &outer);
        Ast *value = source ? imported(lowering, node, source, inner)
                            : js_leaf(lowering, AST_NAME, specifier, inner);
        PUSH(lowering->arena, source ? &steps : &lowering->body->exports,
             exported(lowering, node, outer, value));
    }
    return js_make(lowering, AST_BLOCK, node, steps);
}
