/* What the interpreter's files ask of one another. A value named `one` has one alternative. */
#pragma once

#include "lang/python/machine.h"

/* python.c */

/* Parses the script and runs it in `scope`. Returns the value of its last expression. */
const Value *py_run_script(Machine *m, const Script *script, Cell *scope, Unit unit);
const Value *py_script_path(Machine *m, const Source *source);

/* statement.c, branch.c, narrow.c, loop.c */

void py_exec(Machine *m, PyNode *node);
void py_assign(Machine *m, PyNode *target, const Value *value);
/* Replaces what a variable or an attribute of an instance holds. False for any other node. */
bool py_refine(Machine *m, const PyNode *node, const Value *value);

typedef void Arm(Machine *m, void *context);
/* Runs `yes` where an evaluated test held and `no`, which may be NULL, where it did not. */
void py_branch(Machine *m, const PyNode *test, Arm *yes, Arm *no, void *context);
void py_exec_if(Machine *m, PyNode *node);
void py_exec_try(Machine *m, PyNode *node);
/* What `with manager as x` binds. */
const Value *py_enter(Machine *m, Site site, const Value *manager);
void py_exec_with(Machine *m, PyNode *node);
void py_exec_match(Machine *m, PyNode *node);

/* The slot that a variable or `name.attribute` reads, or 0. */
SlotId py_slot_of(Machine *m, const PyNode *node);
/* Narrows variables, given how a test came out. */
void py_assume(Machine *m, const PyNode *test, bool outcome);
/* The alternatives that may be true, or false; NULL if there are none. */
const Value *py_where_truth(Machine *m, const Value *value, bool truth);

/* The variables that hold an entry of a listing, as they were before a test chose among them. */
typedef VEC(Write) Picks;
Picks py_find_picks(Machine *m, const PyNode *test);
void py_apply_picks(Machine *m, Picks *picks);
void py_undo_picks(Machine *m, const Picks *picks);

void py_exec_for(Machine *m, PyNode *node);
void py_exec_while(Machine *m, PyNode *node);
const Value *py_eval_comprehension(Machine *m, PyNode *node);

/* expression.c, operator.c, item.c, attribute.c */

const Value *py_eval(Machine *m, PyNode *node);
/* Records that code which we cannot see would run. */
const Value *py_unresolved(Machine *m, Site site, Str via, Taint taint);

const Value *py_binary(Machine *m, Site site, Str symbol, const Value *a, const Value *b);
const Value *py_unary(Machine *m, Site site, Str symbol, const Value *operand);
/* One integer; or one byte, since bytes are text to us and iterating over them gives text. */
bool py_integer(const Value *value, int64_t *number);

/* NOT_FOUND unless the index surely names one of the known items. */
size_t py_position(Machine *m, const Items *items, int64_t index);
const Value *py_item(Machine *m, Site site, const Value *object, const Value *key);
/* If `mapping` is a copy of the whole environment, the variable that `key` names; else NULL. */
const Value *py_environment_entry(Machine *m, const Value *mapping, const Call *call);
/* The bounds are start, stop and step; None if left out. */
const Value *py_slice(Machine *m, Site site, const Value *object, const Value *const bounds[3]);
/* A NULL `value` deletes, and a NULL `key` is a slice. */
void py_set_item(Machine *m, Site site, const Value *object, const Value *key, const Value *value);

const Value *py_attribute(Machine *m, Site site, const Value *object, Str name);
void py_set_attribute(Machine *m, Site site, const Value *object, Str name, const Value *value);
/* `owner.name` */
Str py_qualify(Machine *m, Str owner, Str name);
/* The qualified name under which the attribute `name` of `one` has a model, or the empty text. */
Str py_modelled(Machine *m, ModelKind kind, const Value *one, Str name);

/* call.c, library.c, breeding.c, function.c, class.c, uncalled.c */

/* `first` and `second` may be NULL. */
Call py_call_of(Machine *m, Site site, const Value *first, const Value *second);
/* By position, or by `keyword` unless that is NULL. NULL if absent. */
const Value *py_argument(const Call *call, size_t position, const char *keyword);
const Value *py_keyword(const Call *call, Str name);
/* The call without its first `count` positional arguments. */
Call py_call_after(const Call *call, size_t count);
/* Adds `*sequence` to the arguments. */
void py_spread(Machine *m, Call *call, const Value *sequence);
const Value *py_eval_call(Machine *m, PyNode *node);
const Value *py_call(Machine *m, const Value *callee, const Call *call);
const Value *py_call_method(Machine *m, const Value *receiver, Str name, const Call *call);
/* Calls `one`'s own or modelled method, such as `__enter__`; NULL if it has none. */
const Value *py_call_special(Machine *m, const Value *one, Str name, const Call *call);
const Value *py_partial(Machine *m, const Value *callee, Call first);

const Value *py_call_library(Machine *m, Str name, const Call *call);
/* A method of an object that a model made, or of something unknown. */
const Value *py_call_foreign_method(Machine *m, const Value *one, Str name, const Call *call);
/* Something unknown, with the taint of all the arguments. */
const Value *py_result_of(Machine *m, const Call *call);
/* The same, after calling the callables among them. */
const Value *py_call_unknown(Machine *m, const Call *call);
void py_record_call(Machine *m, Str name, Site site, Values positional);
/* The name must have a model. `self` may be NULL. */
const Value *py_apply_model(Machine *m, Str name, const Value *self, const Call *call);
/* Text as a Path, if only a Path has that method or attribute; else NULL. */
const Value *py_as_path(Machine *m, ModelKind kind, const Value *one, Str name);
bool py_is_own_callable(const Value *value);
/* Reports a fork bomb if the calls since that effect make processes multiply. A loop that is only
 * long is not `is_unbounded`. */
