/* POSIX awk's grammar, with `|&` and `**`. A hole in the program stands for an expression. After an
 * error no text is left, so every loop ends. */
#include "commands/awk/syntax.h"
#include "value/codec.h"
#include "value/edit.h"

#define KEYWORDS                                                                                   \
    "BEGIN END function func if else while for do break continue next nextfile exit return "       \
    "delete in print printf getline switch"
#define BUILT_IN_FUNCTIONS                                                                         \
    "length substr index split sub gsub match sprintf tolower toupper int system close"

typedef struct {
    Arena *arena;
    Budget *budget;
    Str rest;
    bool failed;
    bool in_print;               /* where `>` and `|` redirect */
    const AwkFunction *function; /* that is being read */
} AwkParser;

static const AwkNode *expression(AwkParser *parser);
static const AwkNode *unary(AwkParser *parser);
static const AwkNode *statement(AwkParser *parser);

static AwkNode *node(AwkParser *parser, AwkKind kind, Str text, size_t count, const AwkNode *a,
                     const AwkNode *b, const AwkNode *c)
{
    const AwkNode *parts[] = {a, b, c};
    AwkNode *made = NEW(parser->arena, AwkNode);
    *made = (AwkNode){kind, text, {arena_copy(parser->arena, parts, sizeof parts), count, 3}};
    return made;
}

static AwkNode *leaf(AwkParser *parser, AwkKind kind, Str text)
{
    return node(parser, kind, text, 0, NULL, NULL, NULL);
}

static AwkNode *pair(AwkParser *parser, AwkKind kind, Str text, const AwkNode *a, const AwkNode *b)
{
    return node(parser, kind, text, 2, a, b, NULL);
}

static AwkNode *choice(AwkParser *parser, const AwkNode *test, const AwkNode *yes,
                       const AwkNode *no)
{
    return node(parser, AWK_CHOICE, STR(""), 3, test, yes, no);
}

static const AwkNode *fail(AwkParser *parser)
{
    parser->failed = true;
    parser->rest = (Str){0};
    return leaf(parser, AWK_TEXT, STR(""));
}

/* The next word, number or operator; or the first character of anything else. */
static Str upcoming(AwkParser *parser)
{
    Str *rest = &parser->rest;
    while (str_take(rest, STR(" ")) || str_take(rest, STR("\t")) || str_take(rest, STR("\r")) ||
           str_take(rest, STR("\\\n")))
        continue;
    if (str_at(*rest, 0) == '#')
        *rest = str_skip(*rest, str_find_byte(*rest, '\n'));
    size_t length = 0;
    bool is_number = is_digit(str_at(*rest, str_at(*rest, 0) == '.'));
    for (char c; c = str_at(*rest, length), is_word(c) || is_mark(c) || (is_number && c == '.');)
        length++;
    if (length == 0) {
        char first = str_at(*rest, 0), second = str_at(*rest, 1);
        length = 1 + ((second == '=' && text_has(STR("+-*/%^=!<>"), first)) ||
                      (second == first && text_has(STR("+-*&|>"), first)) ||
                      (first == '!' && second == '~') || (first == '|' && second == '&'));
    }
    return str_slice(*rest, 0, length);
}

static Str take(AwkParser *parser)
{
    Str token = upcoming(parser);
    parser->rest = str_skip(parser->rest, token.len);
    return token;
}

static bool is_next(AwkParser *parser, const char *tokens)
{
    Str token = upcoming(parser);
    return token.len && str_among(token, tokens);
}

static bool accept(AwkParser *parser, const char *tokens)
{
    return is_next(parser, tokens) && take(parser).len;
}

static void skip_all(AwkParser *parser, const char *tokens)
{
    while (accept(parser, tokens))
        continue;
}

static void expect(AwkParser *parser, const char *token)
{
    if (!accept(parser, token))
        fail(parser);
}

static Str take_name(AwkParser *parser)
{
    Str name = take(parser);
    if (!(is_alpha(str_at(name, 0)) || str_at(name, 0) == '_') || str_among(name, KEYWORDS))
        fail(parser);
    const AwkFunction *function = parser->function;
    for (size_t i = 0; function && i < function->parameters.count; i++)
        if (str_equal(str_skip(function->parameters.items[i], function->name.len + 1), name))
            return function->parameters.items[i];
    return name;
}

