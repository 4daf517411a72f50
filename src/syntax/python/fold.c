/* What is made only of leaves and has one reading is made into a leaf here, as it ends: `f(a,
 * k=b)`, `x[i]`, `[1, 2]`, `{a: b}`, `.name` after one, `a + b`, and runs of simple statements.
 * tree-sitter spends far more on a token than we do, so this takes most of the work out of a parse.
 */
#include "syntax/python/lexer.h"
#include "value/text.h"

static bool is_mark_token(const PyToken *token, const char *marks)
{
    return token->mark && strchr(marks, token->mark);
}

/* Patterns, imports and definitions have brackets that are not expressions. */
static bool may_fold(const PyLexer *lexer)
{
    const PyStatement *statement = &lexer->statement;
    return !statement->is_import && !statement->is_pattern && !statement->legacy_call &&
           statement->soft_keyword == NOT_FOUND;
}

/* Replaces the tokens from `first` on with one. */
static void replace(PyLexer *lexer, size_t first, Ast *leaf)
{
    PyToken old = lexer->tokens.items[first];
    lexer->tokens.count = first;
    lexer->skeleton.len = lexer->token_at.count = old.start;
    lexer->after_operand = false;
    lexer->star_pending = old.starred;
    python_emit(lexer, STR("w"), leaf->span, leaf);
}

/* The opening bracket, if all since is leaves, commas and `joiner`; else NOT_FOUND. */
static size_t find_opener(const PyLexer *lexer, char opener, char joiner)
{
    for (size_t at = lexer->tokens.count - 1; at-- > 0;) {
        const PyToken *token = &lexer->tokens.items[at];
        if (token->mark == opener)
            return at;
        if (token->starred || (!token->leaf && token->mark != ',' && token->mark != joiner))
            break;
    }
    return NOT_FOUND;
}

/* Reads `leaf` or `leaf joiner leaf`, between commas. False if the tokens are anything else. */
static bool read_elements(PyLexer *lexer, size_t opener, Ast *into)
{
    const PyToken *token = &lexer->tokens.items[opener + 1];
    const PyToken *closer = &lexer->tokens.items[lexer->tokens.count - 1];
    while (token < closer) {
        Ast *element = token++->leaf;
        bool is_pair = is_mark_token(token, ":=");
        if (!element || (is_pair && !token[1].leaf) || (into->kind == AST_DICT && !is_pair) ||
            (token->mark == '=' && (into->kind != AST_CALL || element->kind != AST_NAME)))
            return false;
        if (is_pair) {
            Ast *pair[] = {element, token[1].leaf};
            element = ast_node(lexer->arena, token->mark == '=' ? AST_KEYWORD : AST_PAIR,
                               (Span){element->span.start, token[1].span.end}, pair, 2);
            token += 2;
        }
        into->kids[into->count++] = element;
        if (token < closer && token++->mark != ',')
            return false;
    }
    return true;
}

/* Whether the leaf at `at` is a whole operand: not an attribute's name, nor one being defined. */
static bool is_operand(const PyLexer *lexer, size_t at)
{
    const PyToken *token = &lexer->tokens.items[at];
    return token->leaf && token->leaf->kind != AST_FORMATTED && token->leaf->kind != AST_INTEGER &&
           token->leaf->kind != AST_REAL &&
           (at == 0 || (token[-1].mark != '.' && !token[-1].defines));
}

