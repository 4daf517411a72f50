/* Commands with their arguments, pipelines and assignments. */
#include "syntax/powershell/parser.h"

static bool ends_command(const PsParser *p)
{
    return !ps_peek(p) || strchr("\n;|&)}", ps_peek(p));
}

/* `$a.b` and `$a[0]` are expressions, but `$a\b` is one word. */
static bool is_lone_variable(PsParser *p)
{
    size_t start = p->at;
    ps_variable(p);
    char c = ps_peek(p);
    bool is_lone = ps_is_delimiter(c) || c == '[' || c == '>' || ps_take(p, "::") ||
                   (c == '.' && (is_word(ps_peek_second(p)) || ps_peek_second(p) == '$'));
    p->at = start;
    return is_lone;
}

/* A word that starts with a quote or a bracket ends with it, whatever follows. */
Ast *ps_argument(PsParser *p)
{
    char c = ps_peek(p), next = ps_peek_second(p);
    if (is_one_of(c, "({\"'") || (c == '$' && next == '(') ||
        (c == '@' && is_one_of(next, "({\"'")) || (ps_at_variable(p) && is_lone_variable(p)))
        return ps_primary(p);
    size_t start = p->at;
    Ast *number = is_digit(c) && (c != '0' || ps_is_delimiter(next)) ? ps_number(p) : NULL;
    if (number && number->kind == AST_INTEGER && ps_is_delimiter(ps_peek(p)))
        return number;
    p->at = start;
    return ps_bare_word(p);
}

static Ast *argument_list(PsParser *p)
{
    size_t start = p->at;
    bool is_list = false;
    PsNodes items = {0};
    for (;; is_list = true) {
        is_list |= ps_take(p, ",");
        ps_skip_lines(p);
        Ast *item = ps_argument(p);
        PUSH(p->arena, &items, item);
        ps_skip_blanks(p);
        if (ps_peek(p) != ',')
            return is_list ? ps_list(p, AST_LIST, start, items) : item;
    }
}

static Ast *option(PsParser *p)
{
    size_t start = p->at;
    char next = ps_peek_second(p);
    if (!(is_alpha(next) || next == '_' || next == '?') || !ps_take(p, "-"))
        return NULL;
    size_t first = p->at;
    while (is_word(ps_peek(p)) || ps_peek(p) == '?')
        p->at++;
    Str name = str_concat(p->arena, STR("-"), str_slice(p->text, first, p->at));
    if (ps_take(p, ":"))
        return ps_named(PS_NODE(p, PS_OPTION, start, argument_list(p)), name);
    if (ps_is_delimiter(ps_peek(p)) && ps_peek(p) != ',')
        return ps_leaf(p, PS_OPTION, start, name);
    p->at = start;
    return NULL;
}

/* After `--%`, only double quotes mean anything. */
static void verbatim_words(PsParser *p, PsNodes *words)
{
    while (ps_peek(p) && !strchr("\n|", ps_peek(p))) {
        size_t start = p->at;
        Buf word = {p->arena};
        bool quoted = false;
        for (char c; (c = ps_peek(p)) && c != '\n' && (quoted || !strchr(" |", c)); ps_advance(p)) {
            quoted ^= c == '"';
            if (c != '"')
                buf_byte(&word, c);
        }
        if (p->at > start)
            PUSH(p->arena, words, ps_leaf(p, AST_STRING, start, buf_str(&word)));
        ps_take(p, " ");
    }
}

/* Adds a PS_REDIRECT that lacks its value, unless the streams are only merged. */
static bool take_redirection(PsParser *p, PsNodes *redirections)
{
    size_t start = p->at;
    char stream = ps_peek(p);
    p->at += (stream == '*' || is_digit(stream)) && ps_peek_second(p) == '>';
    if (!ps_take(p, ">"))
        return false;
    if (!ps_take(p, "&1") && !ps_take(p, "&2")) {
        int flags = (ps_take(p, ">") ? REDIRECT_APPENDS : 0) |
                    (stream >= '2' && stream <= '9' ? REDIRECT_KEEPS_OUTPUT : 0);
        ps_skip_blanks(p);
        Ast *file = ps_argument(p);
        PUSH(p->arena, redirections,
             ps_numbered(PS_NODE(p, PS_REDIRECT, start, NULL, file), flags));
    }
    ps_skip_blanks(p);
    return true;
}

static Ast *redirected(Ast *node, PsNodes redirections)
{
    for (size_t i = 0; i < redirections.count; i++) {
        redirections.items[i]->kids[0] = node;
        node = redirections.items[i];
    }
    return node;
}

