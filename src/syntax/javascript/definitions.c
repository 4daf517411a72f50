/* Functions, classes, enumerations and namespaces. */
#include "syntax/javascript/lowering.h"

static Ast *make_parameter(JsLowering *lowering, const JsNode *at, Str name, int kind, Ast *target)
{
    Ast *parameter = MAKE(lowering, AST_PARAMETER, at, NULL, NULL, target);
    parameter->count -= target == NULL;
    return js_with_number(js_with_text(parameter, name), kind);
}

static Ast *make_function(JsLowering *lowering, const JsNode *at, Asts parameters, Ast *body)
{
    return MAKE(lowering, AST_FUNCTION, at, js_make(lowering, AST_TUPLE, at, parameters), body,
                NULL);
}

static Asts only_this(JsLowering *lowering, const JsNode *at)
{
    Asts parameters = {0};
    PUSH(lowering->arena, &parameters,
         make_parameter(lowering, at, STR("this"), PARAMETER_RECEIVER, NULL));
    return parameters;
}

/* `this[key] = value` */
static Ast *set_member(JsLowering *lowering, const JsNode *at, Ast *key, Ast *value)
{
    Ast *self = js_leaf(lowering, AST_NAME, at, STR("this"));
    Ast *target = key->kind == AST_STRING && key->text.len
                      ? js_attribute(lowering, at, self, key->text)
                      : MAKE(lowering, AST_SUBSCRIPT, at, self, key);
    return MAKE(lowering, AST_ASSIGN, at, target, value);
}

/* The parameters as targets. One that TypeScript makes a field adds that assignment to `first`. */
static Asts lower_patterns(JsLowering *lowering, const JsNode *function, Asts *first)
{
    Asts patterns = {0};
    if (js_field(function, "parameter"))
        PUSH(lowering->arena, &patterns, js_lower(lowering, js_field(function, "parameter")));
    FOR_CHILDREN (child, js_field(function, "parameters")) {
        const JsNode *typed = js_field(child, "pattern"), *value = js_field(child, "value");
        Ast *target = js_lower(lowering, typed ? typed : child);
        if (target->kind == AST_NAME && str_is(target->text, "this"))
            continue;
        if (js_child(child, ROLE_DECORATOR))
            PUSH(lowering->arena, first, js_lower(lowering, js_child(child, ROLE_DECORATOR)));
        if (js_child(child, ROLE_MODIFIER) || js_has_token(lowering, child, "readonly"))
            PUSH(lowering->arena, first,
                 set_member(lowering, child, js_leaf(lowering, AST_STRING, child, target->text),
                            target));
        PUSH(lowering->arena, &patterns,
             typed && value ? MAKE(lowering, AST_DEFAULT, child, target, js_lower(lowering, value))
                            : target);
    }
    return patterns;
}

static Ast *as_parameter(JsLowering *lowering, const JsNode *at, Ast *pattern)
{
    if (pattern->kind == AST_NAME)
        return make_parameter(lowering, at, pattern->text, PARAMETER_PLAIN, NULL);
    if (pattern->kind == AST_STAR) /* unpacked, so that it is an array that can change */
        return make_parameter(lowering, at, STR(""), PARAMETER_REST,
                              MAKE(lowering, AST_TUPLE, at, pattern));
    return make_parameter(lowering, at, STR(""), PARAMETER_PLAIN, pattern);
}

static Ast *lower_plain_callable(JsLowering *lowering, const JsNode *node)
{
    bool is_arrow = js_has_token(lowering, node, "=>");
    const JsNode *block = js_field(node, "body");
    JsBody own = {0}, *outer = lowering->body;
    lowering->body = &own;
    Asts first = {0}, patterns = lower_patterns(lowering, node, &first);
    Ast *body = block && block->form->role == ROLE_BLOCK ? js_lower_body(lowering, block, first)
                                                         : js_lower(lowering, block);
    lowering->body = outer;
    outer->uses_arguments |= is_arrow && own.uses_arguments;

    Asts parameters = is_arrow ? (Asts){0} : only_this(lowering, node);
    if (own.uses_arguments && !is_arrow) {
        PUSH(lowering->arena, &parameters,
             make_parameter(lowering, node, STR("arguments"), PARAMETER_REST,
                            js_make(lowering, AST_TUPLE, node, patterns)));
        return make_function(lowering, node, parameters, body);
    }
    for (size_t i = 0; i < patterns.count; i++)
        PUSH(lowering->arena, &parameters, as_parameter(lowering, node, patterns.items[i]));
    return make_function(lowering, node, parameters, body);
}

