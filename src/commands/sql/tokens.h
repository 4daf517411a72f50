/* SQL as tokens, without its comments. */
#pragma once

#include "value/text.h"

typedef enum {
    SQL_WORD,   /* a keyword, name or number, in lower case; holes count as letters */
    SQL_NAME,   /* a quoted name, in lower case and with its quotes */
    SQL_STRING, /* what stands between the quotes */
    SQL_SIGN,
    SQL_DIRECTIVE, /* a line for the client, such as `\c shop` or `.tables` */
    SQL_END,       /* `;`, or a line that says `go` */
} SqlKind;

typedef struct {
    SqlKind kind;
    bool spaced; /* white space or a comment comes before it */
    Str text;
} SqlToken;

typedef VEC(SqlToken) SqlTokens;

/* In MySQL's dialect a backslash hides a quote and `#` starts a comment; in the other, block
 * comments nest and `$$` quotes. */
SqlTokens sql_tokens(Arena *arena, Str text, bool as_mysql);

/* Bounds are clamped. */
SqlTokens sql_slice(SqlTokens tokens, size_t start, size_t end);
/* Whether the token at `index` is a word or a sign among the space-separated `words`. */
bool sql_is(SqlTokens tokens, size_t index, const char *words);
/* The first such token that no parentheses enclose; else the `)` that closes them all, or the end.
 */
size_t sql_find(SqlTokens tokens, const char *words);