/* A string or a regular expression, in which brackets hide a slash. */
static const AwkNode *quoted(AwkParser *parser)
{
    Str text = parser->rest;
    char quote = text.ptr[0];
    size_t end = 1;
    for (; end < text.len && text.ptr[end] != quote; end++) {
        if (text.ptr[end] == '[' && quote == '/')
            for (end += 2 + (str_at(text, end + 1) == '^'); end < text.len && text.ptr[end] != ']';)
                end++;
        else
            end += text.ptr[end] == '\\';
    }
    if (end >= text.len)
        return fail(parser);
    parser->rest = str_skip(text, end + 1);
    text = str_slice(text, 1, end);
    return quote == '/' ? leaf(parser, AWK_PATTERN, text)
                        : leaf(parser, AWK_TEXT, codec_unescape(parser->arena, text, ESCAPES_C));
}

static AwkNode *add_expressions(AwkParser *parser, AwkNode *list)
{
    do {
        PUSH(parser->arena, &list->parts, expression(parser));
    } while (accept(parser, ",") && (skip_all(parser, "\n"), true));
    return list;
}

/* The expressions up to `closer`, whose opener has been taken. */
static AwkNode *enclosed(AwkParser *parser, AwkKind kind, Str text, const char *closer)
{
    AwkNode *list = leaf(parser, kind, text);
    bool in_print = parser->in_print;
    parser->in_print = false;
    if (!is_next(parser, closer))
        add_expressions(parser, list);
    skip_all(parser, "\n");
    expect(parser, closer);
    parser->in_print = in_print;
    return list;
}

static bool starts_variable(AwkParser *parser)
{
    Str token = upcoming(parser);
    char c = str_at(token, 0);
    return c == '$' || ((is_alpha(c) || c == '_') && !str_among(token, KEYWORDS));
}

static const AwkNode *primary(AwkParser *parser);

static const AwkNode *getline_from(AwkParser *parser, const AwkNode *command)
{
    const AwkNode *target = starts_variable(parser) ? primary(parser) : NULL;
    if (!command && accept(parser, "<"))
        return pair(parser, AWK_GETLINE, STR("<"), target, primary(parser));
    return pair(parser, AWK_GETLINE, command ? STR("|") : STR(""), target, command);
}

static const AwkNode *named(AwkParser *parser)
{
    Str name = take_name(parser);
    if (str_at(parser->rest, 0) == '(' || str_among(name, BUILT_IN_FUNCTIONS))
        return accept(parser, "(") ? enclosed(parser, AWK_CALL, name, ")")
                                   : leaf(parser, AWK_CALL, name);
    if (accept(parser, "["))
        return node(parser, AWK_ELEMENT, name, 1, enclosed(parser, AWK_LIST, STR(""), "]"), NULL,
                    NULL);
    return leaf(parser, AWK_VARIABLE, name);
}

static const AwkNode *primary(AwkParser *parser)
{
    Str token = upcoming(parser);
    char c = str_at(token, 0);
    const AwkNode *result;
    budget_enter(parser->budget);
    if (c == '"' || c == '/')
        result = quoted(parser);
    else if (!text_is_known(token))
        result = leaf(parser, AWK_TEXT, text_blurred(take(parser)));
    else if (is_digit(c) || (c == '.' && token.len > 1))
        result = leaf(parser, AWK_TEXT, take(parser));
    else if (accept(parser, "("))
        result = enclosed(parser, AWK_LIST, STR(""), ")");
    else if (accept(parser, "$"))
        result = node(parser, AWK_FIELD, STR(""), 1,
                      is_next(parser, "++ -- -") ? unary(parser) : primary(parser), NULL, NULL);
    else
        result = accept(parser, "getline") ? getline_from(parser, NULL) : named(parser);
    budget_leave(parser->budget);
    return result;
}

static bool is_target(const AwkNode *target)
{
    return target->kind == AWK_VARIABLE || target->kind == AWK_ELEMENT || target->kind == AWK_FIELD;
}

/* `target op= operand`, where `op` begins with the operator. */
static const AwkNode *update(AwkParser *parser, const AwkNode *target, Str op,
                             const AwkNode *operand, Str when)
{
    if (!is_target(target))
        return fail(parser);
    if (op.len > 1)
        operand = pair(parser, AWK_BINARY, str_slice(op, 0, 1), target, operand);
    return pair(parser, AWK_ASSIGN, when, target, operand);
}

static const AwkNode *unary(AwkParser *parser)
{
    const AwkNode *result;
    budget_enter(parser->budget);
    if (is_next(parser, "! - + ++ --")) {
        Str op = take(parser);
        result = unary(parser);
        result = op.len == 2 ? update(parser, result, op, leaf(parser, AWK_TEXT, STR("1")), STR(""))
                 : op.ptr[0] == '!'
                     ? node(parser, AWK_NOT, op, 1, result, NULL, NULL)
                     : pair(parser, AWK_BINARY, op, leaf(parser, AWK_TEXT, STR("0")), result);
    } else {
        result = primary(parser);
        if (is_target(result) && is_next(parser, "++ --")) {
            result = update(parser, result, take(parser), leaf(parser, AWK_TEXT, STR("1")),
                            STR("after"));
        } else if (is_target(result) && is_next(parser, "= += -= *= /= %= ^=")) {
            Str op = take(parser);
            skip_all(parser, "\n");
            result = update(parser, result, op, expression(parser), STR(""));
        }
        if (accept(parser, "^ **"))
            result = pair(parser, AWK_BINARY, STR("^"), result, unary(parser));
    }
    budget_leave(parser->budget);
    return result;
}

