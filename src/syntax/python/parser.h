/* We read Python's lines as CPython does, and tree-sitter puts them together: see blocks.c.
 *
 * Nothing here fails. What does not fit is a gap, and reading goes on, so that the code around a
 * syntax error is still judged. */
#pragma once

#include "syntax/python/python.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Str text;
    AstProgram program;
    /* A word or an operator, or just the start of a literal. Empty at the end of a logical line. */
    Str token;
    size_t at, end;   /* where it starts, and where the one before it ended */
    size_t brackets;  /* that are open */
    size_t field;     /* how many are open at the top of the f-string's field that we are in */
    VEC(Ast *) stack; /* the kids of nodes that are not yet made */
    bool allows_as;   /* in a pattern, or the items of a `with` */
    bool is_damaged;  /* this line has a gap already */
    bool has_exec_statement; /* Python 2's, which is also a shell command */
} PyParser;

typedef Ast *PyReader(PyParser *p);

/* tokens.c */

/* Finds the next token from `at`. */
void py_scan(PyParser *p);
void py_advance(PyParser *p);
/* Steps over blank lines to the next token, and returns its column. */
uint32_t py_next_line(PyParser *p);
void py_gap(PyParser *p, Span span, const char *cause);
/* A gap that says why the token cannot be here. */
void py_unexpected(PyParser *p);
void py_expect(PyParser *p, const char *token);
bool py_at_name(const PyParser *p);
bool py_at_expression(const PyParser *p);
/* Takes a name, and gives it in its normal form. */
Str py_name(PyParser *p);
Ast *py_number(PyParser *p);

static inline bool py_is(const PyParser *p, const char *token)
{
    return str_is(p->token, token);
}

static inline bool py_take(PyParser *p, const char *token)
{
    bool found = py_is(p, token);
    if (found)
        py_advance(p);
    return found;
}

/* string.c */

/* The length of a literal's prefix, if one starts at `at`; else NOT_FOUND. */
size_t py_string_prefix(Str text, size_t at);
/* Decodes what follows a backslash into `out`, and returns the text after it. */
Str py_unescape(Str rest, bool bytes, Buf *out);
/* A run of adjacent literals. */
Ast *py_strings(PyParser *p);

/* expression.c. A node's span runs from `start` to the last token that was taken. */

/* NULL is left out. */
void py_push(PyParser *p, Ast *node);
/* Makes a node of what has been pushed since the stack had `base` items. */
Ast *py_collect(PyParser *p, AstKind kind, size_t start, size_t base);
Ast *py_node(PyParser *p, AstKind kind, size_t start, Str text, size_t count, Ast *const *kids);
Ast *py_expression(PyParser *p);
/* An expression that may have a star, or be a `yield`. */
Ast *py_element(PyParser *p);
/* An element with no operator looser than `|`, so that `in` or `if` can follow it. */
Ast *py_operand(PyParser *p);
/* One item, or a tuple of them without brackets. */
Ast *py_list(PyParser *p, PyReader *item);
/* Gives the node back, with a gap if it cannot be assigned to. */
Ast *py_target(PyParser *p, Ast *node);
typedef enum { ITEMS_PLAIN, ITEMS_WITH_COMMA, ITEMS_COMPREHENSION } PyItems;
/* Pushes the items between the bracket at hand and its partner. */
PyItems py_bracketed(PyParser *p, PyReader *item);
Ast *py_argument(PyParser *p);
Ast *py_parameter(PyParser *p);

/* statement.c */

Ast *py_simple_statement(PyParser *p);
/* A clause up to its colon, as its node without the block; a function's annotation comes second.
 * NULL if none starts here. `*skeleton` is a clause that combines with others in the same way. */
Ast *py_heading(PyParser *p, bool in_match, const char **skeleton);
