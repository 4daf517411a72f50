/* Python's expressions. */
#include "base/limits.h"
#include "syntax/python/parser.h"
#include "value/text.h"

/* How tightly an operator binds. */
typedef enum {
    BINDS_NOTHING,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_BAR,
    BINDS_CARET,
    BINDS_AMPERSAND,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER,
} PyBinding;

static const Str no_text;

void py_push(PyParser *p, Ast *node)
{
    if (node)
        PUSH(p->arena, &p->stack, node);
}

Ast *py_node(PyParser *p, AstKind kind, size_t start, Str text, size_t count, Ast *const *kids)
{
    Ast *node =
        ast_node(p->arena, kind, (Span){start, p->end > start ? p->end : start}, kids, count);
    node->text = text;
    return node;
}

Ast *py_collect(PyParser *p, AstKind kind, size_t start, size_t base)
{
    size_t count = p->stack.count - base;
    p->stack.count = base;
    return py_node(p, kind, start, no_text, count, count ? p->stack.items + base : NULL);
}

static Ast *unstarred(PyParser *p, Ast *node)
{
    if (node->kind == AST_STAR)
        py_gap(p, node->span, "a star cannot come before this");
    return node;
}

Ast *py_list(PyParser *p, PyReader *item)
{
    size_t start = p->at, base = p->stack.count;
    Ast *first = item(p);
    if (!py_is(p, ","))
        return unstarred(p, first);
    py_push(p, first);
    while (py_take(p, ",") && py_at_expression(p))
        py_push(p, item(p));
    return py_collect(p, AST_TUPLE, start, base);
}

Ast *py_target(PyParser *p, Ast *node)
{
    AstKind kind = node->kind;
    if (kind == AST_TUPLE || kind == AST_LIST || kind == AST_STAR)
        for (size_t i = 0; i < node->count; i++)
            py_target(p, node->kids[i]);
    else if (kind != AST_NAME && kind != AST_HOLE && kind != AST_ATTRIBUTE && kind != AST_SUBSCRIPT)
        py_gap(p, node->span, "this cannot be assigned to");
    return node;
}

static Ast *read_operators(PyParser *p, PyBinding loosest);

static Ast *read_comprehension(PyParser *p, size_t start, Ast *element)
{
    size_t base = p->stack.count;
    py_push(p, element);
    while (py_is(p, "for") || py_is(p, "if")) {
        size_t clause = p->at, parts = p->stack.count;
        bool is_for = py_is(p, "for");
        py_advance(p);
        if (is_for) {
            py_push(p, py_target(p, py_list(p, py_operand)));
            py_expect(p, "in");
        }
        py_push(p, read_operators(p, BINDS_OR));
        py_push(p, py_collect(p, is_for ? AST_FOR_CLAUSE : AST_IF_CLAUSE, clause, parts));
    }
    return py_collect(p, AST_COMPREHENSION, start, base);
}

PyItems py_bracketed(PyParser *p, PyReader *item)
{
    Span opener = {p->at, p->at + 1};
    const char *closer = py_is(p, "(") ? ")" : py_is(p, "[") ? "]" : "}";
    if (p->brackets++ == LIMIT_PYTHON_NESTING)
        budget_fail(p->budget, "the code is nested too deeply");
    PyItems form = ITEMS_PLAIN;
    for (py_advance(p); p->token.len && !py_is(p, closer);) {
        size_t start = p->at;
        Ast *node = item(p);
        if (node && form == ITEMS_PLAIN && py_is(p, "for")) {
            node = read_comprehension(p, opener.start, node);
            form = ITEMS_COMPREHENSION;
        }
        py_push(p, node);
        if (py_is(p, closer) || !p->token.len)
            break;
        if (form == ITEMS_COMPREHENSION || !py_is(p, ","))
            py_unexpected(p);
        if (py_is(p, ",") || p->at == start)
            py_advance(p);
        form = ITEMS_WITH_COMMA;
    }
    if (!p->token.len)
        py_gap(p, opener, "a bracket is never closed");
    p->brackets--;
    py_advance(p);
    if (form == ITEMS_COMPREHENSION)
        p->stack.items[p->stack.count - 1]->span.end = p->end;
    return form;
}

/* `**mapping`, or an element, perhaps with `joiner` and a value. */
static Ast *read_entry(PyParser *p, const char *joiner, AstKind kind)
{
    size_t start = p->at;
    if (py_take(p, "**"))
        return py_node(p, AST_DOUBLE_STAR, start, no_text, 1, (Ast *[]){py_expression(p)});
    Ast *key = py_element(p);
    if ((kind == AST_KEYWORD && key->kind != AST_NAME && key->kind != AST_HOLE) ||
        !py_take(p, joiner))
        return key;
    return py_node(p, kind, start, no_text, 2, (Ast *[]){key, unstarred(p, py_element(p))});
}

