/* Python's simple statements, and the headings of its clauses. */
#include "syntax/python/parser.h"

static const Str no_text;

static void push_each(PyParser *p, PyReader *item)
{
    do
        py_push(p, item(p));
    while (py_take(p, ","));
}

static Ast *read_name(PyParser *p)
{
    size_t start = p->at;
    Str name = py_name(p);
    return py_node(p, AST_NAME, start, name, 0, NULL);
}

/* Adds names, with dots between them, to what `name` has. */
static Str read_dotted(PyParser *p, Buf name)
{
    for (buf_add(&name, py_name(p)); py_take(p, "."); buf_add(&name, py_name(p)))
        buf_byte(&name, '.');
    return buf_str(&name);
}

static Ast *read_imported(PyParser *p)
{
    size_t start = p->at;
    Str name = py_take(p, "*") ? STR("*") : read_dotted(p, (Buf){p->arena});
    Ast *node = py_node(p, AST_NAME, start, name, 0, NULL);
    return py_take(p, "as") ? py_node(p, AST_AS, start, no_text, 2, (Ast *[]){node, read_name(p)})
                            : node;
}

/* Pushes the names, and returns the module. */
static Str read_import_from(PyParser *p)
{
    Buf dots = {p->arena};
    for (; py_is(p, ".") || py_is(p, "..."); py_advance(p))
        buf_add(&dots, p->token);
    Str module = dots.len && py_is(p, "import") ? buf_str(&dots) : read_dotted(p, dots);
    py_expect(p, "import");
    if (py_is(p, "("))
        py_bracketed(p, read_imported);
    else
        push_each(p, read_imported);
    return module;
}

static Ast *read_value(PyParser *p)
{
    return py_list(p, py_element);
}

/* They are evaluated only if they are asked for. */
static void skip_type_parameters(PyParser *p)
{
    size_t base = p->stack.count;
    if (py_is(p, "["))
        py_bracketed(p, py_parameter);
    p->stack.count = base;
}

/* `a = b = value` nests to the right. */
static Ast *read_assignments(PyParser *p, size_t start, Ast *target)
{
    if (!py_take(p, "="))
        return target;
    budget_enter(p->budget);
    size_t next = p->at;
    Ast *value = read_value(p);
    Ast *kids[] = {py_target(p, target), read_assignments(p, next, value)};
    budget_leave(p->budget);
    return py_node(p, AST_ASSIGN, start, no_text, 2, kids);
}

/* Python 2's `print` and `exec`, as calls. */
static Ast *read_old_statement(PyParser *p, size_t start, Ast *name)
{
    size_t base = p->stack.count;
    bool is_exec = str_is(name->text, "exec");
    p->has_exec_statement |= is_exec;
    py_push(p, name);
    do
        py_push(p, is_exec ? py_operand(p) : py_argument(p));
    while ((py_take(p, ",") || (is_exec && py_take(p, "in"))) && py_at_expression(p));
    return py_collect(p, AST_CALL, start, base);
}

static Ast *read_expression_statement(PyParser *p)
{
    size_t start = p->at;
    Ast *kids[3] = {read_value(p)};
    Str word = kids[0]->kind == AST_NAME ? kids[0]->text : no_text, symbol = p->token;
    if (symbol.len && str_among(word, "print exec") && py_at_expression(p))
        return read_old_statement(p, start, kids[0]);
    if (str_is(word, "type") && py_at_name(p)) { /* an alias, which is much like an assignment */
        Ast *alias = read_name(p);
        skip_type_parameters(p);
        if (!py_is(p, "="))
            py_unexpected(p);
        return read_assignments(p, start, alias);
    }
    if (symbol.len > 1 && str_among(symbol, "+= -= *= /= //= %= @= &= |= ^= >>= <<= **=")) {
        py_advance(p);
        symbol.len--;
        return py_node(p, AST_AUGMENT, start, symbol, 2,
                       (Ast *[]){py_target(p, kids[0]), read_value(p)});
    }
    if (!py_take(p, ":"))
        return read_assignments(p, start, kids[0]);
    py_target(p, kids[0]);
    kids[2] = py_expression(p);
    kids[1] = py_take(p, "=") ? read_value(p) : NULL;
    return py_node(p, AST_ASSIGN, start, no_text, 3, kids);
}

Ast *py_simple_statement(PyParser *p)
{
    static const struct {
        Str keyword;
        AstKind kind;
        PyReader *item; /* of a list, which only `return` and `raise` may leave out */
    } forms[] = {
        {STR_INIT("return"), AST_RETURN, read_value},
        {STR_INIT("raise"), AST_RAISE, read_value},
        {STR_INIT("import"), PY_IMPORT, read_imported},
        {STR_INIT("from"), PY_IMPORT_FROM},
        {STR_INIT("assert"), PY_ASSERT, py_expression},
        {STR_INIT("del"), AST_DELETE, read_value},
        {STR_INIT("global"), AST_GLOBAL, read_name},
        {STR_INIT("nonlocal"), AST_NONLOCAL, read_name},
        {STR_INIT("pass"), AST_OTHER},
        {STR_INIT("break"), AST_BREAK},
        {STR_INIT("continue"), AST_CONTINUE},
    };
    size_t start = p->at, base = p->stack.count, i = 0;
    while (i < COUNT_OF(forms) && !str_equal(p->token, forms[i].keyword))
        i++;
    if (i == COUNT_OF(forms))
        return read_expression_statement(p);
    py_advance(p);
    AstKind kind = forms[i].kind;
    Str module = kind == PY_IMPORT_FROM ? read_import_from(p) : no_text;
    if (forms[i].item && (py_at_expression(p) || (kind != AST_RETURN && kind != AST_RAISE)))
        push_each(p, forms[i].item);
    if (kind == AST_RAISE && py_take(p, "from"))
        py_push(p, py_expression(p));
    Ast *node = py_collect(p, kind, start, base);
    node->text = module;
    return node;
}

