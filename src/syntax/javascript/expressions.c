/* Operators, members and calls. */
#include "syntax/javascript/lowering.h"

static Ast *lower_field(JsLowering *lowering, const JsNode *node, const char *field)
{
    return js_lower(lowering, js_field(node, field));
}

static Str operator_of(const JsLowering *lowering, const JsNode *node)
{
    const JsNode *child = node->first;
    while (child && child->form != &js_token_form)
        child = child->next;
    return js_text(lowering, child);
}

Ast *js_lower_inner(JsLowering *lowering, const JsNode *node)
{
    return js_lower(lowering, js_named(node->first));
}

Ast *js_lower_statement(JsLowering *lowering, const JsNode *node)
{
    const JsNode *expression = js_named(node->first);
    Ast *lowered = js_lower(lowering, expression);
    bool is_detached =
        expression && expression->form->lower == js_lower_call && lowered->kind == AST_CALL &&
        (lowered->kids[0]->kind == AST_NAME || lowered->kids[0]->kind == AST_FUNCTION);
    return is_detached ? MAKE(lowering, JS_DETACHED, node, lowered) : lowered;
}

Ast *js_lower_await(JsLowering *lowering, const JsNode *node)
{
    lowering->program->has_coroutines = true;
    return js_lower_inner(lowering, node);
}

static Ast *as_test(Ast *node)
{
    return node->kind == JS_DEFAULTED ? node->kids[0] : node;
}

Ast *js_lower_test(JsLowering *lowering, const JsNode *node)
{
    return as_test(js_lower(lowering, node));
}

Ast *js_attribute(JsLowering *lowering, const JsNode *at, Ast *object, Str name)
{
    return js_with_text(MAKE(lowering, AST_ATTRIBUTE, at, object), name);
}

Ast *js_declare(JsLowering *lowering, const JsNode *at, Ast *target, Ast *value)
{
    return MAKE(lowering, AST_ASSIGN, at, MAKE(lowering, AST_DECLARE, at, target), value);
}

static bool is_name(const Ast *node, const char *name)
{
    return node->kind == AST_NAME && str_is(node->text, name);
}

Ast *js_lower_member(JsLowering *lowering, const JsNode *node)
{
    Ast *object = lower_field(lowering, node, "object");
    Str name = js_spelling(lowering, js_field(node, "property"));
    if (is_name(object, JS_META) && str_is(name, "main"))
        return js_leaf(lowering, JS_IS_MAIN, node, name);
    return name.len ? js_attribute(lowering, node, object, name)
                    : MAKE(lowering, AST_GAP, node, object);
}

Ast *js_lower_subscript(JsLowering *lowering, const JsNode *node)
{
    Ast *object = lower_field(lowering, node, "object"),
        *key = lower_field(lowering, node, "index");
    if (key->kind == AST_STRING && key->text.len && !is_digit(key->text.ptr[0]))
        return js_attribute(lowering, node, object, key->text);
    return MAKE(lowering, AST_SUBSCRIPT, node, object, key);
}

static Ast *with_arguments(JsLowering *lowering, const JsNode *node, AstKind kind, Ast *first,
                           Ast *second)
{
    Asts kids = {0};
    PUSH(lowering->arena, &kids, first);
    if (second)
        PUSH(lowering->arena, &kids, second);
    FOR_CHILDREN (argument, js_field(node, "arguments"))
        PUSH(lowering->arena, &kids, js_lower(lowering, argument));
    return js_make(lowering, kind, node, kids);
}

/* A shell's template does not start until these methods have been called, so they are its options.
 */
static Ast *with_setting(JsLowering *lowering, const JsNode *node, const Ast *tagged, Str name)
{
    Asts kids = {0};
    for (size_t i = 0; i < tagged->count; i++)
        PUSH(lowering->arena, &kids, tagged->kids[i]);
    FOR_CHILDREN (argument, js_field(node, "arguments"))
        PUSH(lowering->arena, &kids,
             MAKE(lowering, AST_KEYWORD, argument, js_leaf(lowering, AST_NAME, argument, name),
                  js_lower(lowering, argument)));
    return js_make(lowering, JS_TAGGED, node, kids);
}

