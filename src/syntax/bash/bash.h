/* Bash and its dialects, lowered into our own nodes. Spans are offsets in the parsed text, even
 * inside backticks and heredocs. The marks of value/text.h pass through as ordinary word
 * characters. */
#pragma once

#include "base/budget.h"
#include "base/source.h"

typedef struct ShNode ShNode;
typedef struct ShPart ShPart;

typedef struct {
    Span span;
    const ShPart *parts; /* a linked list; NULL for an empty word */
} ShWord;

typedef VEC(ShWord) ShWords;

typedef enum {
    SH_TEXT,      /* text, with quotes and escapes removed; "" gives an empty quoted part */
    SH_PARAMETER, /* parameter */
    SH_COMMAND,   /* body: $(…) or `…` */
    SH_ARITH,     /* word: $((…)) or $[…], to be expanded as if double-quoted, then evaluated */
    SH_PROCESS_IN,  /* body: <(…) */
    SH_PROCESS_OUT, /* body: >(…) */
} ShPartKind;

/* What zsh adds to a parameter. It has the operator `:#` too, and `modify`. */
typedef struct {
    Str flags;             /* the letters in parentheses, then any of `=`, `~`, `^` and `+` */
    Str separator, joiner; /* of the flags `s` and `j` */
    const ShPart *inner;   /* in place of a name, or NULL */
    Str modifiers;         /* for `modify`: `:h:t` */
} ZshExtras;

typedef struct {
    char prefix;             /* `#`, `!` or 0 */
    Str name;                /* also digits, or one of @ * # ? - $ ! */
    const ShWord *subscript; /* or NULL; `@` and `*` are plain text */
    /* Empty, or one of  :- - := = :+ + :? ? # ## % %% / // /# /% ^ ^^ , ,, :  or `@` and a letter.
     * `${!x*}` and `${!x@}` have `*` and `@`. Anything else is a bad substitution, `bad`. */
    Str op;
    const ShWord *first,
        *second;          /* operands, or NULL: pattern and replacement, offset and length */
    const ZshExtras *zsh; /* NULL in other dialects */
} ShParameter;

struct ShPart {
    ShPartKind kind;
    bool quoted; /* exempt from splitting, globbing, braces and tildes. In the operand of a
                    parameter it tells of quotes within the braces only. */
    Span span;
    union {
        Str text;
        const ShParameter *parameter;
        const ShNode *body;
        const ShWord *word;
    };
    const ShPart *next;
};

typedef struct {
    const ShWord *key; /* `[key]=`, or NULL */
    ShWord value;
} ShElement;

typedef struct {
    Span span;
    Str name;
    const ShWord *subscript; /* or NULL */
    bool append, is_array;
    ShWord value;
    VEC(ShElement) elements;
} ShAssignment;

/* An argument of a simple command. */
typedef struct {
    ShWord word;
    /* Set too when the word has that shape and follows declare, typeset, local, export or
     * readonly. `word` is then its value. */
    const ShAssignment *assignment;
} ShArgument;

typedef enum {
    SH_READ,       /* < */
    SH_WRITE,      /* > >| */
    SH_APPEND,     /* >> */
    SH_READ_WRITE, /* <> */
    SH_DUP_IN,     /* <& */
    SH_DUP_OUT,    /* >& */
    SH_WRITE_ALL,  /* &> */
    SH_APPEND_ALL, /* &>> */
    SH_HEREDOC,    /* target: the body, all parts quoted, tabs stripped for <<- */
    SH_HERESTRING, /* <<< */
} ShRedirectKind;

typedef struct {
    ShRedirectKind kind;
    Span span;
    int fd;          /* -1 if none was written */
    Str fd_variable; /* {name}> */
    ShWord target;   /* its span is the body's, for a heredoc */
} ShRedirect;

typedef struct {
    ShWords patterns;
    bool falls_through; /* ends with ;& or ;;& */
} ShCaseItem;

typedef enum {
    SH_SIMPLE,   /* assignments, arguments */
    SH_SEQUENCE, /* children, perhaps none */
    SH_AND_OR,   /* children, left to right; each but the first has `after_or` or follows && */
    SH_PIPELINE, /* children, two or more */
    SH_SUBSHELL, /* children: the body */
    SH_GROUP,    /* children, as for a sequence */
    SH_IF,       /* children: test, body, test, body, …, and a last odd one for else */
    SH_WHILE,    /* children: test, body */
    SH_UNTIL,    /* children: test, body */
    SH_FOR, /* name (in zsh, names), words, has_words; children: the body. Also select and repeat */
    SH_FOR_ARITH,     /* words: exactly three, as for SH_ARITH; children: the body */
    SH_CASE,          /* words: one; items; children: the body of each */
    SH_FUNCTION,      /* name; children: the body, which carries the redirections */
    SH_TEST,          /* words: all between [[ and ]], operators as plain text */
    SH_ARITH_COMMAND, /* words: one, as for SH_ARITH */
} ShKind;

struct ShNode {
    ShKind kind;
    Span span;
    bool negated;    /* `!`; `time` leaves no trace */
    bool background; /* `&` or coproc */
    bool after_or, has_words;
    bool after_simple; /* a simple command is piped into it */
    VEC(ShRedirect *) redirects;
    VEC(ShAssignment) assignments;
    VEC(ShArgument) arguments;
    VEC(const ShNode *) children;
    VEC(ShCaseItem) items;
    ShWords words;
    Str name;
};

typedef struct {
    Span span;
    const char *cause;
} ShGap;

typedef struct {
    const ShNode *root; /* never NULL: all that could be understood, around the gaps too */
    VEC(ShGap) gaps;
    bool has_always;   /* zsh's `always`, whose block is lowered as if it merely came next */
    bool dash_differs; /* dash would split this text into other commands or words */
} ShProgram;

typedef enum { SH_DIALECT_BASH, SH_DIALECT_DASH, SH_DIALECT_ZSH } ShDialect;

ShProgram bash_parse(Arena *arena, Budget *budget, Str text, ShDialect dialect);
/* Reads `text` like the body of an unquoted heredoc, for what bash evaluates at run time:
 * `${x@P}` and subscripts. The result has only the gaps. */
ShProgram bash_parse_expansions(Arena *arena, Budget *budget, Str text, ShDialect dialect,
                                ShWord *word);

/* Of a subshell, a loop or a function. */
static inline const ShNode *sh_body(const ShNode *node)
{
    return node->children.items[node->children.count - 1];
}

/* The text of a word that has no quotes and no expansions, else empty. */
Str sh_plain_text(ShWord word);
/* The same for the first word of a simple command; empty for any other node. */
Str sh_command_name(const ShNode *node);
/* Visits each simple command in a node, those in its words too. */
typedef void ShVisit(void *context, const ShNode *command);
void sh_each_command(Budget *budget, const ShNode *node, ShVisit *visit, void *context);
