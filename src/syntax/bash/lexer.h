/* The bash lexer's state and its parts. It follows bash's own token rules, because tree-sitter's
 * grammar does not: left alone, that drops commands from ordinary scripts without an error. */
#pragma once

#include "syntax/bash/bash.h"

enum { END_OF_TEXT = -1 };

/* The lexer builds whole lists. Only the compound commands in them are left for lower.c to fill. */
typedef enum {
    TOKEN_OPEN,    /* node: a compound command */
    TOKEN_CLOSE,   /* node: the same */
    TOKEN_KEYWORD, /* one between those two */
    TOKEN_LIST,    /* node: a list between them. It follows the tokens of what is in it. */
    TOKEN_SIMPLE,  /* node: a simple command, which counts even if what surrounds it is broken */
} ShTokenKind;

typedef struct {
    ShTokenKind kind;
    const char *spelling; /* in the skeleton */
    ShNode *node;
    size_t start; /* there */
} ShToken;

/* Shared by the lexers of one text, and of the backticks and heredocs in it. */
typedef struct {
    Arena *arena;
    Budget *budget;
    ShDialect dialect;
    ShProgram program;
    VEC(ShToken) tokens;       /* a stack: each substitution lowers and pops its own */
    unsigned quotes, heredocs; /* double quotes and heredocs around this point, at any depth */
    size_t decodings;          /* how many `$'…'` have been read */
} ShParse;

typedef struct {
    ShRedirect *redirect;
    Str delimiter;
    bool quoted, strip_tabs;
} Heredoc;

typedef VEC(Heredoc) Heredocs;

typedef struct ShLexer {
    ShParse *parse;
    Arena *arena;
    Str text;
    size_t at;
    const struct ShLexer *outer; /* whose text this one was cut from, as `map` tells */
    OffsetMap map;
    Heredocs pending;     /* their bodies start after the next newline */
    bool in_substitution; /* of the kind that `)` closes */
    bool had_heredoc;     /* in that substitution */
    bool brace_follows;   /* in zsh, a list has ended at the `{` of an `if` or a loop */
    /* The first syntax error. The lexer then stands at the end of the text, so all loops stop. */
    const char *error;
    size_t error_at;
} ShLexer;

/* --- input.c: characters, positions and errors --- */

static inline bool lex_is_zsh(const ShLexer *lexer)
{
    return lexer->parse->dialect == SH_DIALECT_ZSH;
}

/* The next character, after any line continuations. */
static inline int lex_peek(ShLexer *lexer)
{
    while (lexer->at < lexer->text.len) {
        char c = lexer->text.ptr[lexer->at];
        if (c != '\\' || str_at(lexer->text, lexer->at + 1) != '\n')
            return (unsigned char)c;
        lexer->at += 2;
    }
    return END_OF_TEXT;
}

/* Whether `c` ends an unquoted word. */
static inline bool is_delimiter(int c)
{
    return c <= '|' && (c == END_OF_TEXT || is_one_of(c, " \n;&|<>()\t"));
}

bool lex_sees(ShLexer *lexer, const char *text);
bool lex_take(ShLexer *lexer, const char *text);
/* The same, for text that must be a whole word. */
bool lex_sees_keyword(ShLexer *lexer, const char *keyword);
bool lex_take_keyword(ShLexer *lexer, const char *keyword);
/* Takes characters while `belongs` holds. */
Str lex_while(ShLexer *lexer, bool (*belongs)(int c));
/* Skips blanks and a comment, and peeks. */
int lex_blanks(ShLexer *lexer);
/* Skips newlines too, and the heredocs that follow them. */
int lex_lines(ShLexer *lexer);

/* From offsets in this lexer's text to a span of the whole. */
Span lex_span(const ShLexer *lexer, size_t start, size_t end);
ShNode *lex_node(ShLexer *lexer, ShKind kind);
void lex_emit(ShLexer *lexer, ShTokenKind kind, const char *spelling, ShNode *node);
ShLexer lex_inner(const ShLexer *outer, Str text, OffsetMap map);
ShLexer lex_slice(const ShLexer *outer, size_t start, size_t end);

void lex_fail(ShLexer *lexer, size_t at, const char *cause);
/* At the end of the text, blames the construct that opened at `start`. */
void lex_fail_missing(ShLexer *lexer, size_t start, const char *cause);
/* Reports something that we cannot follow, from `start` to here, and reads on. */
void lex_gap(ShLexer *lexer, size_t start, const char *cause);
/* Turns the lexer's error into a gap that runs to the end of its line, and goes there. */
void lex_recover(ShLexer *lexer);
/* Notes that dash reads what comes next differently. False if we are reading as dash. */
bool lex_bash_only(ShLexer *lexer);

typedef struct {
    size_t at, tokens, gaps;
} ShCheckpoint;

ShCheckpoint lex_checkpoint(const ShLexer *lexer);
/* Forgets all that was read since, errors included. */
void lex_rewind(ShLexer *lexer, ShCheckpoint checkpoint);

/* --- word.c: quotes and words --- */

/* A word under construction. Neighbouring text with the same quoting becomes one part. */
typedef struct {
    size_t start;
    ShPart *first, *last;
    Buf joined; /* the last part's text, once it is no longer one stretch of the source */
} ShParts;

