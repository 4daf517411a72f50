/* Scripts, script blocks, functions and classes. */
#include "syntax/powershell/parser.h"

typedef struct {
    PsNodes parameters;
    PsNodes from_pipeline; /* an assignment for each parameter that takes its items */
    bool is_filter;
} PsHead;

static Ast *name_node(PsParser *p, Str name)
{
    return ps_leaf(p, AST_NAME, p->at, name);
}

static bool mentions(const Ast *attribute, Str prefix)
{
    for (size_t i = 0; i < attribute->count; i++)
        if (str_equal_nocase(str_slice(attribute->kids[i]->text, 0, prefix.len), prefix))
            return true;
    return false;
}

static void read_parameter(PsParser *p, PsHead *head)
{
    size_t start = p->at;
    Buf aliases = {p->arena};
    bool is_switch = false, is_piped = false;
    for (; ps_peek(p) == '['; ps_skip_lines(p)) {
        const Ast *type = ps_type(p);
        is_switch |= str_is(type->text, "switch") || str_ends(type->text, STR("switchparameter"));
        is_piped |= mentions(type, STR("valuefrompipeline"));
        for (size_t i = 0; str_is(type->text, "alias") && i < type->count; i++)
            buf_format(&aliases, "%s ", str_lower(p->arena, type->kids[i]->text).ptr);
    }
    if (!ps_at_variable(p)) {
        ps_gap(p, "PowerShell expects a parameter here");
        return;
    }
    Str name = ps_variable(p)->text;
    Ast *target = name_node(p, name);
    ps_skip_lines(p);
    if (ps_take(p, "=")) {
        target = PS_NODE(p, AST_DEFAULT, start, target, ps_expression(p, false));
    }
    Ast *note = ps_numbered(ps_leaf(p, AST_STRING, start, buf_str(&aliases)), is_switch);
    PUSH(p->arena, &head->parameters,
         ps_named(PS_NODE(p, AST_PARAMETER, start, NULL, note, target), name));
    if (!is_piped)
        return;
    Ast *either = PS_NODE(p, AST_BOOLEAN, start, name_node(p, STR("_")), name_node(p, name));
    PUSH(p->arena, &head->from_pipeline,
         PS_NODE(p, AST_ASSIGN, start, name_node(p, name), ps_named(either, STR("??"))));
}

static void read_parameters(PsParser *p, PsHead *head)
{
    ps_expect(p, "(");
    for (ps_skip_lines(p); ps_peek(p) != ')'; ps_skip_lines(p)) {
        read_parameter(p, head);
        ps_skip_lines(p);
        if (!ps_take(p, ","))
            break;
    }
    ps_expect(p, ")");
}

/* Whether the attribute has `Name` or `Name = $true`. */
static bool is_enabled(const Ast *attribute, Str name)
{
    for (size_t i = 0; i < attribute->count; i++) {
        const Ast *next = i + 1 < attribute->count ? attribute->kids[i + 1] : NULL;
        if (str_equal_nocase(attribute->kids[i]->text, name))
            return !next || next->kind == AST_STRING || (next->kind == AST_INTEGER && next->number);
    }
    return false;
}

/* It sets the preference, which the cmdlets in the function obey. */
static Ast *what_if_parameter(PsParser *p)
{
    Ast *preference = name_node(p, STR("whatifpreference"));
    Ast *note = ps_numbered(ps_leaf(p, AST_STRING, p->at, STR("")), 1);
    Ast *target = PS_NODE(p, AST_DEFAULT, p->at, preference, preference);
    return ps_named(PS_NODE(p, AST_PARAMETER, p->at, NULL, note, target), STR("whatif"));
}

/* `param(…)` and its attributes, if they stand next. */
static void read_param_block(PsParser *p, PsHead *head)
{
    size_t start = p->at, gaps = p->program.gaps.count;
    bool takes_what_if = false;
    for (ps_skip_lines(p); ps_peek(p) == '['; ps_skip_lines(p))
        takes_what_if |= is_enabled(ps_type(p), STR("supportsshouldprocess"));
    if (str_is(ps_keyword(p), "param")) {
        ps_take(p, "param");
        read_parameters(p, head);
        if (takes_what_if)
            PUSH(p->arena, &head->parameters, what_if_parameter(p));
    } else {
        p->at = start;
        p->program.gaps.count = gaps;
    }
}

static Ast *for_each_input(PsParser *p, const PsHead *head, Ast *block)
{
    size_t start = block->span.start;
    Ast *items = ps_numbered(PS_NODE(p, PS_ITEMS, start, name_node(p, STR("input"))), 1);
    Ast *binding = ps_list(p, AST_BLOCK, start, head->from_pipeline);
    return PS_NODE(p, AST_FOR, start, name_node(p, STR("_")), items,
                   PS_NODE(p, AST_BLOCK, start, binding, block));
}

static Ast *read_body(PsParser *p, PsHead *head, char closer)
{
    static const char order[][16] = {"dynamicparam", "begin", "process", "end", "clean"};
    size_t start = p->at;
    read_param_block(p, head);
    Ast *blocks[COUNT_OF(order) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(order);) {
        ps_skip_separators(p);
        Str keyword = ps_keyword(p);
        for (i = 0; i < COUNT_OF(order) && (blocks[i] || !str_is(keyword, order[i]));)
            i++;
        if (i < COUNT_OF(order)) {
            p->at += keyword.len;
            Ast *block = ps_block(p);
            blocks[i] = str_is(keyword, "process") ? for_each_input(p, head, block) : block;
        }
    }
    Ast *rest = ps_statements(p, closer);
    bool takes_items = rest->count && (head->is_filter || head->from_pipeline.count);
    blocks[COUNT_OF(order)] = takes_items ? for_each_input(p, head, rest) : rest;
    static const Str automatic[PS_AUTOMATIC_PARAMETERS] = {STR_INIT("args"), STR_INIT("input")};
    for (size_t i = 0; i < COUNT_OF(automatic); i++)
        PUSH(p->arena, &head->parameters,
             ps_named(PS_NODE(p, AST_PARAMETER, start, NULL, NULL), automatic[i]));
    return ps_node(p, AST_BLOCK, start, blocks, COUNT_OF(blocks));
}