Ast *py_argument(PyParser *p)
{
    return read_entry(p, "=", AST_KEYWORD);
}

static Ast *read_pair(PyParser *p)
{
    return read_entry(p, ":", AST_PAIR);
}

static Ast *read_index(PyParser *p)
{
    size_t start = p->at;
    Ast *bounds[3] = {py_is(p, ":") ? NULL : py_element(p)};
    if (bounds[0] && !py_is(p, ":"))
        return bounds[0];
    for (size_t i = 1; i < COUNT_OF(bounds) && py_take(p, ":"); i++)
        bounds[i] = py_at_expression(p) ? py_expression(p) : NULL;
    return py_node(p, AST_SLICE, start, no_text, COUNT_OF(bounds), bounds);
}

/* A lone `*` is a parameter of that name, and a lone `/` is none at all. */
static Ast *read_parameter(PyParser *p, bool is_annotated)
{
    size_t start = p->at;
    if (py_take(p, "/"))
        return NULL;
    int kind = py_take(p, "*")    ? PARAMETER_REST
               : py_take(p, "**") ? PARAMETER_KEYWORDS
                                  : PARAMETER_PLAIN;
    Str name = kind == PARAMETER_REST && py_is(p, ",") ? STR("*") : py_name(p);
    Ast *parameter = py_node(p, AST_PARAMETER, start, name, 2, (Ast *[2]){0});
    parameter->number = kind;
    if (is_annotated && py_take(p, ":"))
        parameter->kids[1] = py_element(p);
    if (py_take(p, "="))
        parameter->kids[0] = py_expression(p);
    return parameter;
}

Ast *py_parameter(PyParser *p)
{
    return read_parameter(p, true);
}

static Ast *read_lambda(PyParser *p, size_t start)
{
    size_t base = p->stack.count;
    for (bool more = true; more && !py_is(p, ":"); more = py_take(p, ","))
        py_push(p, read_parameter(p, false));
    Ast *parameters = py_collect(p, AST_TUPLE, start, base);
    py_expect(p, ":");
    return py_node(p, AST_FUNCTION, start, no_text, 3, (Ast *[3]){parameters, py_expression(p)});
}

static bool is_entry(const Ast *node)
{
    return node->kind == AST_PAIR || node->kind == AST_DOUBLE_STAR;
}

static Ast *read_display(PyParser *p)
{
    size_t start = p->at, base = p->stack.count;
    AstKind kind = py_is(p, "(") ? AST_TUPLE : py_is(p, "[") ? AST_LIST : AST_DICT;
    PyItems form = py_bracketed(p, kind == AST_DICT ? read_pair : py_element);
    if (form == ITEMS_COMPREHENSION ||
        (form == ITEMS_PLAIN && kind == AST_TUPLE && p->stack.count > base))
        return unstarred(p, p->stack.items[--p->stack.count]);
    Ast *node = py_collect(p, kind, start, base);
    for (size_t i = 0; kind == AST_DICT && i < node->count; i++) {
        node->kind = is_entry(node->kids[0]) ? AST_DICT : AST_SET;
        if (is_entry(node->kids[i]) != is_entry(node->kids[0]))
            py_gap(p, node->kids[i]->span, "this is neither a dictionary nor a set");
    }
    return node;
}

static Ast *read_atom(PyParser *p)
{
    size_t start = p->at;
    char last = str_at(p->token, p->token.len - 1);
    if (py_at_name(p)) {
        Str word = p->token;
        AstKind kind = str_is(word, "None")                            ? AST_NONE
                       : str_is(word, "True") || str_is(word, "False") ? AST_INTEGER
                       : text_is_known(word)                           ? AST_NAME
                                                                       : AST_HOLE;
        Str name = py_name(p);
        Ast *node = py_node(p, kind, start, name, 0, NULL);
        node->number = str_is(word, "True");
        return node;
    }
    if (last == '"' || last == '\'')
        return py_strings(p);
    if (is_digit(last))
        return py_number(p);
    if (last == '(' || last == '[' || last == '{')
        return read_display(p);
    py_expect(p, "...");
    return py_node(p, AST_OTHER, start, no_text, 0, NULL);
}

static Ast *read_primary(PyParser *p)
{
    size_t start = p->at, base = p->stack.count;
    for (Ast *node = read_atom(p);;) {
        if (py_take(p, ".")) {
            Str name = py_name(p);
            node = py_node(p, AST_ATTRIBUTE, start, name, 1, &node);
        } else if (py_is(p, "(")) {
            py_push(p, node);
            py_bracketed(p, py_argument);
            node = py_collect(p, AST_CALL, start, base);
        } else if (py_is(p, "[")) {
            PyItems form = py_bracketed(p, read_index);
            Ast *index = py_collect(p, AST_TUPLE, start, base);
            if (index->count == 0 || form == ITEMS_COMPREHENSION)
                py_gap(p, index->span, "this is not an index");
            else if (form == ITEMS_PLAIN && index->kids[0]->kind != AST_STAR)
                index = index->kids[0];
            node = py_node(p, AST_SUBSCRIPT, start, no_text, 2, (Ast *[]){node, index});
        } else {
            return node;
        }
    }
}