static Ast *command(PsParser *p, Ast *input)
{
    size_t start = p->at;
    char next = ps_peek_second(p);
    bool is_dotted = is_one_of(next, " $(\"'{") && ps_take(p, ".");
    bool is_invoked = is_dotted || ps_take(p, "&");
    ps_skip_blanks(p);
    PsNodes kids = {0}, redirections = {0};
    PUSH(p->arena, &kids, input);
    PUSH(p->arena, &kids, is_invoked ? ps_argument(p) : ps_bare_word(p));
    for (ps_skip_blanks(p); !ends_command(p); ps_skip_blanks(p)) {
        size_t at = p->at;
        if (take_redirection(p, &redirections))
            continue;
        if (ps_take(p, "--% ")) {
            verbatim_words(p, &kids);
            continue;
        }
        if (ps_peek(p) == '<')
            ps_gap(p, "PowerShell has no `<` redirection");
        Ast *word = ps_peek(p) == '@' && is_word(ps_peek_second(p)) && is_lone_variable(p)
                        ? PS_NODE(p, PS_SPLAT, at, ps_variable(p))
                        : option(p);
        PUSH(p->arena, &kids, word ? word : argument_list(p));
    }
    return redirected(ps_numbered(ps_list(p, PS_COMMAND, start, kids), is_dotted), redirections);
}

static bool at_expression(PsParser *p)
{
    char c = ps_peek(p);
    size_t start = p->at;
    bool is_number = (is_digit(c) || c == '.') && ps_number(p) && ps_peek(p) != '\\';
    p->at = start;
    return is_number || is_one_of(c, "$(@[{\"'!+,-");
}

/* The bar may start the next line. */
static bool take_bar(PsParser *p)
{
    size_t start = p->at;
    ps_skip_lines(p);
    if (ps_peek_second(p) != '|' && ps_take(p, "|"))
        return true;
    p->at = start;
    return false;
}

static Ast *assignment(PsParser *p, size_t start, Ast *target)
{
    static const char *const signs[] = {"=", "+=", "-=", "*=", "/=", "%=", "?\?="};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (!ps_take(p, signs[i]))
            continue;
        ps_skip_lines(p);
        Ast *value = ps_value_of(p, ps_statement(p));
        Str sign = {signs[i], strlen(signs[i]) - 1};
        if (sign.len)
            value = ps_named(
                PS_NODE(p, sign.len == 2 ? AST_BOOLEAN : PS_OPERATOR, start, target, value), sign);
        value->number = sign.len == 1 ? OPERATOR_ASSIGNS : value->number;
        return ps_assignment(p, start, target, value);
    }
    return NULL;
}

static bool is_assignment(const Ast *node)
{
    return node->kind == AST_ASSIGN || (node->kind == PS_DRIVE && node->count) ||
           (node->kind == PS_OPERATOR && node->number == OPERATOR_STEPS);
}

static Ast *one_pipeline(PsParser *p)
{
    size_t start = p->at;
    Ast *node;
    if (at_expression(p)) {
        node = ps_expression(p, true);
        Ast *assigned = is_assignment(node) ? node : assignment(p, start, node);
        if (assigned)
            return assigned;
        PsNodes redirections = {0};
        while (take_redirection(p, &redirections))
            ;
        node = redirected(node, redirections);
    } else {
        node = command(p, NULL);
    }
    while (take_bar(p)) {
        ps_skip_lines(p);
        node = command(p, node);
    }
    return PS_NODE(p, PS_EMIT, start, node);
}

Ast *ps_pipeline(PsParser *p)
{
    size_t start = p->at;
    Ast *first = one_pipeline(p);
    PsNodes chain = {0};
    PUSH(p->arena, &chain, first);
    while (ps_take(p, "&&") || ps_take(p, "||")) {
        ps_skip_lines(p);
        size_t at = p->at;
        Ast *maybe = ps_node(p, AST_REAL, at, NULL, 0), *next = one_pipeline(p);
        PUSH(p->arena, &chain, PS_NODE(p, AST_IF, at, maybe, PS_NODE(p, AST_BLOCK, at, next)));
    }
    return chain.count == 1 ? first : ps_list(p, AST_BLOCK, start, chain);
}

Ast *ps_value_of(PsParser *p, Ast *statement)
{
    if (statement->kind == PS_EMIT)
        return statement->kids[0];
    return is_assignment(statement) ? statement
                                    : PS_NODE(p, PS_CAPTURE, statement->span.start, statement);
}
