/* Reads Python's tokens as CPython does, and writes a skeleton for tree-sitter to structure.
 *
 * The skeleton is short ASCII without comments, continuation lines or soft keywords, indented by
 * one space a level. Each name, dotted name and string is the word `w`, and its token holds the
 * finished node; so is whatever fold.c makes of such leaves. An f-string with
 * expressions in it is written as the call `w((…),(…),)`. `async`, `await` and a prefix `*` are
 * left out, since the grammar gives them the wrong precedence. */
#pragma once

#include "syntax/python/python.h"

typedef struct {
    Span span;
    Ast *leaf;    /* NULL for keywords and punctuation */
    bool starred; /* a prefix `*` came before it, which lowering has yet to account for */
    bool follows_operand;
    bool defines;   /* `def` or `class` */
    char mark;      /* the punctuation, if it is one character; else 0 */
    uint32_t start; /* in the skeleton */
} PyToken;

typedef struct {
    uint32_t column;
    bool is_match; /* so `case` is a keyword */
} PyIndent;

/* What the lexer knows about the statement that it is in. */
typedef struct {
    size_t tokens;
    size_t soft_keyword; /* where a leading `match` stands in the skeleton, or NOT_FOUND */
    char legacy_call;    /* `p` or `e` in a Python 2 print or exec statement */
    bool is_import, is_pattern;
} PyStatement;

typedef struct {
    Arena *arena;
    Budget *budget;
    Str text;
    size_t at;
    AstProgram *program;

    Buf skeleton;
    VEC(PyToken) tokens;
    VEC(uint32_t) token_at; /* for each byte of the skeleton */

    VEC(PyIndent) indents;
    size_t line_start; /* the first token of the logical line */
    bool has_semicolon;
    VEC(Ast *) run; /* the simple statements that were last folded into one token */
    size_t run_end, run_depth;
    Buf closers; /* of the open brackets */
    PyStatement statement;
    bool after_operand, star_pending, opens_block, opens_match;
    bool has_exec_statement; /* Python 2's, which is also a shell command */
} PyLexer;

static inline bool py_is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline char py_peek(const PyLexer *lexer, size_t ahead)
{
    return str_at(lexer->text, lexer->at + ahead);
}

static inline void py_skip_line_end(PyLexer *lexer)
{
    lexer->at += py_peek(lexer, 0) == '\r' && py_peek(lexer, 1) == '\n' ? 2 : 1;
}

static inline void py_skip_comment(PyLexer *lexer)
{
    while (lexer->at < lexer->text.len && !py_is_line_end(lexer->text.ptr[lexer->at]))
        lexer->at++;
}

void python_lex(PyLexer *lexer);

/* Shared by the lexer's files and by lowering. */

void python_gap(PyLexer *lexer, Span span, const char *cause);
void python_emit(PyLexer *lexer, Str spelling, Span span, Ast *leaf);
/* Steps over blanks, and over line ends and comments too inside brackets. */
void python_skip_blanks(PyLexer *lexer);
void python_lex_token(PyLexer *lexer);
void python_end_statement(PyLexer *lexer);
/* Extends the last token's part of the skeleton. */
void python_add_byte(PyLexer *lexer, char c);
/* Reads the expression of an f-string's field, up to its `}`, `!`, `:` or `=`. */
void python_lex_field(PyLexer *lexer);

/* Call these just after a closing bracket, and just after the name that follows a dot. */
void python_fold_brackets(PyLexer *lexer);
void python_fold_attribute(PyLexer *lexer);
/* Call these just before a comma, a colon or a closing bracket, and at the end of a line. */
void python_fold_operators(PyLexer *lexer);
void python_fold_statement(PyLexer *lexer);

/* Whether a string literal, with its prefix, starts at `at`. */
bool python_starts_string(Str text, size_t at);
/* Reads a run of adjacent literals as one operand. */
void python_lex_strings(PyLexer *lexer);
/* Decodes the backslash escape at `*at` into `out`, and steps past it. */
void python_unescape(Str text, size_t *at, bool bytes, Buf *out);