static Ast *read_braces(PsParser *p, size_t start, PsHead head, bool is_method)
{
    bool was_in_method = p->in_method;
    p->in_method = is_method;
    Ast *statements =
        ps_expect(p, "{") ? read_body(p, &head, '}') : ps_node(p, AST_BLOCK, start, NULL, 0);
    ps_expect(p, "}");
    p->in_method = was_in_method;
    Ast *result = ps_node(p, is_method ? AST_NONE : PS_COLLECTED, start, NULL, 0);
    Ast *body = PS_NODE(p, AST_BLOCK, start, ps_node(p, PS_OPEN, start, NULL, 0), statements,
                        PS_NODE(p, AST_RETURN, start, result));
    return PS_NODE(p, AST_FUNCTION, start, ps_list(p, AST_TUPLE, start, head.parameters), body,
                   NULL);
}

Ast *ps_script_block(PsParser *p)
{
    return read_braces(p, p->at, (PsHead){0}, false);
}

Ast *ps_function(PsParser *p, size_t start, bool is_filter)
{
    ps_skip_lines(p);
    Str name = str_lower(p->arena, ps_bare_word(p)->text);
    PsHead head = {.is_filter = is_filter};
    ps_skip_lines(p);
    if (ps_peek(p) == '(')
        read_parameters(p, &head);
    name = str_skip(name, str_find_last_byte(name, ':') + 1);
    return ps_named(read_braces(p, start, head, false),
                    str_concat(p->arena, STR("function:"), name));
}

/* NULL if no property or method stands next. */
static Ast *class_member(PsParser *p, Str class)
{
    ps_skip_separators(p);
    size_t start = p->at;
    for (;; ps_skip_lines(p)) {
        if (ps_peek(p) == '[')
            ps_type(p);
        else if (!ps_take(p, "static ") && !ps_take(p, "hidden "))
            break;
    }
    if (ps_at_variable(p)) {
        Ast *name = name_node(p, ps_variable(p)->text);
        ps_skip_blanks(p);
        Ast *value =
            ps_take(p, "=") ? ps_expression(p, true) : ps_node(p, AST_NONE, start, NULL, 0);
        return PS_NODE(p, AST_ASSIGN, start, name, value);
    }
    Str name = str_lower(p->arena, ps_take_name(p));
    if (!name.len)
        return NULL;
    PsHead head = {0};
    Ast *receiver = ps_named(PS_NODE(p, AST_PARAMETER, start, NULL, NULL), STR("this"));
    PUSH(p->arena, &head.parameters, ps_numbered(receiver, PARAMETER_RECEIVER));
    read_parameters(p, &head);
    ps_skip_lines(p);
    Ast *base = NULL;
    if (ps_take(p, ":") && ps_expect(p, "base"))
        base = ps_peek_second(p) == ')' && ps_take(p, "()") ? NULL : ps_condition(p);
    Ast *method =
        ps_named(read_braces(p, start, head, true), str_equal(name, class) ? STR("new") : name);
    Ast **statements = &method->kids[1]->kids[PS_BODY_STATEMENTS];
    *statements = PS_NODE(p, AST_BLOCK, start, base, *statements);
    return method;
}

Ast *ps_class(PsParser *p, size_t start)
{
    PsNodes bases = {0}, members = {0};
    ps_skip_lines(p);
    Str name = str_lower(p->arena, ps_take_name(p));
    for (ps_skip_lines(p); ps_take(p, ":") || ps_take(p, ","); ps_skip_lines(p)) {
        ps_skip_lines(p);
        PUSH(p->arena, &bases,
             ps_leaf(p, PS_TYPE, start, str_lower(p->arena, ps_bare_word(p)->text)));
    }
    bool is_open = ps_expect(p, "{");
    for (Ast *member; is_open && (member = class_member(p, name));)
        PUSH(p->arena, &members, member);
    ps_expect(p, "}");
    return ps_named(PS_NODE(p, AST_CLASS, start, ps_list(p, AST_TUPLE, start, bases),
                            ps_list(p, AST_BLOCK, start, members)),
                    str_concat(p->arena, STR("class:"), name));
}

AstProgram powershell_parse(Arena *arena, Budget *budget, Str text)
{
    budget_spend_bytes(budget, text.len);
    PsParser parser = {arena, budget, text}, *p = &parser;
    PsNodes statements = {0};
    for (ps_skip_lines(p); str_is(ps_keyword(p), "using"); ps_skip_lines(p)) {
        PUSH(arena, &statements, ps_statement(p));
        ps_take(p, ";");
    }
    PsHead head = {0};
    Ast *body = read_body(p, &head, '\0');
    PUSH(arena, &statements, ps_list(p, PS_PARAMETERS, 0, head.parameters));
    PUSH(arena, &statements, body);
    parser.program.body = ps_list(p, AST_BLOCK, 0, statements);
    return parser.program;
}
