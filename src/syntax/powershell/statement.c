/* Statements, and lists of them. */
#include "syntax/powershell/parser.h"

static bool ends_statement(PsParser *p)
{
    ps_skip_blanks(p);
    return !ps_peek(p) || strchr("\n;)}&", ps_peek(p));
}

Ast *ps_block(PsParser *p)
{
    if (!ps_expect(p, "{"))
        return ps_node(p, AST_BLOCK, p->at, NULL, 0);
    Ast *block = ps_statements(p, '}');
    ps_expect(p, "}");
    return block;
}

Ast *ps_condition(PsParser *p)
{
    ps_expect(p, "(");
    ps_skip_lines(p);
    Ast *value = ps_value_of(p, ps_pipeline(p));
    ps_expect(p, ")");
    return value;
}

static Ast *maybe(PsParser *p, size_t start, Ast *block)
{
    return PS_NODE(p, AST_IF, start, ps_node(p, AST_REAL, start, NULL, 0), block);
}

/* Their names, in lower case. */
static Str take_options(PsParser *p)
{
    Buf names = {p->arena};
    for (ps_skip_lines(p); ps_take(p, "-"); ps_skip_lines(p))
        buf_format(&names, "-%s", str_lower(p->arena, ps_take_name(p)).ptr);
    return buf_str(&names);
}

static Ast *loop_body(PsParser *p, Str label)
{
    size_t start = p->at;
    Ast *block = ps_block(p);
    return label.len ? ps_named(PS_NODE(p, AST_LABEL, start, block),
                                str_concat(p->arena, STR("continue "), label))
                     : block;
}

static Ast *foreach_loop(PsParser *p, size_t start, Str label)
{
    take_options(p);
    ps_expect(p, "(");
    ps_skip_lines(p);
    if (!ps_at_variable(p))
        return ps_gap(p, "PowerShell expects a variable here");
    Ast *target = ps_variable(p);
    target->kind = AST_NAME;
    ps_expect(p, "in");
    ps_skip_lines(p);
    Ast *items = PS_NODE(p, PS_ITEMS, start, ps_value_of(p, ps_pipeline(p)));
    ps_expect(p, ")");
    return PS_NODE(p, AST_FOR, start, target, items, loop_body(p, label));
}

static Ast *for_loop(PsParser *p, size_t start, Str label)
{
    Ast *parts[3];
    ps_expect(p, "(");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        ps_skip_lines(p);
        parts[i] = ends_statement(p) ? ps_numbered(ps_node(p, AST_INTEGER, start, NULL, 0), 1)
                                     : ps_value_of(p, ps_pipeline(p));
        ps_take(p, ";");
    }
    ps_expect(p, ")");
    Ast *body = loop_body(p, label), *step = PS_NODE(p, AST_STEP, start, parts[2]);
    return PS_NODE(p, AST_BLOCK, start, parts[0],
                   PS_NODE(p, AST_WHILE, start, parts[1], body, step));
}

static Ast *switch_clause(PsParser *p, bool is_exact)
{
    size_t start = p->at;
    bool is_default = str_is(ps_keyword(p), "default");
    Ast *test = ps_argument(p), *block = ps_block(p);
    if (test->kind == AST_FUNCTION)
        test = PS_NODE(p, PS_CAPTURE, start, test->kids[1]->kids[PS_BODY_STATEMENTS]);
    else if (is_default)
        return maybe(p, start, block);
    else
        test = ps_named(PS_NODE(p, PS_OPERATOR, start, ps_leaf(p, AST_NAME, start, STR("_")), test),
                        is_exact ? STR("eq") : STR("match"));
    return PS_NODE(p, AST_IF, start, test, block);
}

/* A loop over its subject, in which every clause that matches runs. */
static Ast *switch_statement(PsParser *p, size_t start)
{
    Str options = take_options(p);
    Ast *subject;
    if (str_contains(options, STR("-f"))) {
        Ast *name = ps_leaf(p, AST_STRING, start, STR("Get-Content")), *file = ps_argument(p);
        subject = PS_NODE(p, PS_COMMAND, start, NULL, name, file);
    } else {
        subject = ps_condition(p);
    }
    PsNodes clauses = {0};
    for (bool is_open = ps_expect(p, "{"); is_open;) {
        ps_skip_separators(p);
        if (ps_is_delimiter(ps_peek(p)) && ps_peek(p) != '{' && ps_peek(p) != '(')
            break;
        PUSH(p->arena, &clauses, switch_clause(p, options.len == 0));
    }
    ps_expect(p, "}");
    return PS_NODE(p, AST_FOR, start, ps_leaf(p, AST_NAME, start, STR("_")),
                   ps_numbered(PS_NODE(p, PS_ITEMS, start, subject), 1),
                   ps_list(p, AST_BLOCK, start, clauses));
}

