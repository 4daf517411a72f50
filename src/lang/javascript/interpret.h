/* What the parts of the JavaScript front end share.
 *
 * An object literal or a Map is a dictionary, an array, a Set or an iterator is a list, a Buffer is
 * text, and a promise is its value. Library names begin with `node:`, `npm:` or `globalThis`. */
#pragma once

#include "eval/eval.h"
#include "syntax/javascript/javascript.h"

/* A missing argument is `undefined`. */
static inline const Value *js_argument(Machine *m, const Call *call, size_t position)
{
    const Value *value = ev_argument(call, position);
    return value ? value : m->none;
}

/* == modules.c == */

void js_open_module(Machine *m, Cell *module, const Value *path);
const Value *js_import(Machine *m, Str specifier);
const Value *js_eval_import(Machine *m, Ast *node);
const Value *js_eval_export(Machine *m, Ast *node);
/* Whether a file on the disk is an installed package's, or a bundle of them. */
bool js_is_foreign(const Analysis *analysis, Str path, Str text);

/* == members.c == */

const Value *js_attribute_of(Machine *m, const Value *one, Str name);
const Value *js_method(Machine *m, const Call *call);
const Value *js_eval_named_call(Machine *m, Ast *node);

/* == operators.c == */

const Value *js_operate(Machine *m, const Operation *operation);
const Value *js_to_text(Machine *m, const Value *one);
const Value *js_eval_defaulted(Machine *m, Ast *node);

/* == library.c == */

Call js_before_model(Machine *m, const Call *call);
void js_after_model(Machine *m, Str name, const Call *call, const Value *result);
const Value *js_eval_tagged(Machine *m, Ast *node);

/* == arrays.c == */

/* What `for of` walks: a Map gives its entries. */
const Value *js_iterated(Machine *m, const Value *value);
/* `separator` may be NULL. */
const Value *js_join(Machine *m, const Value *list, const Value *separator);

/* == objects.c == */

/* An object's own properties, as something that ev_add_entries() can read. */
const Value *js_properties(Machine *m, const Value *value);
const Value *js_eval_prototype(Machine *m, Ast *node);
/* Their `keys`, `values` or `items`. */
const Value *js_view(Machine *m, Str native, const Value *value);

/* == patterns.c == */

/* `flags` may be NULL. */
const Value *js_regex(Machine *m, const Value *source, const Value *flags);

extern const NamedNative js_module_natives[], js_library_natives[], js_array_natives[],
    js_object_natives[], js_string_natives[], js_pattern_natives[], js_option_natives[];
