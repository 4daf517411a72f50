/* Python's logical lines and indentation. */
#include "base/limits.h"
#include "syntax/python/lexer.h"

/* Skips blank lines, and returns the column of the next token. */
static uint32_t read_indent(PyLexer *lexer)
{
    uint32_t column = 0, continued = 0;
    for (;;) {
        char c = py_peek(lexer, 0);
        if (c == ' ' || c == '\t' || c == '\f') {
            column = c == ' ' ? column + 1 : c == '\t' ? column / 8 * 8 + 8 : 0;
            lexer->at++;
        } else if (c == '#') {
            py_skip_comment(lexer);
        } else if (py_is_line_end(c)) {
            column = continued = 0;
            lexer->at++;
        } else if (c == '\\' && py_is_line_end(py_peek(lexer, 1))) {
            continued = continued ? continued : column;
            lexer->at++;
            py_skip_line_end(lexer);
        } else {
            return continued ? continued : column;
        }
    }
}

/* The first line sets the margin, so that a snippet may be indented as a whole. */
static void start_line(PyLexer *lexer, uint32_t column)
{
    Span here = {lexer->at, lexer->at + 1};
    if (lexer->indents.count == 0)
        PUSH(lexer->arena, &lexer->indents, (PyIndent){column});
    bool deeper = column > lexer->indents.items[lexer->indents.count - 1].column;
    if (deeper && lexer->opens_block) {
        if (lexer->indents.count == LIMIT_PYTHON_NESTING)
            budget_fail(lexer->budget, "the code is nested too deeply");
        PUSH(lexer->arena, &lexer->indents, (PyIndent){column, lexer->opens_match});
    } else if (lexer->opens_block) {
        python_gap(lexer, here, "an indented block is missing");
    }
    while (lexer->indents.count > 1 &&
           column < lexer->indents.items[lexer->indents.count - 1].column)
        lexer->indents.count--;
    if (column != lexer->indents.items[lexer->indents.count - 1].column)
        python_gap(lexer, here, "the indentation matches no block");
    for (size_t i = 1; i < lexer->indents.count; i++)
        python_add_byte(lexer, ' ');
}

static void end_line(PyLexer *lexer)
{
    Buf *skeleton = &lexer->skeleton;
    if (!lexer->closers.len)
        python_fold_statement(lexer);
    Span last = lexer->tokens.count ? lexer->tokens.items[lexer->tokens.count - 1].span : (Span){0};
    if (lexer->closers.len)
        python_gap(lexer, last, "a bracket is never closed");
    while (lexer->closers.len)
        python_add_byte(lexer, lexer->closers.ptr[--lexer->closers.len]);
    lexer->opens_block = skeleton->len && skeleton->ptr[skeleton->len - 1] == ':';
    lexer->opens_match = lexer->opens_block && lexer->statement.soft_keyword != NOT_FOUND;
    for (size_t i = 0; lexer->opens_match && i < STR("match").len; i++)
        skeleton->ptr[lexer->statement.soft_keyword + i] = "match"[i];
    python_end_statement(lexer);
    python_add_byte(lexer, '\n');
}

void python_lex(PyLexer *lexer)
{
    budget_spend_bytes(lexer->budget, lexer->text.len);
    lexer->skeleton = lexer->closers = (Buf){lexer->arena};
    lexer->at = str_starts(lexer->text, STR("\xEF\xBB\xBF")) ? 3 : 0;
    python_end_statement(lexer);
    for (;;) {
        uint32_t column = read_indent(lexer);
        if (lexer->at >= lexer->text.len)
            break;
        start_line(lexer, column);
        lexer->line_start = lexer->tokens.count;
        lexer->has_semicolon = false;
        while (lexer->at < lexer->text.len && !py_is_line_end(py_peek(lexer, 0))) {
            python_lex_token(lexer);
            python_skip_blanks(lexer);
        }
        end_line(lexer);
    }
    if (lexer->opens_block)
        python_gap(lexer, lexer->tokens.items[lexer->tokens.count - 1].span,
                   "an indented block is missing");
}