static Ast *leaving(PsParser *p, size_t start, Str keyword)
{
    Ast *given = ends_statement(p) ? ps_node(p, AST_NONE, start, NULL, 0) : ps_pipeline(p);
    if (str_is(keyword, "return") && !p->in_method)
        return PS_NODE(p, AST_BLOCK, start, given,
                       PS_NODE(p, AST_RETURN, start, ps_node(p, PS_COLLECTED, start, NULL, 0)));
    return PS_NODE(p, str_is(keyword, "return") ? AST_RETURN : AST_RAISE, start,
                   ps_value_of(p, given));
}

static Ast *jump(PsParser *p, size_t start, bool is_break)
{
    Ast *label = ends_statement(p) ? NULL : ps_argument(p);
    if (!label || label->kind != AST_STRING)
        return PS_NODE(p, AST_BLOCK, start, label,
                       ps_node(p, is_break ? AST_BREAK : AST_CONTINUE, start, NULL, 0));
    Str name = str_lower(p->arena, label->text);
    return ps_leaf(p, AST_BREAK, start,
                   is_break ? name : str_concat(p->arena, STR("continue "), name));
}

/* `using module x` is Import-Module; the others load nothing that we follow. */
static Ast *using_statement(PsParser *p, size_t start)
{
    ps_skip_blanks(p);
    bool is_module = str_equal_nocase(ps_take_name(p), STR("module"));
    ps_skip_blanks(p);
    Ast *what = ps_argument(p), *name = ps_leaf(p, AST_STRING, start, STR("Import-Module"));
    return is_module ? PS_NODE(p, PS_COMMAND, start, NULL, name, what) : what;
}

/* What precedes the braces of `trap` and `data` only names things. */
static Ast *declaration(PsParser *p, size_t start)
{
    while (ps_peek(p) && !strchr("{}()$;|&", ps_peek(p)))
        ps_advance(p);
    return maybe(p, start, ps_block(p));
}

static Ast *enumeration(PsParser *p, size_t start)
{
    while (ps_peek(p) && !strchr("}()$|&", ps_peek(p))) {
        ps_advance(p);
        ps_skip_blanks(p);
    }
    ps_expect(p, "}");
    return ps_node(p, AST_OTHER, start, NULL, 0);
}

static Ast *by_keyword(PsParser *p, Str label)
{
    size_t start = p->at;
    Str keyword = ps_keyword(p);
    if (str_among(keyword, "if try do"))
        return ps_compound(p);
    p->at += keyword.len;
    if (str_is(keyword, "while")) {
        Ast *test = ps_condition(p), *body = loop_body(p, label);
        return PS_NODE(p, AST_WHILE, start, test, body);
    }
    if (str_is(keyword, "foreach"))
        return foreach_loop(p, start, label);
    if (str_is(keyword, "for"))
        return for_loop(p, start, label);
    if (str_is(keyword, "switch"))
        return switch_statement(p, start);
    if (str_among(keyword, "function filter workflow"))
        return ps_function(p, start, str_is(keyword, "filter"));
    if (str_is(keyword, "class"))
        return ps_class(p, start);
    if (str_among(keyword, "return throw exit"))
        return leaving(p, start, keyword);
    if (str_among(keyword, "break continue"))
        return jump(p, start, str_is(keyword, "break"));
    if (str_is(keyword, "using"))
        return using_statement(p, start);
    if (str_is(keyword, "enum"))
        return enumeration(p, start);
    if (str_among(keyword, "trap data"))
        return declaration(p, start);
    p->at = start;
    Ast *pipeline = ps_pipeline(p);
    /* An attribute stands before a class or an enumeration. */
    bool is_attribute = pipeline->kind == PS_EMIT && pipeline->kids[0]->kind == PS_TYPE &&
                        pipeline->kids[0]->number;
    if (!is_attribute && !ends_statement(p))
        ps_gap(p, "PowerShell expects the statement to end here");
    return pipeline;
}

Ast *ps_statement(PsParser *p)
{
    size_t start = p->at;
    budget_enter(p->budget);
    Str label = ps_take(p, ":") ? str_lower(p->arena, ps_take_name(p)) : (Str){0};
    ps_skip_lines(p);
    Ast *node = by_keyword(p, label);
    budget_leave(p->budget);
    return label.len ? ps_named(PS_NODE(p, AST_LABEL, start, node), label) : node;
}

Ast *ps_statements(PsParser *p, char closer)
{
    size_t start = p->at;
    PsNodes statements = {0};
    for (ps_skip_lines(p); ps_peek(p) && ps_peek(p) != closer; ps_skip_lines(p)) {
        size_t at = p->at;
        if (ps_take(p, ";"))
            continue;
        Ast *statement = ps_statement(p);
        PUSH(p->arena, &statements, statement);
        ps_skip_blanks(p);
        if (p->at == at) { /* which has left a gap */
            ps_advance(p);
        } else if (statement->kind == PS_EMIT) {
            ps_take(p, "&"); /* a background job */
        }
    }
    return ps_list(p, AST_BLOCK, start, statements);
}
