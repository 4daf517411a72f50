/* An awk program as a tree. */
#pragma once

#include "base/budget.h"
#include "value/text.h"

typedef enum {
    AWK_TEXT,     /* text: a string, a number, or a hole in the program */
    AWK_PATTERN,  /* text: a regular expression */
    AWK_VARIABLE, /* text: its name; a parameter's is `function.name` */
    AWK_ELEMENT,  /* text: the array; the subscript */
    AWK_FIELD,    /* its number */
    AWK_ASSIGN,   /* the target and the value; text: `after` if the result is the old value */
    AWK_BINARY,   /* text: the operator, which is empty for concatenation; two operands */
    AWK_NOT,      /* the operand */
    AWK_IN,       /* text: the array; the subscript */
    AWK_CHOICE,   /* `if`, `?:`, `&&`, `||` or a rule: the condition and two arms, perhaps NULL */
    AWK_CALL,     /* text: the function; the arguments */
    AWK_GETLINE,  /* text: `<`, `|` or empty; the target and the source, perhaps NULL */
    AWK_LIST,     /* statements, or expressions in parentheses */
    AWK_LOOP,     /* the condition, the body and the step, perhaps NULL; text: `do` or empty */
    AWK_FOR_IN,   /* text: the array; the variable and the body */
    AWK_JUMP,     /* text: its keyword; the value, perhaps NULL */
    AWK_DELETE,   /* an array or an element */
    AWK_PRINT, /* text: `>`, `>>`, `|` or empty; a call of `print` or `sprintf`, and the target */
} AwkKind;

typedef struct AwkNode {
    AwkKind kind;
    Str text;
    VEC(const struct AwkNode *) parts;
} AwkNode;

typedef struct {
    Str name;
    StrVec parameters;
    const AwkNode *body;
} AwkFunction;

typedef struct {
    AwkNode begin, rules, end; /* lists */
    VEC(AwkFunction) functions;
} AwkProgram;

/* NULL if it is not a program that we can read. */
const AwkProgram *awk_parse(Arena *arena, Budget *budget, Str text);