/* What surrounds a piece of a word, which decides what quotes and backslashes mean. */
typedef enum {
    IN_WORD,
    IN_DELIMITER, /* of a heredoc: quotes are removed, but nothing is expanded */
    IN_QUOTES,
    IN_HEREDOC,
    IN_QUOTED_DEFAULT, /* "${x:-here}" */
    IN_SUBSCRIPT,
    IN_ARITH,
} ShContext;

static inline bool context_quotes(ShContext context)
{
    return context == IN_QUOTES || context == IN_HEREDOC || context == IN_ARITH;
}

/* Both give the new part the span from `start` to here. */
void parts_text(ShLexer *lexer, ShParts *parts, Str text, bool quoted, size_t start);
ShPart *parts_add(ShLexer *lexer, ShParts *parts, ShPartKind kind, bool quoted, size_t start);
ShWord parts_word(const ShLexer *lexer, const ShParts *parts);
/* A word of unquoted text, with that span. */
ShWord lex_plain_word(ShLexer *lexer, Str text, size_t start);
/* Whether unquoted text opens a `pair` of brackets that it does not close. */
bool parts_leave_open(const ShPart *part, const char pair[2]);

/* Reads one quotation, escape, expansion or run of plain text. A run may start with any character,
 * but outside quotes it stops before all that a caller might look for. */
void lex_piece(ShLexer *lexer, ShParts *parts, ShContext context);
void lex_double_quotes(ShLexer *lexer, ShParts *parts, ShContext outside);
/* Reads all that is left of `lexer` as the body of an unquoted heredoc. */
void lex_expansions(ShLexer *lexer, ShParts *parts);

typedef enum {
    WORD_PLAIN,
    WORD_VALUE, /* of an assignment, which in zsh keeps a last `}` */
    WORD_DELIMITER,
    WORD_REGEX,      /* after =~, where `|` and parentheses are text */
    WORD_EXPRESSION, /* after let or eval, where `=(` opens a group */
} WordKind;

bool lex_sees_word(ShLexer *lexer);
/* Fails if there is none. */
ShWord lex_word(ShLexer *lexer, WordKind kind);
/* Adds to a word whose start has been read. */
void lex_word_rest(ShLexer *lexer, ShParts *parts, WordKind kind);

/* --- expansion.c --- */

void lex_dollar(ShLexer *lexer, ShParts *parts, ShContext context);
void lex_backticks(ShLexer *lexer, ShParts *parts, ShContext context);
/* Reads <(…) or >(…) if one is next. */
bool lex_process_substitution(ShLexer *lexer, ShParts *parts);
/* Reads up to the first of `stops` that is outside parentheses, brackets and `?:`. */
const ShWord *lex_expression_word(ShLexer *lexer, ShContext context, const char *stops);
Str lex_parameter_name(ShLexer *lexer, bool braced);
/* Reads the operator and its operands, up to the closing brace. */
void lex_parameter_operation(ShLexer *lexer, ShParameter *parameter, ShContext context);
/* Reads ((…)) if it is next; two nested subshells are left unread, and give NULL. */
const ShWord *lex_arithmetic(ShLexer *lexer);

/* --- redirect.c --- */

bool lex_sees_redirect(ShLexer *lexer);
/* Reads one redirection into `node` if one is next. */
bool lex_redirect(ShLexer *lexer, ShNode *node);
/* Reads the pending heredocs, at the start of a line. */
void lex_heredoc_bodies(ShLexer *lexer);

/* --- simple.c --- */

/* Adds to `node`, which may have its name already. */
ShNode *lex_simple_command(ShLexer *lexer, ShNode *node);
/* Reads what follows `[[`. */
void lex_test(ShLexer *lexer, ShNode *node);

/* --- compound.c --- */

ShNode *lex_command(ShLexer *lexer);
bool lex_sees_empty_parentheses(const ShLexer *lexer);

/* --- list.c --- */

bool lex_at_list_end(ShLexer *lexer);
/* Reads pipelines joined by && and ||, and what ends them unless `bare`. */
ShNode *lex_statement(ShLexer *lexer, bool bare);
/* An empty one fails, at `start` if the text ends there, unless it `may_be_empty`. */
ShNode *lex_list(ShLexer *lexer, bool may_be_empty, size_t start);
/* Reads the whole text, and goes on after syntax errors. */
const ShNode *lex_program(ShLexer *lexer);
/* Reads commands and the `)` that ends them, as a part that opened at `start`. */
ShPart *lex_substitution(ShLexer *lexer, ShParts *parts, ShPartKind kind, size_t start);

/* --- zsh_word.c: each reads nothing, and says so, in any other dialect --- */

/* Whether a word starts here, in a place where zsh lets `(` start one. */
bool lex_sees_argument(ShLexer *lexer);
bool lex_sees_zsh_numbers(ShLexer *lexer);
/* Reads `<1-9>` or `=(…)` if one is next. */
bool lex_zsh_piece(ShLexer *lexer, ShParts *parts);
/* Only for zsh: reads what follows a `$` if that is a parameter; else NULL. */
const ShParameter *lex_zsh_parameter(ShLexer *lexer, ShContext context, size_t start);

/* --- lower.c --- */

/* For the tokens from `first` on. False if tree-sitter does not agree with them. */
bool bash_lower(ShParse *parse, size_t first);
