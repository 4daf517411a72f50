/* Brackets that hold only leaves are made into a leaf here, as they close: `f(a, k=b)`, `x[i]`,
 * `[1, 2]`, `{a: b}`, and then `.name` after one. They have one reading, and tree-sitter spends far
 * more on a token than we do, so this takes about half the work out of a parse. */
#include "syntax/python/lexer.h"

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
