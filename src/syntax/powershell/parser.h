/* What the parts of the PowerShell parser call in each other.
 *
 * PowerShell's tokens depend on where they stand, and tree-sitter's grammar splits words and
 * strings otherwise than PowerShell does. So, as for bash, they are read here, and the grammar is
 * given a skeleton (clauses.c). Every byte becomes part of a node or of a gap. */
#pragma once

#include "syntax/powershell/powershell.h"
#include "value/text.h"

typedef VEC(Ast *) PsNodes;

typedef struct {
    Arena *arena;
    Budget *budget;
    Str text;
    size_t at;
    AstProgram program;
    bool in_method; /* where `return` gives the result, and output is dropped */
} PsParser;

/* == characters.c == */

/* The next character, with typographic quotes, dashes and spaces as their plain forms; 0 at the
 * end. ps_advance() steps over it. */
char ps_peek(const PsParser *p);
void ps_advance(PsParser *p);
/* The character after that one. */
char ps_peek_second(const PsParser *p);
bool ps_take(PsParser *p, const char *symbol);
/* Skips blanks, comments and continuations; the second skips line ends too. */
void ps_skip_blanks(PsParser *p);
void ps_skip_lines(PsParser *p);
/* The same, and semicolons. */
void ps_skip_separators(PsParser *p);
/* Whether the character ends a bare word. */
bool ps_is_delimiter(char c);
/* Takes letters, digits, underscores and marks. */
Str ps_take_name(PsParser *p);
/* The keyword that stands next, in lower case, without taking it; else the empty text. */
Str ps_keyword(PsParser *p);
/* Takes the symbol, after any line ends, or records a gap. */
bool ps_expect(PsParser *p, const char *symbol);
Ast *ps_gap(PsParser *p, const char *cause);

/* Nodes that reach from `start` to where the parser is. */
Ast *ps_node(PsParser *p, AstKind kind, size_t start, Ast *const *kids, size_t count);
Ast *ps_leaf(PsParser *p, AstKind kind, size_t start, Str text);
#define PS_NODE(p, kind, start, ...)                                                               \
    ps_node(p, kind, start, (Ast *[]){__VA_ARGS__}, sizeof((Ast *[]){__VA_ARGS__}) / sizeof(Ast *))

static inline Ast *ps_list(PsParser *p, AstKind kind, size_t start, PsNodes kids)
{
    return ps_node(p, kind, start, kids.items, kids.count);
}

static inline Ast *ps_named(Ast *node, Str text)
{
    node->text = text;
    return node;
}

static inline Ast *ps_numbered(Ast *node, int64_t number)
{
    node->number = number;
    return node;
}

/* == words.c == */

bool ps_at_variable(const PsParser *p);
/* From its `$` or `@`. */
Ast *ps_variable(PsParser *p);
/* Quoted, or a here-string. */
Ast *ps_string(PsParser *p);
/* An argument that is not an expression, with the quotes and variables in it. */
Ast *ps_bare_word(PsParser *p);
/* NULL, with nothing taken, unless a whole number stands next. */
Ast *ps_number(PsParser *p);

/* == expression.c == */

Ast *ps_expression(PsParser *p, bool has_commas);
/* A value with its members, calls and indexes. */
Ast *ps_primary(PsParser *p);
Ast *ps_subexpression(PsParser *p);
/* `[Type]`, or `[Attribute(…)]`, whose arguments are the PS_TYPE's kids. */
Ast *ps_type(PsParser *p);
Ast *ps_assignment(PsParser *p, size_t start, Ast *target, Ast *value);

/* == pipeline.c == */

/* An assignment, or pipelines joined by `&&` and `||`, as a statement. */
Ast *ps_pipeline(PsParser *p);
/* What a statement gives when it stands for a value. */
Ast *ps_value_of(PsParser *p, Ast *statement);
Ast *ps_argument(PsParser *p);

/* == statement.c == */

Ast *ps_statement(PsParser *p);
/* Up to `closer`, which is left; 0 is the end of the text. */
Ast *ps_statements(PsParser *p, char closer);
Ast *ps_block(PsParser *p);
Ast *ps_condition(PsParser *p);

/* == clauses.c == */

/* An `if`, a `try` or a `do`, with the clauses that follow it. */
Ast *ps_compound(PsParser *p);

/* == definition.c == */

Ast *ps_script_block(PsParser *p);
Ast *ps_function(PsParser *p, size_t start, bool is_filter);
Ast *ps_class(PsParser *p, size_t start);
