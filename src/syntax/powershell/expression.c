/* Expressions: what PowerShell reads outside a command's arguments. */
#include "syntax/powershell/parser.h"

static Ast *unary(PsParser *p, bool has_commas);

static Ast *operation(PsParser *p, size_t start, Str name, Ast *left, Ast *right)
{
    return ps_named(ps_node(p, PS_OPERATOR, start, (Ast *[]){left, right}, right ? 2 : 1), name);
}

/* After the `(`. An attribute's arguments may be `Name` or `Name = value`. */
static PsNodes arguments(PsParser *p, Ast *first, bool of_attribute)
{
    PsNodes nodes = {0};
    if (first)
        PUSH(p->arena, &nodes, first);
    for (ps_skip_lines(p); ps_peek(p) != ')'; ps_skip_lines(p)) {
        size_t start = p->at;
        bool is_named = of_attribute && is_alpha(ps_peek(p));
        if (is_named)
            PUSH(p->arena, &nodes, ps_leaf(p, AST_STRING, start, ps_take_name(p)));
        ps_skip_lines(p);
        if (!is_named || ps_take(p, "="))
            PUSH(p->arena, &nodes, ps_expression(p, false));
        ps_skip_lines(p);
        if (!ps_take(p, ","))
            break;
    }
    ps_expect(p, ")");
    return nodes;
}

Ast *ps_type(PsParser *p)
{
    size_t start = p->at++, depth = 0;
    for (char c; (c = ps_peek(p)) && !strchr("(){};|&$\"'", c) && (c != ']' || depth);
         ps_advance(p))
        depth += (c == '[') - (c == ']');
    Str name = str_lower(p->arena, str_trim(str_slice(p->text, start + 1, p->at)));
    str_take(&name, STR("system."));
    if (!str_ends(name, STR("[]")))
        name = str_cut(&name, '[');
    bool is_attribute = ps_take(p, "(");
    PsNodes kids = is_attribute ? arguments(p, NULL, true) : (PsNodes){0};
    ps_expect(p, "]");
    return ps_numbered(ps_named(ps_list(p, PS_TYPE, start, kids), name), is_attribute);
}

Ast *ps_subexpression(PsParser *p)
{
    size_t start = p->at;
    bool is_array = ps_peek(p) == '@';
    p->at += 2;
    Ast *block = ps_statements(p, ')');
    ps_expect(p, ")");
    return ps_numbered(PS_NODE(p, PS_CAPTURE, start, block), is_array);
}

static Ast *hash_table(PsParser *p)
{
    size_t start = p->at;
    PsNodes pairs = {0};
    for (p->at += 2;;) {
        ps_skip_separators(p);
        size_t at = p->at;
        if (!ps_peek(p) || ps_peek(p) == '}')
            break;
        Ast *key = is_alpha(ps_peek(p)) || ps_peek(p) == '_'
                       ? ps_leaf(p, AST_STRING, at, ps_take_name(p))
                       : unary(p, false);
        if (!ps_expect(p, "="))
            break;
        ps_skip_lines(p);
        Ast *value = ps_value_of(p, ps_statement(p));
        PUSH(p->arena, &pairs, PS_NODE(p, AST_PAIR, at, key, value));
    }
    ps_expect(p, "}");
    return ps_list(p, AST_DICT, start, pairs);
}

static Ast *value(PsParser *p)
{
    char c = ps_peek(p), next = ps_peek_second(p);
    size_t start = p->at;
    if ((c == '$' || c == '@') && next == '(')
        return ps_subexpression(p);
    if (ps_at_variable(p))
        return ps_variable(p);
    if (c == '"' || c == '\'' || (c == '@' && (next == '"' || next == '\'')))
        return ps_string(p);
    if (c == '@' && next == '{')
        return hash_table(p);
    if (c == '{')
        return ps_script_block(p);
    if (c == '[')
        return ps_type(p);
    if (c == '(')
        return PS_NODE(p, AST_SEQUENCE, start, ps_condition(p));
    if (is_mark(c))
        return ps_leaf(p, AST_HOLE, start, ps_take_name(p));
    Ast *number = ps_number(p);
    return number ? number : ps_gap(p, "PowerShell expects a value here");
}

static Ast *member(PsParser *p, size_t start, Ast *object)
{
    ps_skip_lines(p);
    size_t at = p->at;
    Str written = ps_take_name(p);
    Ast *name = written.len ? ps_leaf(p, AST_STRING, at, written) : value(p);
    bool is_plain = name->kind == AST_STRING && text_is_known(name->text);
    Ast *callee = is_plain ? ps_named(PS_NODE(p, AST_ATTRIBUTE, start, object),
                                      str_lower(p->arena, name->text))
                           : NULL;
    if (callee && ps_peek(p) == '{' && str_among(callee->text, "foreach where")) {
        return PS_NODE(p, AST_CALL, start, callee, ps_script_block(p));
    }
    if (!ps_take(p, "("))
        return callee ? callee : PS_NODE(p, PS_MEMBER, start, object, name);
    PsNodes kids = arguments(p, callee, false);
    return callee ? ps_list(p, AST_CALL, start, kids)
                  : PS_NODE(p, PS_MEMBER, start, object, name, ps_list(p, AST_TUPLE, at, kids));
}

