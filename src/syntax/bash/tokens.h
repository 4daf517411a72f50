/* What the bash lexer hands to tree-sitter: simple commands are already whole nodes, and only the
 * words and operators that give them structure remain. */
#pragma once

#include "syntax/bash/bash.h"

typedef enum {
    TOKEN_COMMAND, /* a simple command, [[ … ]] or (( … )) */
    TOKEN_IF,
    TOKEN_THEN,
    TOKEN_ELIF,
    TOKEN_ELSE,
    TOKEN_FI,
    TOKEN_WHILE, /* or until */
    TOKEN_FOR,   /* the whole header of a for or select loop */
    TOKEN_DO,
    TOKEN_DONE,
    TOKEN_CASE, /* up to and including `in` */
    TOKEN_PATTERNS,
    TOKEN_ITEM_END,
    TOKEN_ESAC,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_OPEN_PAREN,
    TOKEN_CLOSE_PAREN,
    /* Exactly one of these follows every command. */
    TOKEN_END,
    TOKEN_BACKGROUND,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_PIPE,
} ShTokenKind;

/* The first token of a command carries its node, complete but for the commands inside it. */
typedef struct {
    ShTokenKind kind;
    bool negated; /* the pipeline that starts here */
    ShNode *node;
    ShNode *function; /* the definition whose body is `node`, or NULL */
} ShToken;

/* Builds the tree for a list of commands. NULL if tree-sitter does not agree with the tokens. */
const ShNode *bash_lower(Arena *arena, Budget *budget, const ShToken *tokens, size_t count);