void py_check_breeding(Machine *m, size_t first_effect, bool is_unbounded);

const Value *py_define_function(Machine *m, PyNode *node);
const Value *py_call_function(Machine *m, Cell *function, const Call *call);
/* The running function takes from a queue, which others may fill later, so it is run once more at
 * the end. */
void py_wait(Machine *m, Site site);
const Value *py_decorate(Machine *m, Site site, const Value *decorator, const Value *value);

const Value *py_define_class(Machine *m, PyNode *node);
const Value *py_instantiate(Machine *m, Cell *class, const Call *call);
const Value *py_new_instance(Machine *m, Cell *class);
/* What the classes of a lineage hold under `name`, starting after `above` unless that is NULL. */
const Value *py_class_member(Machine *m, const Cell *class, const Cell *above, Str name);
/* A class's member as seen through `self`, which is an instance or the class. */
const Value *py_bind_member(Machine *m, Site site, const Value *member, const Value *self);
const Value *py_call_super(Machine *m, const Cell *super, Str name, const Call *call);
/* A copy of an instance with other fields; NULL if the call is not given one. */
const Value *py_replaced(Machine *m, const Call *call);
/* `setter` and its like. */
const Value *py_extend_property(Machine *m, const Cell *property, const Call *call);

/* Analyses what the script left to be called later, and the bodies that it never called. */
void py_finish(Machine *m);

/* import.c, reflect.c */

void py_exec_import(Machine *m, PyNode *node);
/* `name` is dotted, and may have holes. */
const Value *py_import(Machine *m, Site site, Str name);
/* `sys.argv`, `sys.path` or `sys.modules`; NULL for any other name. */
const Value *py_system_attribute(Machine *m, Str name);

/* Attributes such as `__dict__` that every object has; NULL for any other. */
const Value *py_special_attribute(Machine *m, const Value *one, Str name);
const Value *py_unknown_attribute(Machine *m, Site site, const Value *one, Str name);
const Value *py_escaped_attribute(Machine *m, const Value *one, Str name);
const Value *py_escaped_item(Machine *m, const Value *one, const Value *key);
const Value *py_attribute_named(Machine *m, Site site, const Value *object, const Value *name);
void py_set_attribute_named(Machine *m, Site site, const Value *object, const Value *name,
                            const Value *value);
/* Methods such as `__subclasses__`, and those of views; NULL for any other. */
const Value *py_reflective_method(Machine *m, const Value *one, const Call *call);

/* Functions and methods that work on the interpreter's own objects, so cannot be models. One
 * that returns NULL leaves the call to the models. */
typedef const Value *Intrinsic(Machine *m, const Call *call);

typedef struct {
    Str name;
    Intrinsic *apply;
} NamedIntrinsic;

Intrinsic py_some_number; /* for any count or truth */
Intrinsic *py_find_intrinsic(const NamedIntrinsic *table, size_t count, Str name);
Intrinsic *py_reflection_builtin(Str name); /* reflect.c */
Intrinsic *py_scalar_builtin(Str name);     /* builtins.c */
Intrinsic *py_iterable_builtin(Str name);   /* iterables.c */
Intrinsic *py_class_builtin(Str name);      /* class.c */
Intrinsic *py_options_builtin(Str name);    /* options.c */
Intrinsic *py_regex_builtin(Str name);      /* regex.c */
Intrinsic *py_text_method(Str name);        /* text.c */

/* container.c */

/* `call->args.self` is the receiver. NULL if containers have no such method. */
const Value *py_container_method(Machine *m, const Call *call);
/* A plain list. */
const Value *py_concatenate(Machine *m, const Items *a, const Items *b);
void py_extend(Machine *m, Cell *list, const Items *more);
void py_append(Machine *m, Cell *list, const Value *item);
/* Sorts in place, as far as we can tell the order. The call has `key` and `reverse`. */
void py_sort(Machine *m, Cell *list, const Call *call);
/* The same items, in no known order. */
Items py_unordered(Machine *m, const Items *items);

/* A dictionary being built. */
typedef struct {
    Values keys, items;
    const Value *rest;
} Entries;

/* Adds the entries of a mapping, or of a sequence of pairs. */
void py_add_entries(Machine *m, Site site, Entries *entries, const Value *source);
void py_add_keywords(Machine *m, Entries *entries, const Call *call);
const Value *py_dict(Machine *m, const Entries *entries);
/* A plain dictionary with one entry set or, if `value` is NULL, removed. */
const Value *py_with_entry(Machine *m, const Items *dict, const Value *key, const Value *value);
void py_update(Machine *m, Cell *dict, const Entries *entries);

/* format.c */

const Value *py_join_texts(Machine *m, Values parts, Str separator);
const Value *py_str(Machine *m, Site site, const Value *value);
const Value *py_repr(Machine *m, Site site, const Value *value);
/* `conversion` is a letter or 0; `specification` may be NULL. */
const Value *py_format_value(Machine *m, Site site, const Value *value, char conversion,
                             const Value *specification);
const Value *py_format_percent(Machine *m, Site site, const Value *one, const Value *operand);
const Value *py_format_braces(Machine *m, const Call *call);
/* `string.Template`. */
const Value *py_format_template(Machine *m, const Call *call);

/* pad.c */

/* `ljust`, `rjust`, `center` and `zfill`. */
const Value *py_justify(Machine *m, const Call *call);
/* Cuts and pads texts as `style` says, which follows a field's colon or a `%`. */
const Value *py_pad_braces(Machine *m, Site site, const Value *texts, Str style);
const Value *py_pad_percent(Machine *m, Site site, const Value *texts, Str style);

/* json.c, indent.c */

Intrinsic py_parse_json, py_write_json, py_shift_lines;