void python_fold_brackets(PyLexer *lexer)
{
    const PyToken *closer = &lexer->tokens.items[lexer->tokens.count - 1];
    char bracket = closer->mark == ')' ? '(' : closer->mark == ']' ? '[' : '{';
    size_t opener = may_fold(lexer) && !closer->starred ? find_opener(lexer, bracket,
                                                                      bracket == '{'   ? ':'
                                                                      : bracket == '(' ? '='
                                                                                       : ',')
                                                        : NOT_FOUND;
    if (opener == NOT_FOUND)
        return;
    const PyToken *open = &lexer->tokens.items[opener];
    bool is_trailer = open->follows_operand;
    size_t inside = (size_t)(closer - open) - 1;
    AstKind kind = bracket == '{'   ? AST_DICT
                   : bracket == '[' ? (is_trailer ? AST_SUBSCRIPT : AST_LIST)
                                    : (is_trailer ? AST_CALL : AST_TUPLE);
    if ((is_trailer && (kind == AST_DICT || !is_operand(lexer, opener - 1))) ||
        (kind == AST_SUBSCRIPT && inside != 1) ||
        (kind == AST_TUPLE && (inside < 2 || opener == 0 || !is_mark_token(open - 1, "([,=:"))))
        return;

    Ast *node = ast_node(lexer->arena, kind, (Span){open[-is_trailer].span.start, closer->span.end},
                         NULL, 0);
    node->kids = NEW_ARRAY(lexer->arena, Ast *, inside / 2 + 2);
    if (is_trailer)
        node->kids[node->count++] = open[-1].leaf;
    if (read_elements(lexer, opener, node))
        replace(lexer, opener - is_trailer, node);
}

void python_fold_attribute(PyLexer *lexer)
{
    size_t count = lexer->tokens.count;
    if (count < 3 || !may_fold(lexer) || !is_operand(lexer, count - 3))
        return;
    const PyToken *object = &lexer->tokens.items[count - 3];
    if (object[1].mark != '.' || !object[1].follows_operand || object[2].starred)
        return;
    Ast *node = ast_node(lexer->arena, AST_ATTRIBUTE,
                         (Span){object->span.start, object[2].span.end}, &object->leaf, 1);
    node->text = object[2].leaf->text;
    replace(lexer, count - 3, node);
}

/* Operators of one rank have the same letter; the others, and anything else, 0. */
static char rank_of(const PyLexer *lexer, const PyToken *token)
{
    Str text = str_slice(lexer->text, token->span.start, token->span.end);
    if (token->leaf || !token->follows_operand || text.len == 0 || text.len > 2)
        return 0;
    if (text.len == 2)
        return text.ptr[1] == '=' && text_has(STR("=!<>"), text.ptr[0]) ? 'c' : 0;
    return is_mark_token(token, "+-")    ? 'a'
           : is_mark_token(token, "*/%") ? 'm'
           : is_mark_token(token, "<>")  ? 'c'
                                         : 0;
}

static bool is_keyword_token(const PyLexer *lexer, const PyToken *token, Str word)
{
    return !token->leaf &&
           str_equal(str_slice(lexer->text, token->span.start, token->span.end), word);
}

static Ast *joined(PyLexer *lexer, AstKind kind, Ast *left, const PyToken *operator)
{
    Ast *kids[] = {left, operator[1].leaf };
    Ast *node = ast_node(lexer->arena, kind, (Span){left->span.start, operator[1].span.end}, kids, 2);
    node->text =
        str_slice(lexer->text, operator->span.start, operator->span.end -(kind == AST_AUGMENT));
    return node;
}

void python_fold_operators(PyLexer *lexer)
{
    enum { LONGEST = 16 };
    const PyToken *tokens = lexer->tokens.items;
    size_t end = lexer->tokens.count, first = end - 1;
    if (end < lexer->line_start + 3 || !tokens[first].leaf || !may_fold(lexer))
        return;
    char rank = rank_of(lexer, &tokens[first - 1]);
    while (rank && first >= lexer->line_start + 2 && end - first < (rank == 'c' ? 3 : LONGEST) &&
           !tokens[first].starred && rank_of(lexer, &tokens[first - 1]) == rank &&
           tokens[first - 2].leaf)
        first -= 2;
    if (first + 1 == end || first == lexer->line_start || tokens[first].starred)
        return;
    const PyToken *before = &tokens[first - 1];
    if (!is_mark_token(before, "([{,=:") && !is_keyword_token(lexer, before, STR("return")) &&
        !is_keyword_token(lexer, before, STR("if")) &&
        !is_keyword_token(lexer, before, STR("elif")))
        return;
    Ast *node = tokens[first].leaf;
    for (size_t at = first + 1; at < end; at += 2)
        node = joined(lexer, rank == 'c' ? AST_COMPARE : AST_BINARY, node, &tokens[at]);
    replace(lexer, first, node);
}