static bool take_member_sign(PsParser *p)
{
    char next = ps_peek_second(p);
    bool is_dot = ps_peek(p) == '.' && next &&
                  (is_word(next) || (unsigned char)next >= 0x80 || strchr("$\"'(\n", next));
    return (is_dot && ps_take(p, ".")) || ps_take(p, "::") || ps_take(p, "?.");
}

static Ast *postfixes(PsParser *p, size_t start, Ast *node)
{
    for (;;) {
        if (take_member_sign(p)) {
            node = member(p, start, node);
        } else if (node->kind != PS_TYPE && (ps_take(p, "[") || ps_take(p, "?["))) {
            Ast *index = ps_expression(p, true);
            ps_expect(p, "]");
            node = PS_NODE(p, PS_INDEX, start, node, index);
        } else {
            return node;
        }
    }
}

Ast *ps_primary(PsParser *p)
{
    size_t start = p->at;
    budget_enter(p->budget);
    Ast *node = postfixes(p, start, value(p));
    budget_leave(p->budget);
    return node;
}

static Ast *as_target(PsParser *p, Ast *node)
{
    size_t start = node->span.start;
    budget_enter(p->budget);
    while (node->kind == PS_CAST)
        node = node->kids[0];
    /* These are read-only. The assignment fails, and the script goes on with the old value. */
    if (node->kind == AST_NAME && str_among(node->text, "home pid host pshome shellid")) {
        node = ps_leaf(p, AST_NAME, start, STR("null"));
    } else if (node->kind == AST_NAME && node->number) {
        node = ps_numbered(PS_NODE(p, AST_DECLARE, start, node), DECLARE_MODULE);
    } else if (node->kind == PS_INDEX || node->kind == PS_MEMBER) {
        Ast *object = node->kids[0];
        if (object->kind == AST_NAME)
            object = ps_assignment(p, start, object,
                                   ps_named(PS_NODE(p, PS_CAST, start, object), PS_CHANGEABLE));
        node = PS_NODE(p, AST_SUBSCRIPT, start, object, node->kids[1]);
    } else if (node->kind == AST_LIST) {
        node = ps_node(p, AST_TUPLE, start, node->kids, node->count);
        for (size_t i = 0; i < node->count; i++)
            node->kids[i] = as_target(p, node->kids[i]);
    } else if (node->kind != AST_NAME && node->kind != AST_ATTRIBUTE && node->kind != AST_HOLE) {
        if (node->kind != AST_NONE)
            ps_gap(p, "stile cannot follow an assignment to this");
        node = ps_leaf(p, AST_NAME, start, STR("null"));
    }
    budget_leave(p->budget);
    return node;
}

Ast *ps_assignment(PsParser *p, size_t start, Ast *target, Ast *value)
{
    if (target->kind == PS_DRIVE)
        return ps_named(PS_NODE(p, PS_DRIVE, start, value), target->text);
    if (target->kind == PS_CAST)
        value = ps_named(PS_NODE(p, PS_CAST, start, value), target->text);
    if (target->kind == AST_LIST)
        value = PS_NODE(p, PS_ITEMS, start, value);
    return PS_NODE(p, AST_ASSIGN, start, as_target(p, target), value);
}

/* `$i++` is an assignment, less the step. */
static Ast *stepped(PsParser *p, size_t start, Ast *target, int step, bool gives_old)
{
    Ast *by = ps_numbered(ps_node(p, AST_INTEGER, start, NULL, 0), step);
    Ast *node = ps_assignment(p, start, target, operation(p, start, STR("+"), target, by));
    return gives_old ? ps_numbered(operation(p, start, STR("-"), node, by), OPERATOR_STEPS) : node;
}

static bool take_word_operator(PsParser *p, const char *words, Str *name)
{
    size_t start = p->at;
    if (!ps_take(p, "-"))
        return false;
    size_t first = p->at;
    while (is_alpha(ps_peek(p)))
        p->at++;
    *name = str_lower(p->arena, str_slice(p->text, first, p->at));
    Str plain = str_skip(*name, 1);
    if (name->len && str_among(*name, words))
        return true;
    if (plain.len && strchr("ci", name->ptr[0]) && str_among(plain, words)) {
        *name = name->ptr[0] == 'i' ? plain : *name;
        return true;
    }
    p->at = start;
    return false;
}