static PyBinding binding_of(Str token)
{
    static const struct {
        const char *operators;
        PyBinding binding;
    } ranks[] = {
        {"+ -", BINDS_SUM},
        {"* / % // @", BINDS_PRODUCT},
        {"== != < > <= >= in not is <>", BINDS_COMPARISON},
        {"and", BINDS_AND},
        {"or", BINDS_OR},
        {"**", BINDS_POWER},
        {"|", BINDS_BAR},
        {"^", BINDS_CARET},
        {"&", BINDS_AMPERSAND},
        {"<< >>", BINDS_SHIFT},
    };
    char c = str_at(token, 0);
    bool is_ending =
        c == '\0' || c == ',' || c == ')' || c == ']' || c == ':' || str_is(token, "=");
    for (size_t i = 0; !is_ending && i < COUNT_OF(ranks); i++)
        if (str_among(token, ranks[i].operators))
            return ranks[i].binding;
    return BINDS_NOTHING;
}

static Str take_operator(PyParser *p)
{
    Str first = p->token;
    py_advance(p);
    if (str_is(first, "not"))
        py_expect(p, "in");
    return str_is(first, "not")                       ? STR("not in")
           : str_is(first, "is") && py_take(p, "not") ? STR("is not")
                                                      : first;
}

static Ast *read_prefixed(PyParser *p, PyBinding loosest)
{
    size_t start = p->at;
    Str sign = p->token;
    if (loosest <= BINDS_NOT && py_take(p, "not"))
        return py_node(p, AST_NOT, start, no_text, 1, (Ast *[]){read_operators(p, BINDS_NOT)});
    if (py_take(p, "-") || py_take(p, "+") || py_take(p, "~"))
        return py_node(p, AST_UNARY, start, sign, 1, (Ast *[]){read_operators(p, BINDS_SIGN)});
    return read_primary(p);
}

static Ast *read_operators(PyParser *p, PyBinding loosest)
{
    budget_enter(p->budget);
    size_t start = p->at, base = p->stack.count;
    Ast *node = read_prefixed(p, loosest);
    for (PyBinding binding; (binding = binding_of(p->token)) >= loosest;) {
        Str symbol = take_operator(p);
        py_push(p, node);
        py_push(p, read_operators(p, binding == BINDS_POWER ? BINDS_SIGN : binding + 1));
        while (binding == BINDS_COMPARISON && binding_of(p->token) == binding) {
            take_operator(p);
            py_push(p, read_operators(p, BINDS_BAR));
        }
        node = py_collect(p,
                          binding == BINDS_COMPARISON ? AST_COMPARE
                          : binding <= BINDS_AND      ? AST_BOOLEAN
                                                      : AST_BINARY,
                          start, base);
        node->text = symbol;
    }
    budget_leave(p->budget);
    return node;
}

Ast *py_expression(PyParser *p)
{
    budget_enter(p->budget);
    size_t start = p->at;
    Ast *node = py_take(p, "lambda") ? read_lambda(p, start) : read_operators(p, BINDS_OR);
    if (py_take(p, "if")) {
        Ast *test = read_operators(p, BINDS_OR);
        py_expect(p, "else");
        node =
            py_node(p, AST_CONDITIONAL, start, no_text, 3, (Ast *[]){node, test, py_expression(p)});
    } else if (py_take(p, ":=")) {
        node = py_node(p, AST_ASSIGN, start, no_text, 2,
                       (Ast *[]){py_target(p, node), py_expression(p)});
    }
    budget_leave(p->budget);
    return node;
}

static Ast *read_starred(PyParser *p, PyReader *read)
{
    size_t start = p->at;
    if (py_take(p, "*"))
        return py_node(p, AST_STAR, start, no_text, 1, (Ast *[]){read(p)});
    Ast *node = read(p);
    if (p->allows_as && py_take(p, "as"))
        node =
            py_node(p, AST_AS, start, no_text, 2, (Ast *[]){node, py_target(p, read_primary(p))});
    return node;
}

Ast *py_element(PyParser *p)
{
    size_t start = p->at;
    if (!py_take(p, "yield"))
        return read_starred(p, py_expression);
    budget_enter(p->budget);
    Str from = py_take(p, "from") ? STR("from") : no_text;
    Ast *value = from.len || py_at_expression(p) ? py_list(p, py_element) : NULL;
    budget_leave(p->budget);
    return py_node(p, AST_YIELD, start, from, 1, &value);
}

static Ast *read_bars(PyParser *p)
{
    return read_operators(p, BINDS_BAR);
}

Ast *py_operand(PyParser *p)
{
    return read_starred(p, read_bars);
}
