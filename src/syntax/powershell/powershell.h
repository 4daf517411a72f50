/* PowerShell, lowered to the evaluator's tree. */
#pragma once

#include "base/budget.h"
#include "syntax/ast.h"

/* Names of variables, members, types and operators are in lower case. A function is the variable
 * `function:NAME` and a class `class:NAME`. The comments are as in ast.h. */
enum {
    PS_EMIT = AST_OWN, /* value: it goes to the output */
    PS_CAPTURE,        /* block, whose output is its value; number: 1 if that is always an array */
    PS_OPEN,           /* a function starts to collect its output */
    PS_COLLECTED,      /* what it has collected */
    PS_ITEMS,          /* value, as a pipeline sees it; number: 1 if nothing is one null */
    PS_COMMAND,        /* input?, name, arguments…; number: 1 if it is dot-sourced */
    PS_OPTION,         /* perhaps the value after its colon; text: as written, with the dash */
    PS_SPLAT,          /* variable */
    PS_REDIRECT,       /* value, file; number: REDIRECT_ flags */
    PS_OPERATOR,       /* one or two operands; text: without its dash */
    PS_CAST,           /* value; text: the type */
    PS_TYPE,           /* text */
    PS_DRIVE,      /* perhaps a value to store; text: `env:NAME`, `C:\file`, `pwd` or the like */
    PS_INDEX,      /* object, index */
    PS_MEMBER,     /* object, a computed name, perhaps a tuple of arguments */
    PS_PARAMETERS, /* parameters…: those of a script */
};

/* A PS_OPERATOR's number: it is `$i++`, or the right side of `+=` or the like. */
enum { OPERATOR_STEPS = 1, OPERATOR_ASSIGNS };
/* The type that a variable is cast to before one of its items is replaced. */
#define PS_CHANGEABLE STR(" changeable")
enum { REDIRECT_APPENDS = 1, REDIRECT_KEEPS_OUTPUT = 2 };

/* A script block is an AST_FUNCTION whose body is a block of PS_OPEN, its statements, and a return.
 * A parameter's annotation is an AST_STRING of its aliases, with a space after each, whose number
 * is 1 for a switch. The last two are `$args` and `$input`. */
enum { PS_BODY_STATEMENTS = 1, PS_AUTOMATIC_PARAMETERS = 2 };

AstProgram powershell_parse(Arena *arena, Budget *budget, Str text);