static Ast *lower_callable(JsLowering *lowering, const JsNode *node)
{
    Ast *function = lower_plain_callable(lowering, node);
    if (js_has_token(lowering, node, "async")) {
        lowering->program->has_coroutines = true;
        function->kids[0]->number = JS_ASYNCHRONOUS;
    }
    return function;
}

Ast *js_lower_function(JsLowering *lowering, const JsNode *node)
{
    return js_with_text(lower_callable(lowering, node),
                        js_spelling(lowering, js_field(node, "name")));
}

/* Only its own body sees the name of a definition that is an expression. */
static Ast *as_value(JsLowering *lowering, const JsNode *node, Ast *definition, Str name)
{
    return MAKE(lowering, JS_SCOPED, node, definition, js_leaf(lowering, AST_NAME, node, name));
}

Ast *js_lower_function_value(JsLowering *lowering, const JsNode *node)
{
    Ast *function = js_lower_function(lowering, node);
    return function->text.len ? as_value(lowering, node, function, function->text) : function;
}

Ast *js_lower_method(JsLowering *lowering, const JsNode *node)
{
    bool gets = js_has_token(lowering, node, "get") || js_has_token(lowering, node, "static get");
    return js_with_number(lower_callable(lowering, node), gets ? FUNCTION_GETTER
                                                          : js_has_token(lowering, node, "set")
                                                              ? FUNCTION_SETTER
                                                              : FUNCTION_PLAIN);
}

typedef struct {
    Asts before; /* decorators and computed keys */
    Asts methods, fields, statics;
} JsMembers;

static void add_method(JsLowering *lowering, JsMembers *members, const JsNode *member)
{
    Ast *key = js_lower_key(lowering, js_field(member, "name"));
    bool iterates = key->kind == AST_ATTRIBUTE && str_among(key->text, "iterator asyncIterator");
    Ast *method = js_lower(lowering, member);
    if (key->kind == AST_STRING || iterates)
        PUSH(lowering->arena, &members->methods,
             js_with_text(method, iterates ? STR("__iter__") : key->text));
    else
        PUSH(lowering->arena, &members->statics, set_member(lowering, member, key, method));
}

static void add_decorators(JsLowering *lowering, JsMembers *members, const JsNode *node)
{
    FOR_CHILDREN (child, node)
        if (child->form->role == ROLE_DECORATOR)
            PUSH(lowering->arena, &members->before, js_lower(lowering, child));
}

static void add_member(JsLowering *lowering, JsMembers *members, const JsNode *member)
{
    JsRole role = member->is_damaged ? ROLE_ERROR : member->form->role;
    add_decorators(lowering, members, role == ROLE_ERROR ? NULL : member);
    if (role == ROLE_METHOD) {
        add_method(lowering, members, member);
    } else if (role == ROLE_FIELD) {
        const JsNode *name = js_field(member, "name"), *value = js_field(member, "value");
        Ast *key = js_lower_key(lowering, name ? name : js_field(member, "property"));
        /* A field without a value may be only a type, which a framework fills in. */
        PUSH(lowering->arena,
             js_has_token(lowering, member, "static") ? &members->statics : &members->fields,
             value ? set_member(lowering, member, key, js_lower(lowering, value)) : key);
    } else {
        PUSH(lowering->arena, role == ROLE_STATIC_BLOCK ? &members->statics : &members->before,
             js_lower(lowering, member));
    }
}

static void add_hidden_method(JsLowering *lowering, const JsNode *at, Asts *methods, Str name,
                              Asts body)
{
    Ast *block = js_make(lowering, AST_BLOCK, at, body);
    if (body.count)
        PUSH(lowering->arena, methods,
             js_with_text(make_function(lowering, at, only_this(lowering, at), block), name));
}

static Str class_name(JsLowering *lowering, const JsNode *node)
{
    Str name = js_spelling(lowering, js_field(node, "name"));
    return name.len ? name : STR("<class>");
}