Ast *js_lower_call(JsLowering *lowering, const JsNode *node)
{
    const JsNode *function = js_field(node, "function"), *template = js_child(node, ROLE_TEMPLATE);
    Ast *callee = js_lower(lowering, function);
    if (template == function)
        template = js_field(node, "arguments");
    if (template && template->form->role == ROLE_TEMPLATE)
        return js_lower_tagged(lowering, node, callee, template);
    if (callee->kind == JS_IMPORT && callee->count == 0) {
        Asts given = js_lower_each(lowering, js_field(node, "arguments"));
        return js_make(lowering, given.count ? JS_IMPORT : AST_OTHER, node, given);
    }
    Ast *receiver = callee->kind == AST_ATTRIBUTE ? callee->kids[0] : NULL;
    if (receiver && receiver->kind == AST_CALL)
        receiver->text = callee->text;
    if (receiver && receiver->kind == JS_TAGGED && str_among(callee->text, "cwd quiet nothrow"))
        return with_setting(lowering, node, receiver, callee->text);
    if (callee->kind == JS_SUPER)
        callee = js_attribute(lowering, node, callee, STR("constructor"));
    if (callee->kind == AST_SUBSCRIPT)
        return with_arguments(lowering, node, JS_CALL_NAMED, callee->kids[0], callee->kids[1]);
    return with_arguments(lowering, node, AST_CALL, callee, NULL);
}

Ast *js_lower_new(JsLowering *lowering, const JsNode *node)
{
    return with_arguments(lowering, node, AST_NEW, lower_field(lowering, node, "constructor"),
                          NULL);
}

Ast *js_lower_spread(JsLowering *lowering, const JsNode *node)
{
    return MAKE(lowering, AST_STAR, node,
                MAKE(lowering, JS_ITERATED, node, js_lower_inner(lowering, node)));
}

Ast *js_lower_unary(JsLowering *lowering, const JsNode *node)
{
    Str symbol = operator_of(lowering, node);
    Ast *operand = lower_field(lowering, node, "argument");
    if (str_is(symbol, "!"))
        return MAKE(lowering, AST_NOT, node, as_test(operand));
    if (str_is(symbol, "void"))
        return MAKE(lowering, AST_SEQUENCE, node, operand, js_lower(lowering, NULL));
    if (str_is(symbol, "+"))
        return js_with_text(
            MAKE(lowering, AST_BINARY, node, operand, js_integer(lowering, node, 1)), STR("*"));
    if (str_among(symbol, "- ~"))
        return js_with_text(MAKE(lowering, AST_UNARY, node, operand), symbol);
    bool deletes = str_is(symbol, "delete") &&
                   (operand->kind == AST_ATTRIBUTE || operand->kind == AST_SUBSCRIPT);
    Ast *inner = deletes ? MAKE(lowering, AST_DELETE, node, operand) : operand;
    return MAKE(lowering, AST_OTHER, node, inner);
}

static Ast *boolean(JsLowering *lowering, const JsNode *node, Str symbol, Ast *left, Ast *right)
{
    Str name = str_is(symbol, "&&") ? STR("and") : str_is(symbol, "||") ? STR("or") : symbol;
    return js_with_text(MAKE(lowering, AST_BOOLEAN, node, left, right), name);
}

static bool is_main_module(const Ast *node, const Ast *other)
{
    return node->kind == AST_ATTRIBUTE && str_is(node->text, "main") &&
           is_name(node->kids[0], "require") && is_name(other, "module");
}

static Ast *equality(JsLowering *lowering, const JsNode *node, Str symbol, Ast *left, Ast *right)
{
    /* What is not `null` may still be `undefined`, so that test narrows nothing. */
    if (symbol.len == 3 && (left->kind == JS_NULL || right->kind == JS_NULL))
        return MAKE(lowering, AST_OTHER, node, left, right);
    if (!is_main_module(left, right) && !is_main_module(right, left))
        return js_with_text(MAKE(lowering, AST_COMPARE, node, left, right),
                            str_slice(symbol, 0, 2));
    Ast *is_main = js_leaf(lowering, JS_IS_MAIN, node, symbol);
    return symbol.ptr[0] == '!' ? MAKE(lowering, AST_NOT, node, is_main) : is_main;
}