/* Each of these pushes the kids of one kind of heading. */

static void read_test(PyParser *p)
{
    py_push(p, py_expression(p));
}

static void read_for(PyParser *p)
{
    py_push(p, py_target(p, py_list(p, py_operand)));
    py_expect(p, "in");
    py_push(p, read_value(p));
}

static void read_handler(PyParser *p)
{
    py_take(p, "*");
    if (!py_is(p, ":"))
        push_each(p, py_element);
}

static void read_with(PyParser *p)
{
    Ast *items = read_value(p);
    py_push(p, items->kind == AST_TUPLE
                   ? items
                   : py_node(p, AST_TUPLE, items->span.start, no_text, 1, &items));
}

static void read_signature(PyParser *p, PyReader *item)
{
    skip_type_parameters(p);
    size_t start = p->at, base = p->stack.count;
    if (py_is(p, "("))
        py_bracketed(p, item);
    else if (item == py_parameter)
        py_unexpected(p);
    py_push(p, py_collect(p, AST_TUPLE, start, base));
}

static void read_function(PyParser *p)
{
    read_signature(p, py_parameter);
    py_push(p, py_take(p, "->") ? py_expression(p) : NULL);
}

static void read_class(PyParser *p)
{
    read_signature(p, py_argument);
}

static void read_subject(PyParser *p)
{
    py_push(p, read_value(p));
}

/* A pattern is read as the expression that it looks like. */
static Ast *as_pattern(PyParser *p, Ast *node)
{
    budget_enter(p->budget);
    size_t base = p->stack.count;
    bool is_either = node->kind == AST_BINARY && str_is(node->text, "|");
    for (size_t i = 0; i < node->count; i++) {
        if (!node->kids[i])
            continue;
        Ast *kid = node->kids[i] = as_pattern(p, node->kids[i]);
        for (size_t k = 0; is_either && k < (kid->kind == PY_EITHER ? kid->count : 1); k++)
            py_push(p, kid->kind == PY_EITHER ? kid->kids[k] : kid);
    }
    if (node->kind == AST_CALL || node->kind == AST_DICT ||
        (node->kind == AST_NAME && str_is(node->text, "_")))
        node->kind = PY_PATTERN;
    budget_leave(p->budget);
    return is_either ? py_collect(p, PY_EITHER, node->span.start, base) : node;
}

static void read_case(PyParser *p)
{
    py_push(p, as_pattern(p, py_list(p, py_operand)));
    size_t start = p->at;
    if (py_take(p, "if"))
        py_push(p, py_node(p, AST_IF_CLAUSE, start, no_text, 1, (Ast *[]){py_expression(p)}));
}

Ast *py_heading(PyParser *p, bool in_match, const char **skeleton)
{
    static const struct {
        Str keyword;
        AstKind kind;
        void (*read)(PyParser *p);
        const char *skeleton; /* NULL if it stands alone */
    } forms[] = {
        {STR_INIT("if"), AST_IF, read_test, "if 0:"},
        {STR_INIT("elif"), AST_ELIF, read_test, "elif 0:"},
        {STR_INIT("else"), AST_ELSE, NULL, "else:"},
        {STR_INIT("while"), AST_WHILE, read_test, "while 0:"},
        {STR_INIT("for"), AST_FOR, read_for, "while 0:"},
        {STR_INIT("try"), AST_TRY, NULL, "try:"},
        {STR_INIT("except"), AST_HANDLER, read_handler, "except:"},
        {STR_INIT("finally"), AST_FINALLY, NULL, "finally:"},
        {STR_INIT("with"), PY_WITH, read_with},
        {STR_INIT("def"), AST_FUNCTION, read_function},
        {STR_INIT("class"), AST_CLASS, read_class},
        {STR_INIT("match"), PY_MATCH, read_subject},
        {STR_INIT("case"), PY_CASE, read_case},
    };
    size_t i = 0, most = COUNT_OF(forms) - !in_match;
    while (i < most && !str_equal(p->token, forms[i].keyword))
        i++;
    if (i == most)
        return NULL;
    PyParser before = *p;
    AstKind kind = forms[i].kind;
    py_advance(p);
    Str name = kind == AST_FUNCTION || kind == AST_CLASS ? py_name(p) : no_text;
    p->allows_as = kind == PY_WITH || kind == AST_HANDLER || kind == PY_CASE;
    if (forms[i].read)
        forms[i].read(p);
    p->allows_as = false;
    /* Anywhere else, `match` is a name. */
    bool has_colon = py_take(p, ":");
    if (kind == PY_MATCH && (!has_colon || p->token.len || p->is_damaged)) {
        *p = before;
        return NULL;
    }
    if (!has_colon)
        py_unexpected(p);
    *skeleton = forms[i].skeleton ? forms[i].skeleton : "class w:";
    Ast *node = py_collect(p, kind, before.at, before.stack.count);
    node->text = name;
    return node;
}