enum {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_IN,
    LEVEL_MATCH,
    LEVEL_COMPARE,
    LEVEL_PIPE,
    LEVEL_JOIN,
    LEVEL_ADD,
    LEVEL_MULTIPLY,
    LEVEL_NONE
};

/* How tightly what comes next binds, as an operator. */
static int next_level(AwkParser *parser)
{
    static const char *const operators[] = {
        "||", "&&", "in", "~ !~", "< <= > >= == !=", "| |&", "", "+ -", "* / %"};
    Str token = upcoming(parser);
    char c = str_at(token, 0);
    if (token.len == 0 || (parser->in_print && str_among(token, "> | |&")))
        return LEVEL_NONE;
    for (int level = 0; level < LEVEL_NONE; level++)
        if (str_among(token, operators[level]))
            return level;
    bool starts_operand =
        is_digit(c) || is_mark(c) || text_has(STR("\"(."), c) || str_among(token, "! ++ --");
    return starts_operand || starts_variable(parser) ? LEVEL_JOIN : LEVEL_NONE;
}

static const AwkNode *binary(AwkParser *parser, int loosest)
{
    const AwkNode *left = unary(parser);
    for (int level; (level = next_level(parser)) >= loosest && level != LEVEL_NONE;) {
        Str op = level == LEVEL_JOIN ? STR("") : take(parser);
        if (level == LEVEL_IN) {
            left = node(parser, AWK_IN, take_name(parser), 1, left, NULL, NULL);
        } else if (level == LEVEL_PIPE) {
            expect(parser, "getline");
            left = getline_from(parser, left);
        } else if (level > LEVEL_AND) {
            left = pair(parser, AWK_BINARY, op, left, binary(parser, level + 1));
        } else {
            skip_all(parser, "\n");
            const AwkNode *yes = leaf(parser, AWK_TEXT, STR("1")),
                          *no = leaf(parser, AWK_TEXT, STR("0"));
            const AwkNode *right = choice(parser, binary(parser, level + 1), yes, no);
            left = level == LEVEL_OR ? choice(parser, left, yes, right)
                                     : choice(parser, left, right, no);
        }
    }
    return left;
}

static const AwkNode *expression(AwkParser *parser)
{
    budget_enter(parser->budget);
    const AwkNode *result = binary(parser, LEVEL_OR);
    if (accept(parser, "?")) {
        skip_all(parser, "\n");
        const AwkNode *yes = expression(parser);
        skip_all(parser, "\n");
        expect(parser, ":");
        skip_all(parser, "\n");
        result = choice(parser, result, yes, expression(parser));
    }
    budget_leave(parser->budget);
    return result;
}

static bool ends_statement(AwkParser *parser)
{
    return is_next(parser, "; } \n") || parser->rest.len == 0;
}

static const AwkNode *print_statement(AwkParser *parser)
{
    AwkNode *call =
        leaf(parser, AWK_CALL, str_is(take(parser), "print") ? STR("print") : STR("sprintf"));
    parser->in_print = true;
    if (!ends_statement(parser) && !is_next(parser, "> >> | |&"))
        add_expressions(parser, call);
    if (call->parts.count == 1 && call->parts.items[0]->kind == AWK_LIST)
        call->parts = call->parts.items[0]->parts;
    Str op = is_next(parser, "> >> | |&") ? take(parser) : STR("");
    const AwkNode *target = op.len ? expression(parser) : NULL;
    parser->in_print = false;
    return pair(parser, AWK_PRINT, op, call, target);
}

static const AwkNode *condition(AwkParser *parser)
{
    expect(parser, "(");
    return enclosed(parser, AWK_LIST, STR(""), ")");
}

static const AwkNode *for_statement(AwkParser *parser)
{
    expect(parser, "(");
    const AwkNode *parts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        skip_all(parser, "\n");
        parts[i] = is_next(parser, "; )") ? NULL : expression(parser);
        if (i == 0 && parts[0] && parts[0]->kind == AWK_IN && accept(parser, ")"))
            return is_target(parts[0]->parts.items[0])
                       ? pair(parser, AWK_FOR_IN, parts[0]->text, parts[0]->parts.items[0],
                              statement(parser))
                       : fail(parser);
        expect(parser, i < 2 ? ";" : ")");
    }
    return pair(parser, AWK_LIST, STR(""), parts[0],
                node(parser, AWK_LOOP, STR(""), 3, parts[1], statement(parser), parts[2]));
}