static bool is_name(const Ast *leaf)
{
    while (leaf && leaf->kind == AST_ATTRIBUTE)
        leaf = leaf->kids[0];
    return leaf && leaf->kind == AST_NAME;
}

/* `tokens` are names, each perhaps with `as` and another, between commas. */
static Ast *read_import(PyLexer *lexer, AstKind kind, const PyToken *tokens, size_t count)
{
    Ast *node = ast_node(lexer->arena, kind, (Span){0}, NULL, 0);
    node->kids = NEW_ARRAY(lexer->arena, Ast *, count / 2 + 1);
    for (size_t at = 0; at < count && is_name(tokens[at].leaf); at += 2) {
        Ast *name = tokens[at].leaf;
        if (at + 2 < count && is_keyword_token(lexer, &tokens[at + 1], STR("as")) &&
            is_name(tokens[at + 2].leaf)) {
            name = joined(lexer, AST_AS, name, &tokens[at + 1]);
            at += 2;
        }
        node->kids[node->count++] = name;
        if (at + 1 == count)
            return node;
        if (tokens[at + 1].mark != ',')
            break;
    }
    return NULL;
}

static Ast *read_statement(PyLexer *lexer, const PyToken *tokens, size_t count)
{
    Ast *first = tokens[0].leaf, *last = tokens[count - 1].leaf;
    if (count == 1 || !last)
        return first && count == 1 ? first : NULL;
    if (count == 2 && is_keyword_token(lexer, tokens, STR("return")))
        return ast_node(lexer->arena, AST_RETURN, (Span){0}, &last, 1);
    if (is_keyword_token(lexer, tokens, STR("import")))
        return read_import(lexer, PY_IMPORT, tokens + 1, count - 1);
    if (count > 3 && is_keyword_token(lexer, tokens, STR("from")) && is_name(tokens[1].leaf) &&
        is_keyword_token(lexer, &tokens[2], STR("import"))) {
        Ast *node = read_import(lexer, PY_IMPORT_FROM, tokens + 3, count - 3);
        if (node)
            node->text = python_dotted_name(lexer->arena, tokens[1].leaf);
        return node;
    }
    if (count != 3 || !first ||
        (first->kind != AST_NAME && first->kind != AST_ATTRIBUTE && first->kind != AST_SUBSCRIPT))
        return NULL;
    return tokens[1].mark == '=' ? joined(lexer, AST_ASSIGN, first, &tokens[1])
           : is_keyword_token(lexer, &tokens[1], STR("+="))
               ? joined(lexer, AST_AUGMENT, first, &tokens[1])
               : NULL;
}

void python_fold_statement(PyLexer *lexer)
{
    python_fold_operators(lexer);
    size_t first = lexer->line_start, count = lexer->tokens.count - first;
    if (!count)
        return;
    PyToken *tokens = lexer->tokens.items + first;
    bool is_plain = !lexer->program->gaps.count && !lexer->has_semicolon && !lexer->star_pending &&
                    !lexer->statement.legacy_call && lexer->statement.soft_keyword == NOT_FOUND;
    for (size_t i = 0; is_plain && i < count; i++)
        is_plain = !tokens[i].starred;
    Ast *statement = is_plain ? read_statement(lexer, tokens, count) : NULL;
    if (!statement)
        return;
    if (count > 1)
        statement->span = (Span){tokens[0].span.start, tokens[count - 1].span.end};
    /* It joins the line above, if that was folded too and is in the same block. */
    bool continues =
        lexer->run.count && lexer->run_end == first && lexer->run_depth == lexer->indents.count;
    if (!continues)
        memset(&lexer->run, 0, sizeof lexer->run);
    PUSH(lexer->arena, &lexer->run, statement);
    if (continues) {
        Ast *block = lexer->run.count > 2 ? tokens[-1].leaf : NEW(lexer->arena, Ast);
        *block = (Ast){AST_BLOCK,
                       lexer->run.count,
                       lexer->run.items,
                       {tokens[-1].span.start, statement->span.end}};
        statement = block;
    }
    replace(lexer, first - continues, statement);
    lexer->run_end = lexer->tokens.count;
    lexer->run_depth = lexer->indents.count;
}