static Ast *cast_or_type(PsParser *p, bool has_commas)
{
    size_t start = p->at;
    Ast *type = ps_type(p);
    size_t end = p->at;
    (type->number ? ps_skip_lines : ps_skip_blanks)(p);
    char c = ps_peek(p), next = ps_peek_second(p);
    if (c && (strchr("$@([{\"'!", c) || is_digit(c) || is_mark(c) ||
              (c == '-' && (!is_alpha(next) || to_lower(next) == 'j') && next != ' '))) {
        return ps_named(PS_NODE(p, PS_CAST, start, unary(p, has_commas)), type->text);
    }
    p->at = end;
    return postfixes(p, start, type);
}

static Ast *prefixed(PsParser *p, bool has_commas)
{
    size_t start = p->at;
    Str name;
    int step = ps_take(p, "++") ? 1 : ps_take(p, "--") ? -1 : 0;
    if (step)
        return stepped(p, start, unary(p, has_commas), step, false);
    if (ps_take(p, "!") || take_word_operator(p, "not", &name))
        return PS_NODE(p, AST_NOT, start, unary(p, has_commas));
    if (take_word_operator(p, "bnot split join", &name))
        return operation(p, start, name, unary(p, has_commas), NULL);
    if (ps_take(p, "-"))
        return ps_named(PS_NODE(p, AST_UNARY, start, unary(p, has_commas)), STR("-"));
    if (ps_take(p, "+"))
        return unary(p, has_commas);
    if (ps_take(p, ","))
        return PS_NODE(p, AST_LIST, start, unary(p, has_commas));
    if (ps_peek(p) == '[')
        return cast_or_type(p, has_commas);
    Ast *node = ps_primary(p);
    ps_skip_blanks(p);
    step = ps_take(p, "++") ? 1 : ps_take(p, "--") ? -1 : 0;
    return step ? stepped(p, start, node, step, true) : node;
}

static Ast *unary(PsParser *p, bool has_commas)
{
    budget_enter(p->budget);
    ps_skip_lines(p);
    Ast *node = prefixed(p, has_commas);
    ps_skip_blanks(p);
    budget_leave(p->budget);
    return node;
}

static Ast *array(PsParser *p, bool has_commas)
{
    size_t start = p->at;
    PsNodes items = {0};
    do
        PUSH(p->arena, &items, unary(p, has_commas));
    while (has_commas && ps_take(p, ","));
    return items.count == 1 ? items.items[0] : ps_list(p, AST_LIST, start, items);
}

/* From the loosest to the tightest. */
static const struct {
    const char *words, *symbols;
} levels[] = {
    {"and or xor", ""},
    {"band bor bxor", ""},
    {"eq ne ge gt le lt like notlike match notmatch replace contains notcontains in notin split "
     "join is isnot as shl shr",
     ""},
    {"", "??"},
    {"", "+ -"},
    {"", "* / %"},
    {"f", ""},
    {"", ".."},
};

/* Takes a binary operator of this level or a tighter one, and returns its level; else NOT_FOUND. */
static size_t take_operator(PsParser *p, size_t loosest, Str *name)
{
    size_t start = p->at;
    char c = ps_peek(p);
    bool is_word = c == '-' && is_alpha(ps_peek_second(p));
    if (!c || !strchr("-+*/%?.", c))
        return NOT_FOUND;
    for (size_t level = loosest; level < COUNT_OF(levels); level++) {
        if (is_word && take_word_operator(p, levels[level].words, name))
            return level;
        for (Str rest = str_of(levels[level].symbols); !is_word && rest.len; p->at = start) {
            *name = str_copy(p->arena, str_cut(&rest, ' '));
            if (ps_take(p, name->ptr) && ps_peek(p) != '=' && ps_peek(p) != '>')
                return level;
        }
    }
    return NOT_FOUND;
}

static Ast *binary(PsParser *p, size_t loosest, bool has_commas)
{
    size_t start = p->at;
    Ast *left = array(p, has_commas);
    Str name;
    for (size_t level; (level = take_operator(p, loosest, &name)) != NOT_FOUND;) {
        Ast *right = binary(p, level + 1, has_commas);
        if (!str_among(name, "and or ??"))
            left = operation(p, start, name, left, right);
        else
            left = ps_named(PS_NODE(p, AST_BOOLEAN, start, left, right), name);
        if (str_among(name, "and or"))
            left = PS_NODE(p, AST_NOT, start, PS_NODE(p, AST_NOT, start, left));
    }
    return left;
}

Ast *ps_expression(PsParser *p, bool has_commas)
{
    size_t start = p->at;
    budget_enter(p->budget);
    Ast *node = binary(p, 0, has_commas);
    if (ps_peek_second(p) != '?' && ps_take(p, "?")) {
        Ast *yes = ps_expression(p, has_commas);
        ps_expect(p, ":");
        node = PS_NODE(p, AST_CONDITIONAL, start, yes, node, ps_expression(p, has_commas));
    }
    budget_leave(p->budget);
    return node;
}