static const AwkNode *block(AwkParser *parser)
{
    AwkNode *list = leaf(parser, AWK_LIST, STR(""));
    expect(parser, "{");
    while (skip_all(parser, "; \n"), parser->rest.len && !is_next(parser, "}"))
        PUSH(parser->arena, &list->parts, statement(parser));
    expect(parser, "}");
    return list;
}

static const AwkNode *any_statement(AwkParser *parser)
{
    if (accept(parser, "if")) {
        const AwkNode *test = condition(parser), *yes = statement(parser);
        skip_all(parser, "; \n");
        return choice(parser, test, yes, accept(parser, "else") ? statement(parser) : NULL);
    }
    if (accept(parser, "while")) {
        const AwkNode *test = condition(parser);
        return node(parser, AWK_LOOP, STR(""), 3, test, statement(parser), NULL);
    }
    if (accept(parser, "do")) {
        const AwkNode *body = statement(parser);
        skip_all(parser, "; \n");
        expect(parser, "while");
        return node(parser, AWK_LOOP, STR("do"), 3, condition(parser), body, NULL);
    }
    if (is_next(parser, "break continue next nextfile exit return delete")) {
        Str word = take(parser);
        const AwkNode *operand = ends_statement(parser) ? NULL : expression(parser);
        bool deletes = str_is(word, "delete");
        return deletes && !operand
                   ? fail(parser)
                   : node(parser, deletes ? AWK_DELETE : AWK_JUMP, word, 1, operand, NULL, NULL);
    }
    return accept(parser, "for")             ? for_statement(parser)
           : is_next(parser, "{")            ? block(parser)
           : is_next(parser, "print printf") ? print_statement(parser)
           : accept(parser, ";")             ? NULL
                                             : expression(parser);
}

static const AwkNode *statement(AwkParser *parser)
{
    budget_enter(parser->budget);
    skip_all(parser, "\n");
    const AwkNode *result = any_statement(parser);
    budget_leave(parser->budget);
    return result;
}

static AwkFunction function_definition(AwkParser *parser)
{
    AwkFunction function = {take_name(parser)};
    expect(parser, "(");
    while (skip_all(parser, ", \n"), parser->rest.len && !accept(parser, ")")) {
        Str name = take_name(parser);
        PUSH(parser->arena, &function.parameters,
             str_format(parser->arena, "%.*s.%.*s", STR_ARG(function.name), STR_ARG(name)));
    }
    skip_all(parser, "\n");
    parser->function = &function;
    function.body = block(parser);
    parser->function = NULL;
    return function;
}

/* `first, last` is `(on || first) && (on = !last, 1)`, with a variable of its own. */
static const AwkNode *range(AwkParser *parser, const AwkNode *first, size_t rule)
{
    skip_all(parser, "\n");
    const AwkNode *on = leaf(parser, AWK_VARIABLE, str_format(parser->arena, "%zu", rule));
    const AwkNode *yes = leaf(parser, AWK_TEXT, STR("1")), *no = leaf(parser, AWK_TEXT, STR("0"));
    const AwkNode *set =
        pair(parser, AWK_ASSIGN, STR(""), on, choice(parser, expression(parser), no, yes));
    return choice(parser, choice(parser, on, yes, first), choice(parser, set, yes, yes), no);
}

static const AwkNode *rule(AwkParser *parser, size_t number)
{
    if (is_next(parser, "{"))
        return block(parser);
    const AwkNode *test = expression(parser);
    test = accept(parser, ",") ? range(parser, test, number) : test;
    const AwkNode *action = is_next(parser, "{") ? block(parser)
                                                 : pair(parser, AWK_PRINT, STR(""),
                                                        leaf(parser, AWK_CALL, STR("print")), NULL);
    return choice(parser, test, action, NULL);
}

const AwkProgram *awk_parse(Arena *arena, Budget *budget, Str text)
{
    AwkParser parser = {arena, budget, text};
    AwkProgram *program = NEW(arena, AwkProgram);
    program->begin.kind = program->rules.kind = program->end.kind = AWK_LIST;
    while (skip_all(&parser, "; \n"), parser.rest.len) {
        if (accept(&parser, "function func"))
            PUSH(arena, &program->functions, function_definition(&parser));
        else if (accept(&parser, "BEGIN"))
            PUSH(arena, &program->begin.parts, block(&parser));
        else if (accept(&parser, "END"))
            PUSH(arena, &program->end.parts, block(&parser));
        else
            PUSH(arena, &program->rules.parts, rule(&parser, program->rules.parts.count));
    }
    return parser.failed ? NULL : program;
}
