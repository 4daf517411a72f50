/* The tree that the evaluator walks, which every expression language lowers to. */
#pragma once

#include "base/source.h"

/* Each comment lists a node's kids, then what its `text` and `number` say. Kids with `?` are NULL
 * when absent; those with "perhaps" are left out. Any expression is also a statement. */
enum {
    AST_OTHER, /* anything that only needs its kids evaluated: annotations, `pass` */
    AST_GAP,   /* what could be read around a syntax error */

    AST_NAME,        /* text, normalised: in lower case if the language ignores case. Also `this` */
    AST_HOLE,        /* text: a name with marks in it, so an unknown expression */
    AST_STRING,      /* text, unescaped; number: 1 if it is only like that text, as bytes are */
    AST_INTEGER,     /* number; also true and false */
    AST_REAL,        /* any other number */
    AST_NONE,        /* also null and undefined */
    AST_FORMATTED,   /* expressions, whose texts are concatenated */
    AST_ATTRIBUTE,   /* object; text. Also `?.`, since None is always passed over */
    AST_SUBSCRIPT,   /* object, index */
    AST_SLICE,       /* start?, stop?, step? */
    AST_CALL,        /* callee, arguments…; a method call if the callee is an attribute */
    AST_NEW,         /* the same */
    AST_KEYWORD,     /* name, value */
    AST_STAR,        /* value: spread into a call or a list, or the rest of one as a target */
    AST_DOUBLE_STAR, /* the same for dictionaries */
    AST_TUPLE,       /* items…; it cannot change */
    AST_LIST,
    AST_SET,
    AST_DICT,          /* pairs and double stars; also an object literal */
    AST_PAIR,          /* key, value */
    AST_COMPREHENSION, /* an element or a pair, clauses… */
    AST_FOR_CLAUSE,    /* target, iterable */
    AST_IF_CLAUSE,     /* test */
    AST_UNARY,         /* operand; text: `-`, `+` or `~` */
    AST_BINARY,        /* left, right; text: the operator, as Python spells it */
    /* operands…; text: the first operator. These are understood: `==` and `!=`, which never convert
     * an operand; `is`, `is not`, `in`, `not in`, `<`, `<=`, `>` and `>=`. */
    AST_COMPARE,
    AST_NOT,
    AST_BOOLEAN,     /* left, right; text: `and`, `or` or `??` */
    AST_CONDITIONAL, /* value, test, other value */
    AST_SEQUENCE,    /* statements…, then the expression that gives its value */
    AST_AS,          /* value, target */
    AST_YIELD,       /* value?; text: `from`, or empty. Its function gives a list of them all */
    /* A target is a name, an attribute, a subscript, one of these two, or a tuple, list or
     * dictionary of targets. */
    AST_DECLARE, /* target; number: a DECLARE_ constant. `let x = 1` assigns 1 to one of these */
    AST_DEFAULT, /* target, what it gets in place of None */
    AST_ASSIGN,  /* target, value?, perhaps an annotation?; the value may be another assignment */
    AST_AUGMENT, /* target, value; text: the operator, without `=`; number: 1 gives the old value */

    AST_BLOCK,   /* statements…; what the language hoists comes first */
    AST_SCOPE,   /* the same, with a scope for what it declares */
    AST_IF,      /* test, block, elifs…, perhaps an else */
    AST_ELIF,    /* test, block */
    AST_ELSE,    /* block */
    AST_WHILE,   /* test, block, perhaps an else or a step; number: 1 if the block comes first */
    AST_STEP,    /* what ends each pass of a C-style `for`; a scope around it has the first part */
    AST_FOR,     /* target, iterable, block, perhaps an else */
    AST_SWITCH,  /* subject, cases… */
    AST_CASE,    /* value?, block, which falls through; the default has no value */
    AST_LABEL,   /* statement; text. For `continue x`, put one around the loop's block and break */
    AST_TRY,     /* block, handlers…, perhaps an else, perhaps a finally */
    AST_HANDLER, /* types…, block; a type in an `as` names the exception */
    AST_FINALLY, /* block */
    /* a tuple of parameters, body, annotation?; text: the name, if any, which a statement binds;
     * number: a FUNCTION_ constant. A body that is not a block is the result. */
    AST_FUNCTION,
    /* default?, annotation?, perhaps a target that gets its value too; text; number: a PARAMETER_
     * constant. The default is evaluated once; one for each call is an AST_DEFAULT target. */
    AST_PARAMETER,
    AST_CLASS,     /* a tuple of bases, block; text. What the block binds are its members */
    AST_DECORATED, /* decorators…, definition */
    AST_RETURN,    /* perhaps a value */
    AST_RAISE,     /* values… */
    AST_BREAK,     /* text: a label, or empty */
    AST_CONTINUE,
    AST_DELETE, /* targets… */
    AST_GLOBAL, /* names… */
    AST_NONLOCAL,

    AST_OWN, /* a language's own kinds, such as its imports, count up from here */
};
typedef unsigned AstKind;

enum { DECLARE_BLOCK, DECLARE_FUNCTION, DECLARE_MODULE };
enum { FUNCTION_PLAIN, FUNCTION_GETTER, FUNCTION_SETTER };
enum {
    PARAMETER_PLAIN,
    PARAMETER_REST,
    PARAMETER_KEYWORDS,
    PARAMETER_RECEIVER, /* `this`, which comes first and takes no argument. An arrow has none */
};

typedef struct Ast {
    AstKind kind;
    uint32_t count;
    struct Ast **kids;
    Span span;
    Str text;
    int64_t number;
    void *note; /* for the evaluator */
} Ast;

typedef struct {
    Span span;
    const char *cause;
} AstGap;

typedef struct {
    Ast *body; /* a block */
    VEC(AstGap) gaps;
    size_t tokens;
    bool has_coroutines; /* lowering drops `async` and `await`, so they run at once */
} AstProgram;

/* Copies the array. */
Ast *ast_node(Arena *arena, AstKind kind, Span span, Ast *const *kids, size_t count);
/* Gaps past a limit are left out. */
void ast_gap(Arena *arena, AstProgram *program, Span span, const char *cause);