Ast *js_lower_class(JsLowering *lowering, const JsNode *node)
{
    const JsNode *heritage = js_child(node, ROLE_HERITAGE),
                 *clause = js_child(heritage, ROLE_CLAUSE);
    Ast *bases =
        js_make(lowering, AST_TUPLE, node, js_lower_each(lowering, clause ? clause : heritage));
    JsMembers members = {0};
    add_decorators(lowering, &members, node);
    FOR_CHILDREN (member, js_field(node, "body"))
        add_member(lowering, &members, member);
    add_hidden_method(lowering, node, &members.methods, STR(JS_FIELDS), members.fields);
    add_hidden_method(lowering, node, &members.methods, STR("<statics>"), members.statics);

    Str name = class_name(lowering, node);
    Ast *class =
        MAKE(lowering, AST_CLASS, node, bases, js_make(lowering, AST_BLOCK, node, members.methods));
    PUSH(lowering->arena, &members.before, js_with_text(class, name));
    Ast *statics =
        js_attribute(lowering, node, js_leaf(lowering, AST_NAME, node, name), STR("<statics>"));
    if (members.statics.count)
        PUSH(lowering->arena, &members.before, MAKE(lowering, AST_CALL, node, statics));
    return js_make(lowering, AST_BLOCK, node, members.before);
}

Ast *js_lower_class_value(JsLowering *lowering, const JsNode *node)
{
    return as_value(lowering, node, js_lower_class(lowering, node), class_name(lowering, node));
}

/* Each member is a variable to those that follow it. */
Ast *js_lower_enum(JsLowering *lowering, const JsNode *node)
{
    Asts steps = {0}, entries = {0};
    Ast *next = js_integer(lowering, node, 0);
    FOR_CHILDREN (member, js_field(node, "body")) {
        const JsNode *given = js_field(member, "value");
        Str name = js_spelling(lowering, given ? js_field(member, "name") : member);
        Ast *variable = js_leaf(lowering, AST_NAME, member, name),
            *key = js_leaf(lowering, AST_STRING, member, name);
        Ast *value = given ? js_lower(lowering, given) : next;
        PUSH(lowering->arena, &steps, js_declare(lowering, member, variable, value));
        PUSH(lowering->arena, &entries, MAKE(lowering, AST_PAIR, member, key, variable));
        if (!given || value->kind == AST_INTEGER)
            PUSH(lowering->arena, &entries, MAKE(lowering, AST_PAIR, member, variable, key));
        next = js_with_text(
            MAKE(lowering, AST_BINARY, member, variable, js_integer(lowering, member, 1)),
            STR("+"));
    }
    PUSH(lowering->arena, &steps, js_make(lowering, AST_DICT, node, entries));
    return js_declare(lowering, node, js_lower(lowering, js_field(node, "name")),
                      js_make(lowering, JS_SCOPED, node, steps));
}

/* `name ??= {}`, for each part of a dotted one, since a namespace may be declared again. */
static Ast *open_namespace(JsLowering *lowering, const JsNode *at, Ast *name, Asts *steps)
{
    budget_enter(lowering->budget);
    if (name->kind == AST_ATTRIBUTE)
        open_namespace(lowering, at, name->kids[0], steps);
    else
        PUSH(lowering->arena, &lowering->body->variables,
             js_leaf(lowering, JS_VAR, at, name->text));
    budget_leave(lowering->budget);
    Ast *value = MAKE(lowering, AST_BOOLEAN, at, name, js_make(lowering, AST_DICT, at, (Asts){0}));
    PUSH(lowering->arena, steps,
         MAKE(lowering, AST_ASSIGN, at, name, js_with_text(value, STR("??"))));
    return name;
}

Ast *js_lower_namespace(JsLowering *lowering, const JsNode *node)
{
    const JsNode *block = js_field(node, "body");
    Asts steps = {0}, parameters = {0};
    Ast *name = open_namespace(lowering, node, js_lower(lowering, js_field(node, "name")), &steps);
    JsBody own = {0}, *outer = lowering->body;
    lowering->body = &own;
    Ast *body = block ? js_lower_body(lowering, block, (Asts){0}) : js_lower(lowering, NULL);
    lowering->body = outer;
    PUSH(lowering->arena, &parameters,
         make_parameter(lowering, node, STR(JS_EXPORTS), PARAMETER_PLAIN, NULL));
    PUSH(lowering->arena, &steps,
         MAKE(lowering, AST_CALL, node, make_function(lowering, node, parameters, body), name));
    return js_make(lowering, AST_BLOCK, node, steps);
}
