/* What the parts of the lowering share. tree.c copies tree-sitter's tree, without types and
 * comments, and the rest lower that copy from the root down. */
#pragma once

#include "syntax/javascript/javascript.h"

typedef struct JsNode JsNode;
typedef struct JsLowering JsLowering;
typedef Ast *JsLower(JsLowering *lowering, const JsNode *node);

/* The kinds of node that a parent must tell apart. */
typedef enum {
    ROLE_PLAIN,
    ROLE_TOKEN,   /* punctuation or a keyword */
    ROLE_SKIPPED, /* a type or a comment */
    ROLE_LEAF,    /* its text is all that matters */
    ROLE_STRING,
    ROLE_ERROR,
    ROLE_UNKNOWN,
    ROLE_BLOCK,
    ROLE_HOISTED, /* a function's declaration */
    ROLE_LEXICAL, /* any other declaration that belongs to its block */
    ROLE_IMPORT,
    ROLE_EXPORT,
    ROLE_EXPRESSION_STATEMENT,
    ROLE_TEMPLATE,
    ROLE_SUBSTITUTION,
    ROLE_COMPUTED,
    ROLE_REST,
    ROLE_METHOD,
    ROLE_FIELD,
    ROLE_STATIC_BLOCK,
    ROLE_MODIFIER,
    ROLE_HERITAGE,
    ROLE_DECORATOR,
    ROLE_LIST,      /* of imported or exported names */
    ROLE_NAMESPACE, /* `* as name` */
    ROLE_CLAUSE,
} JsRole;

typedef struct {
    const char *name; /* in the grammars */
    JsLower *lower;   /* NULL if only its parent can; on its own, its children are just evaluated */
    JsRole role;
    AstKind kind;
} JsForm;

struct JsNode {
    const JsForm *form;
    const char *field; /* under which its parent has it, or NULL */
    JsNode *first, *next;
    Span span;
    bool is_damaged; /* a child is an error, so the others may not be what they seem */
};

typedef VEC(Ast *) Asts;

/* The function, module or namespace that is being lowered. */
typedef struct {
    Asts variables, exports;
    bool uses_arguments;
    unsigned blocks; /* how many of its blocks we are in */
} JsBody;

struct JsLowering {
    Arena *arena;
    Budget *budget;
    Str text;
    AstProgram *program;
    JsBody *body;
};

/* == tree.c == */

/* The child under a field; NULL if there is none, or if `node` is NULL. */
const JsNode *js_field(const JsNode *node, const char *field);
const JsNode *js_child(const JsNode *node, JsRole role);
/* The first of `node` and its later siblings that is not a token. */
const JsNode *js_named(const JsNode *node);
Str js_text(const JsLowering *lowering, const JsNode *node);
bool js_has_token(const JsLowering *lowering, const JsNode *node, const char *token);

#define FOR_CHILDREN(child, node)                                                                  \
    for (const JsNode *child = (node) ? js_named((node)->first) : NULL; child;                     \
         child = js_named(child->next))

/* NULL gives `undefined`. */
Ast *js_lower(JsLowering *lowering, const JsNode *node);
/* Its children, in a node of its form's kind. */
JsLower js_lower_children;
Asts js_lower_each(JsLowering *lowering, const JsNode *parent);

Ast *js_make(JsLowering *lowering, AstKind kind, const JsNode *at, Asts kids);
Ast *js_leaf(JsLowering *lowering, AstKind kind, const JsNode *at, Str text);
Ast *js_integer(JsLowering *lowering, const JsNode *at, int64_t number);
#define MAKE(lowering, kind, at, ...)                                                              \
    ast_node((lowering)->arena, kind, (at)->span, (Ast *[]){__VA_ARGS__},                          \
             sizeof((Ast *[]){__VA_ARGS__}) / sizeof(Ast *))

static inline Ast *js_with_text(Ast *node, Str text)
{
    node->text = text;
    return node;
}

static inline Ast *js_with_number(Ast *node, int64_t number)
{
    node->number = number;
    return node;
}

/* == mend.c == */

/* Returns whether it changed anything. */
bool js_respell(Arena *arena, Budget *budget, char *text, size_t length);

/* == forms.c == */

extern const JsForm js_token_form;
const JsForm *js_form(const char *name);

/* == literals.c == */

JsLower js_lower_name, js_lower_number, js_lower_truth, js_lower_string, js_lower_template,
    js_lower_regex, js_lower_array, js_lower_object, js_lower_meta;
/* A name or a string, with its escapes undone. */
Str js_spelling(JsLowering *lowering, const JsNode *node);
Ast *js_lower_key(JsLowering *lowering, const JsNode *key);
Ast *js_lower_tagged(JsLowering *lowering, const JsNode *call, Ast *tag, const JsNode *template);

/* == expressions.c == */

JsLower js_lower_inner, js_lower_statement, js_lower_await, js_lower_member, js_lower_subscript,
    js_lower_call, js_lower_new, js_lower_spread, js_lower_unary, js_lower_binary, js_lower_update,
    js_lower_assignment, js_lower_augmented, js_lower_default, js_lower_ternary, js_lower_yield;
Ast *js_lower_test(JsLowering *lowering, const JsNode *node);
Ast *js_attribute(JsLowering *lowering, const JsNode *at, Ast *object, Str name);
/* `let target = value` */
Ast *js_declare(JsLowering *lowering, const JsNode *at, Ast *target, Ast *value);

/* == statements.c == */

JsLower js_lower_program, js_lower_block, js_lower_variables, js_lower_if, js_lower_while,
    js_lower_for, js_lower_for_in, js_lower_switch, js_lower_try, js_lower_label, js_lower_jump,
    js_lower_with;
/* The block of a function, a module or a namespace, after `first`. It takes `lowering->body`'s
 * variables and exports. */
Ast *js_lower_body(JsLowering *lowering, const JsNode *block, Asts first);
/* Adds the names that a lowered declaration or target binds. */
void js_bound_names(JsLowering *lowering, Ast *node, Asts *names);

/* == definitions.c == */

JsLower js_lower_function, js_lower_function_value, js_lower_method, js_lower_class,
    js_lower_class_value, js_lower_enum, js_lower_namespace;

/* == modules.c == */

JsLower js_lower_import, js_lower_export, js_lower_alias;
