/* JavaScript and TypeScript, lowered to syntax/ast.h. Types leave no trace. */
#pragma once

#include "base/budget.h"
#include "syntax/ast.h"

/* As in syntax/ast.h, each comment lists a node's kids and then its text and number. The text of
 * a call is the method that is called on its result, if any. */
enum {
    JS_NULL = AST_OWN,
    JS_REGEX,    /* pattern, flags */
    JS_SCOPED,   /* statements…, then the expression that gives its value, in a scope of theirs */
    JS_VAR,      /* text: a hoisted name; number: 1 if a block's function gives its value */
    JS_ITERATED, /* what `for of` or a spread walks */
    JS_KEYS,     /* what `for in` walks */
    JS_ENTRIES,  /* what is spread into an object */
    JS_DEFAULTED,  /* a boolean expression whose right operand looks like a default */
    JS_CALL_NAMED, /* object, key, arguments…: `object[key](…)` */
    JS_TAGGED,     /* tag, a list of texts, values… */
    JS_PROTOTYPE,  /* `function.prototype`, what is assigned to it */
    JS_DETACHED,   /* a call that is a whole statement, so nothing awaits it */
    JS_SUPER,
    JS_IS_MAIN, /* `require.main === module` */
    JS_IMPORT,  /* specifier; text: the export that is wanted, or empty for them all */
    JS_EXPORT, /* value; text: its name, `*` for each of its entries, or `=` for the whole module */
    JS_LAST,   /* the expression that ends a program, which `node -p` prints */
};

/* The number of a function's tuple of parameters. */
enum { JS_SYNCHRONOUS, JS_ASYNCHRONOUS };

/* Names that no code can spell. */
#define JS_FIELDS "<fields>"   /* the method that sets an instance's fields */
#define JS_EXPORTS "<exports>" /* the variable that holds a module's or a namespace's exports */
#define JS_META "<meta>"       /* the one that holds `import.meta` */

/* Each tries the other's grammars if its own finds an error: people mislabel them. */
AstProgram javascript_parse(Arena *arena, Budget *budget, Str text);
AstProgram typescript_parse(Arena *arena, Budget *budget, Str text);
