/* Python source as a tree of small uniform nodes. */
#pragma once

#include "base/budget.h"
#include "syntax/ast.h"

/* The nodes that only Python has. */
enum {
    PY_FIELD = AST_OWN, /* of an f-string: value, specification?; number: the conversion, or 0 */
    PY_ASSERT,          /* test, perhaps a message */
    PY_WITH,            /* a tuple of items, block */
    PY_MATCH,           /* subjects…, a block of cases */
    PY_CASE,            /* patterns…, perhaps an if clause, block */
    PY_EITHER,          /* patterns, of which one matches */
    PY_PATTERN,         /* one that takes its subject apart in a way that we do not follow */
    PY_IMPORT,          /* names, which may have dots, each perhaps in an `as` */
    PY_IMPORT_FROM,     /* the same, or the name `*`; text: the module, with its leading dots */
};

AstProgram python_parse(Arena *arena, Budget *budget, Str text);
/* Whether python_parse() would find no gap. Quick when it would. */
bool python_parses(Arena *arena, Budget *budget, Str text);

typedef enum {
    CODING_PLAIN,   /* no cookie, or one that cannot change what is code */
    CODING_DECODED, /* as a file, the text means something else */
    CODING_UNKNOWN, /* it might, in a way that we cannot work out */
} PyCoding;

/* Applies a `# coding:` cookie. Sets `*cookie`, and `*decoded`, where they apply. */
PyCoding python_decode(Arena *arena, Str text, Span *cookie, Str *decoded);