Ast *js_lower_binary(JsLowering *lowering, const JsNode *node)
{
    Str symbol = operator_of(lowering, node);
    Ast *left = lower_field(lowering, node, "left"), *right = lower_field(lowering, node, "right");
    if (str_among(symbol, "&& || ??")) {
        bool is_default =
            symbol.ptr[0] != '&' && left->kind != AST_NOT && left->kind != AST_COMPARE;
        Ast *choice = boolean(lowering, node, symbol, as_test(left), right);
        return is_default ? MAKE(lowering, JS_DEFAULTED, node, choice) : choice;
    }
    if (str_among(symbol, "== === != !=="))
        return equality(lowering, node, symbol, left, right);
    AstKind kind = !symbol.len || is_alpha(symbol.ptr[0]) ? AST_OTHER /* `in` and `instanceof` */
                   : str_among(symbol, "< <= > >=")       ? AST_COMPARE
                                                          : AST_BINARY;
    return js_with_text(MAKE(lowering, kind, node, left, right), symbol);
}

/* Always a subtraction, which makes a number of any text. */
Ast *js_lower_update(JsLowering *lowering, const JsNode *node)
{
    Ast *step = js_integer(lowering, node, str_is(operator_of(lowering, node), "++") ? -1 : 1);
    Ast *update = MAKE(lowering, AST_AUGMENT, node, lower_field(lowering, node, "argument"), step);
    return js_with_number(js_with_text(update, STR("-")), node->first->form != &js_token_form);
}

Ast *js_lower_assignment(JsLowering *lowering, const JsNode *node)
{
    Ast *target = lower_field(lowering, node, "left"),
        *value = lower_field(lowering, node, "right");
    if (target->kind == AST_ATTRIBUTE && str_is(target->text, "prototype"))
        return MAKE(lowering, JS_PROTOTYPE, node, target, value);
    /* An array loses its items from there on. */
    if (target->kind == AST_ATTRIBUTE && str_is(target->text, "length") &&
        value->kind == AST_INTEGER && target->kids[0]->kind != AST_CALL)
        return MAKE(lowering, AST_SEQUENCE, node,
                    MAKE(lowering, AST_CALL, node,
                         js_attribute(lowering, node, target->kids[0], STR("<truncate>")), value),
                    MAKE(lowering, AST_ASSIGN, node, target, value));
    return js_has_token(lowering, node, "using") ? js_declare(lowering, node, target, value)
                                                 : MAKE(lowering, AST_ASSIGN, node, target, value);
}

Ast *js_lower_augmented(JsLowering *lowering, const JsNode *node)
{
    Str symbol = operator_of(lowering, node);
    symbol = str_slice(symbol, 0, symbol.len - 1);
    Ast *target = lower_field(lowering, node, "left"),
        *value = lower_field(lowering, node, "right");
    if (str_among(symbol, "&& || ??"))
        return boolean(lowering, node, symbol, target,
                       MAKE(lowering, AST_ASSIGN, node, target, value));
    return js_with_text(MAKE(lowering, symbol.len ? AST_AUGMENT : AST_GAP, node, target, value),
                        symbol);
}

Ast *js_lower_default(JsLowering *lowering, const JsNode *node)
{
    return MAKE(lowering, AST_DEFAULT, node, lower_field(lowering, node, "left"),
                lower_field(lowering, node, "right"));
}

Ast *js_lower_ternary(JsLowering *lowering, const JsNode *node)
{
    return MAKE(lowering, AST_CONDITIONAL, node, lower_field(lowering, node, "consequence"),
                js_lower_test(lowering, js_field(node, "condition")),
                lower_field(lowering, node, "alternative"));
}

Ast *js_lower_yield(JsLowering *lowering, const JsNode *node)
{
    return js_with_text(MAKE(lowering, AST_YIELD, node, js_lower_inner(lowering, node)),
                        js_has_token(lowering, node, "*") ? STR("from") : (Str){0});
}
