/* The abstract interpreter that expression languages share; the only header for a front end.
 *
 * A front end lowers its text to syntax/ast.h, fills in a Semantics (semantics.h), and passes it to
 * ev_interpret(). Its libraries are models under rules/, which may name the natives in natives/.
 * lang/python is the example.
 *
 * - Data is a Value. A library's module or function is an ALT_NAME, and what a model makes is an
 *   ALT_OBJECT. All else is a Cell (machine.h), whose slots are in a store that branches snapshot.
 * - A list or dictionary that can change is a cell that holds one. ev_thaw() makes that of a plain
 *   one; ev_contents() and ev_freeze() go back.
 * - Functions here take any number of alternatives, but a value named `one` has only one.
 *   ev_each() visits them.
 * - Coroutines, generators and callbacks run at once, so a promise is best taken for its value.
 *   What is never called is analysed afterwards, from the state in which the script ends.
 * - A value is sure unless it has TAINT_ASSUMED, and a test of sure values rules an arm out. Pass
 *   anything that is only close to the truth through ev_assumed(). Models' and natives' results
 * are.
 * - In models and in the code's own classes, these methods have their meaning in Python whatever
 *   the language, so lowering gives them these names: __call__, __getattr__, __getitem__,
 *   __setitem__, __delitem__, __iter__, __next__, __get__, __str__, __fspath__, __enter__,
 *   __exit__, and the operators' own. A library name's attribute __value__ is what it is as data.
 */
#pragma once

#include "eval/semantics.h"
#include "value/items.h"

/* == flow/: running code == */

/* An Interpreter, but for the first parameter. */
const Value *ev_interpret(const Semantics *semantics, Analysis *analysis, Process *process,
                          const Script *script);
/* Parses the text and runs it in `scope`. Returns the value of its last expression. */
const Value *ev_run_script(Machine *m, Unit unit, Cell *scope);
/* Keeps the script's arguments as a list in `m->own`, after `first` and `second`, which may be
 * NULL. */
void ev_keep_arguments(Machine *m, Str name, const Value *first, const Value *second);
const Value *ev_script_path(Machine *m, const Source *source);
const Value *ev_folder_of(Machine *m, const Value *path);

const Value *ev_eval(Machine *m, Ast *node);
void ev_exec(Machine *m, Ast *node);
/* Records that code which we cannot see would run. */
const Value *ev_unresolved(Machine *m, Str via, Taint taint);

/* Binds names in `scope`, or if that is NULL, by the language's rule. A NULL value deletes. */
void ev_assign(Machine *m, Cell *scope, Ast *target, const Value *value);
const Value *ev_eval_assign(Machine *m, Ast *node);
const Value *ev_eval_augment(Machine *m, Ast *node);
/* Replaces what a variable or an attribute of an instance holds. False for any other node. */
bool ev_refine(Machine *m, const Ast *node, const Value *value);

/* The states in which a test held and failed, with variables narrowed. */
typedef struct {
    RunState yes, no;
    const Value *value;
    bool is_negated; /* it is spelt as the opposite of a plainer test */
} Fork;

Fork ev_test(Machine *m, Ast *node);
/* Whether a test that one of `a` and `b` is, has or is among the other picks harmless settings by
 * name; what a value in hand then is; and the same for the variables where a test held. */
bool ev_picks_settings(Machine *m, const Value *a, const Value *b);
const Value *ev_as_setting(Machine *m, const Value *value);
void ev_narrow_settings(Machine *m, Fork *fork, const Value *a, const Value *b);
/* Evaluates what the running function returns, as a test if its caller branches on it. */
const Value *ev_eval_result(Machine *m, Ast *node);
/* A fork on a question about a value. `subject` is the node that gave it, or NULL. */
Fork ev_fork(Machine *m, const Ast *subject, const Value *value, const Criterion *criterion,
             const Value *operand);
extern const Criterion ev_is_true, ev_is_none, ev_is_equal, ev_is_member, ev_is_within,
    ev_leads_within;
/* For a native that answers a question about its receiver, or else its first argument. */
const Value *ev_ask(Machine *m, const Call *call, const Criterion *criterion, const Value *operand);
/* The same, for one that fails unless the answer is yes. */
void ev_require(Machine *m, const Call *call, const Criterion *criterion, const Value *operand);
/* The alternatives for which the answer may be `outcome`; NULL if there are none. */
const Value *ev_where(Machine *m, const Value *value, const Criterion *criterion,
                      const Value *operand, bool outcome);
const Value *ev_eval_compare(Machine *m, Ast *node);
/* What a comparison of two operands asks of the left one; NULL if we do not follow it. */
const Criterion *ev_comparison(const Ast *node, bool *is_negated);
Truth ev_truth(Machine *m, const Value *value, const Criterion *criterion, const Value *operand);
/* The same as 0, 1, or an unknown number. */
const Value *ev_answer(Machine *m, const Value *value, const Criterion *criterion,
                       const Value *operand);

typedef void Arm(Machine *m, void *context);
Arm ev_exec_arm; /* of a node */
/* Evaluates a test, and runs `yes` where it held and `no` where it did not. Either may be NULL. */
void ev_branch(Machine *m, Ast *test, Arm *yes, Arm *no, void *context);
/* A conditional or a boolean expression. */
const Value *ev_eval_choice(Machine *m, Ast *node);
void ev_exec_if(Machine *m, Ast *node);
void ev_exec_switch(Machine *m, Ast *node);

void ev_exec_try(Machine *m, Ast *node);
typedef enum { SWALLOWS_NOTHING, SWALLOWS_RAISED, SWALLOWS_ANY } Swallowing;
/* Runs `body`, and then `cleanup` on each way out of it. Only a whole script has no `cleanup`. */
void ev_guard(Machine *m, Arm *body, Arm *cleanup, void *context, Swallowing swallowing);

void ev_exec_loop(Machine *m, Ast *node);
/* A loop over the value's elements. One that `collects` only builds a result, as a comprehension
 * does. If there are none, `body` is given `m->nothing`. */
typedef void LoopBody(Machine *m, const Value *item, void *context);
void ev_for_each(Machine *m, const Value *value, bool collects, LoopBody *body, void *context);
const Value *ev_eval_comprehension(Machine *m, Ast *node);
/* Reports a fork bomb if the calls since that effect make processes multiply. A loop that is only
 * long is not `is_unbounded`. */
void ev_check_breeding(Machine *m, size_t first_effect, bool is_unbounded);

/* == access/: operators, items, attributes and reflection == */

const Value *ev_binary(Machine *m, Str symbol, const Value *a, const Value *b);
/* `one` is a text or a plain list. */
const Value *ev_repeat(Machine *m, const Value *one, const Value *times);
/* One integer; or one byte, since bytes are text to us and iterating over them gives text. */
bool ev_integer(const Value *value, int64_t *number);
/* As in a template. */
const Value *ev_text(Machine *m, const Value *value);
const Value *ev_enclosed(Machine *m, Str before, const Value *text, Str after);
Values ev_texts(Machine *m, Items items);
const Value *ev_join_texts(Machine *m, Values parts, Str separator);
/* Fills in a template, which is one text. `field` reads what follows the first of the `markers`;
 * another marker, or one that is doubled, stands for itself. */
typedef const Value *FieldReader(Machine *m, Str *rest, void *context);
const Value *ev_expand(Machine *m, const Value *template, const char *markers, FieldReader *field,
                       void *context);

const Value *ev_item(Machine *m, const Value *object, const Value *key);
/* If `mapping` is a copy of the whole environment, the variable that the call names; else NULL. */
const Value *ev_environment_entry(Machine *m, const Value *mapping, const Call *call);
/* A bound that is left out is NULL or None. */
const Value *ev_slice(Machine *m, const Value *object, const Value *start, const Value *stop,
                      const Value *step);
/* A NULL `value` deletes, and a NULL `key` is a slice. */
void ev_set_item(Machine *m, const Value *object, const Value *key, const Value *value);

const Value *ev_attribute(Machine *m, const Value *object, Str name);
void ev_set_attribute(Machine *m, const Value *object, Str name, const Value *value);
/* `owner.name` */
Str ev_qualify(Machine *m, Str owner, Str name);
/* What comes before the last dot, if there is one; and what comes after. */
Str ev_owner(Str qualified);
Str ev_last_name(Str qualified);
/* The qualified name under which the attribute `name` of `one` has a model, or the empty text. */
Str ev_modelled(Machine *m, ModelKind kind, const Value *one, Str name);
/* What a library's canonical name means; the same unless the code has assigned to it; and what it
 * means if the code has, else NULL. */
const Value *ev_library_name(Machine *m, Str name);
const Value *ev_library_value(Machine *m, Str name);
const Value *ev_patch(Machine *m, Str name);
/* An object such as a model makes, with one attribute. */
const Value *ev_object(Machine *m, Str type, Str name, const Value *value);
/* Its attributes as they are stored. NULL if unset, or if `object` is not one such object. */
const Value *ev_part(const Value *object, Str name);
void ev_set_part(Machine *m, const Value *object, Str name, const Value *value);

/* By a name that is a value. */
const Value *ev_attribute_named(Machine *m, const Value *object, const Value *name);
void ev_set_attribute_named(Machine *m, const Value *object, const Value *name, const Value *value);
const Value *ev_unknown_attribute(Machine *m, const Value *one, Str name);
const Value *ev_escaped_attribute(Machine *m, const Value *one, Str name);

/* == calls/: functions, classes, libraries and modules == */

/* `first` and `second` may be NULL. */
Call *ev_args(Machine *m, const Value *first, const Value *second);
/* The same, with a receiver, which is passed as the language does. */
Call *ev_args_on(Machine *m, const Value *self, const Value *first);
/* The items of a sequence. */
Call *ev_args_of(Machine *m, const Value *sequence);
/* NULL if absent. A native's may be named, by its model's `params`; ev_named() takes only that. */
const Value *ev_argument(const Call *call, size_t position);
const Value *ev_named(const Call *call, size_t position);
const Value *ev_keyword(const Call *call, Str name);
/* The positional arguments from `first` on. */
Items ev_positional(const Call *call, size_t first);
/* The call without its first `count` positional arguments. */
Call ev_call_after(const Call *call, size_t count);
/* The arguments of both. */
Call ev_call_joined(Machine *m, const Call *first, const Call *second);
/* The positional arguments, and then the keywords' values. NULL past them all. */
const Value *ev_nth_argument(const Call *call, size_t index);
/* Adds `**mapping` to the arguments; and one keyword, unless `value` is NULL. */
void ev_spread_keywords(Machine *m, Call *call, const Value *mapping);
void ev_add_keyword(Machine *m, Call *call, Str name, const Value *value);
/* Makes each keyword a slot of the cell. */
void ev_set_keywords(Machine *m, Cell *cell, const Call *call);
/* Evaluates the node's kids from `first` on. */
Call ev_eval_arguments(Machine *m, Ast *node, size_t first);
const Value *ev_eval_call(Machine *m, Ast *node);
const Value *ev_call(Machine *m, const Value *callee, const Call *call);
const Value *ev_call_method(Machine *m, const Value *receiver, Str name, const Call *call);
/* Calls `one`'s own or modelled method, such as `__enter__`; NULL if it has none. */
const Value *ev_call_special(Machine *m, const Value *one, Str name, const Call *call);
/* The callee with its receiver or its first arguments given. */
const Value *ev_partial(Machine *m, const Value *callee, Call first);
const Value *ev_curry(Machine *m, Native *native, Call first);

const Value *ev_call_library(Machine *m, Str name, const Call *call);
/* The method `call->name` of `call->args.self`, which is not one of the code's own objects. */
const Value *ev_call_foreign_method(Machine *m, const Call *call);
/* Calls something that a library may call now or later, or never. */
const Value *ev_call_back(Machine *m, const Value *callee, const Call *call);
/* Has the call made again at the end: if it `is_owed`, or else if anything has changed by then. */
void ev_postpone(Machine *m, const Value *callee, const Call *call, bool is_owed);
/* Notes that a sure choice has passed over it, so that it is not taken for a framework's to call.
 */
void ev_spare(Machine *m, const Value *callee);
Taint ev_taint_of_call(Machine *m, const Call *call);
/* Something unknown that is made from all the arguments. */
const Value *ev_result_of(Machine *m, const Call *call);
/* The same, after calling the callables among them. */
const Value *ev_call_unknown(Machine *m, const Call *call);
void ev_record_call(Machine *m, Str name, const Call *call);
/* Applies a call's model, without recording the call. `self` may be NULL. NULL if there is no such
 * model, or it has only a native, which declines. */
const Value *ev_apply_model(Machine *m, Str name, const Value *self, const Call *call);
/* A model's result is sure only if the model is listed as exact, and its arguments were sure. */
const Value *ev_from_model(Machine *m, Str name, const Value *result, const Arguments *args);
/* Text as a path object, if only those have that method or attribute; else `one`. */
const Value *ev_as_path(Machine *m, ModelKind kind, const Value *one, Str name);

const Value *ev_define_function(Machine *m, Ast *node);
/* Reads a function's body for what it assigns and yields, once. */
Definition *ev_definition(Machine *m, Ast *node);
/* One value for each parameter. */
Values ev_bind_arguments(Machine *m, const Cell *function, const Call *call);
/* Runs the body, whatever the limits. `sent`, which may be NULL, is what `yield` gives. */
const Value *ev_follow(Machine *m, Cell *function, Values arguments, const Value *sent);
const Value *ev_call_function(Machine *m, Cell *function, const Call *call);
bool ev_same_values(Machine *m, Values a, Values b);
/* What the call may give, if it is not worth following; else NULL. */
const Value *ev_summary(Machine *m, const Cell *function, Values arguments, const Call *call);
/* Of a value that outlives the running function. */
void ev_note_write(Machine *m, const Cell *cell, Str name, const Value *value);
/* A generator that is sent a value runs again, with each `yield` giving that. */
Native ev_send;
/* The running function takes from a queue, which others may fill later, so it is run once more at
 * the end. */
void ev_wait(Machine *m);
const Value *ev_eval_decorated(Machine *m, Ast *node);

const Value *ev_define_class(Machine *m, Ast *node);
Cell *ev_new_class(Machine *m, Str name);
void ev_inherit(Machine *m, Cell *class, const Value *base);
/* A class itself, or the one whose members are a function's `prototype`. */
Cell *ev_prototype(Machine *m, Cell *callee);
/* `new callee(…)` */
const Value *ev_construct(Machine *m, const Value *callee, const Call *call);
/* Runs no constructor. `class` may be NULL. */
Cell *ev_new_instance(Machine *m, Cell *class);
/* What its library base class made of it; unknown if nothing did. `instance` may be NULL. */
const Value *ev_base_of(Machine *m, const Cell *instance);
/* What the classes of a lineage hold under `name`, starting after `above` unless that is NULL. */
const Value *ev_class_member(Machine *m, const Cell *class, const Cell *above, Str name);
/* A class's member as seen through `self`, which is an instance or the class. */
const Value *ev_bind_member(Machine *m, const Value *member, const Value *self);
/* `self` as seen from above `class`, or if that is NULL, above the one whose code is running. */
const Value *ev_super(Machine *m, Cell *class, const Value *self);
/* NULL if no class above has it. */
const Value *ev_super_member(Machine *m, const Cell *super, Str name);
const Value *ev_call_super(Machine *m, const Cell *super, const Call *call);

/* Analyses what the script left to be called later, and the bodies that it never called. */
void ev_finish(Machine *m);
/* The arguments with which a framework would call. `self` may be NULL. */
Call *ev_framework_call(Machine *m, const Cell *function, const Value *self);

void ev_record_import(Machine *m, Str name);
/* Runs the file at a canonical path as a module, and keeps it in `m->modules` under `name`, where
 * the caller looks first. NULL if the name is to be taken for a library's: we can see no such file,
 * or past the limits, nothing in it acts until it is called. */
const Value *ev_load_module(Machine *m, Str name, Str path);
/* The same, whatever the limits. The file must be there. */
const Value *ev_run_module(Machine *m, Str name, Str path);

/* Skims a module and all that it imports, and runs those that may act on import. */
void ev_skim_import(Machine *m, Str name, Str path);
/* Whether a function that is too deep in the project's modules to follow may act. */
bool ev_skim_may_act(Machine *m, const Cell *function);
/* What a library name means if it is really in a skimmed module, and may act; else NULL. */
const Value *ev_skim_resolve(Machine *m, Str name);
bool ev_has_acting_word(Machine *m, Str text);
/* For the `outline` hook. A definition gives the word under which its code is then noted; `class`
 * may be empty. */
struct Word *ev_skim_definition(Machine *m, Skimmed *module, Str name, Str class);
void ev_skim_code(Machine *m, Skimmed *module, struct Word *owner, Str code);
/* The module has imported the dotted `name` as `alias`. */
void ev_skim_alias(Machine *m, Skimmed *module, Str alias, Str name);

/* == natives/ == */

/* NULL if it declines. */
const Value *ev_call_native(Machine *m, Str name, const Call *call);
/* The same, but unknown if it declines. `first` and `second` may be NULL. */
const Value *ev_native(Machine *m, Str name, const Value *first, const Value *second);
/* The library name that the language's models give a part to play, as an alias of `python:ROLE`;
 * or the empty text. */
Str ev_role(Machine *m, const char *role);

static inline int ev_variant(const Call *call)
{
    return call->native->variant;
}

extern const NamedNative ev_scalar_natives[], ev_text_natives[], ev_list_natives[],
    ev_dict_natives[], ev_iterable_natives[], ev_json_natives[], ev_regex_natives[],
    ev_guard_natives[];

/* Adds to standard output. */
void ev_output(Machine *m, const Value *text);
/* Pads each text. Too great a width, such as NOT_FOUND, may give anything. */
const Value *ev_pad(Machine *m, const Value *texts, size_t width, Str fill, Side sides);

/* What a regular expression finds in a text. */
typedef struct {
    VEC(Values) found; /* the groups of each match, from the whole of it on */
    Values between;    /* the texts around them */
    StrVec names;      /* of the groups; empty for one that has none */
} RegexMatches;

/* False if the pattern is invalid. `subject` is one text. */
bool ev_find_matches(Machine *m, Str pattern, const Value *subject, size_t most,
                     RegexMatches *matches);
/* A template refers to groups after `marker`. With `$`, a function is given them, else an object.
 */
const Value *ev_replace_matches(Machine *m, const RegexMatches *matches, const Value *replacement,
                                const char *marker);

/* A plain list with `count` items at a position, which may be unknown, replaced by `more`. */
const Value *ev_spliced(Machine *m, const Items *items, const Value *position, size_t count,
                        const Items *more);
/* A plain list. */
const Value *ev_concatenate(Machine *m, const Items *a, const Items *b);
/* Changes each list that a container may hold; NULL leaves it. */
typedef const Value *Change(Machine *m, const Items *items, const void *context);
void ev_change(Machine *m, Cell *cell, Change *change, const void *context);
void ev_extend(Machine *m, Cell *list, const Items *more);
void ev_append(Machine *m, Cell *list, const Value *item);

/* A dictionary being built. */
typedef struct {
    Values keys, items;
    const Value *rest;
} Entries;

void ev_add_entry(Machine *m, Entries *entries, const Value *key, const Value *item);
void ev_add_named(Machine *m, Entries *entries, Str name, const Value *item);
/* Adds the entries of a mapping, or of a sequence of pairs. */
void ev_add_entries(Machine *m, Entries *entries, const Value *source);
/* Those of a call's positional arguments, then its keywords. */
Entries ev_entries_of(Machine *m, const Call *call);
const Value *ev_plain_dict(Machine *m, const Entries *entries);
const Value *ev_dict(Machine *m, const Entries *entries);
/* A plain dictionary with one entry set or, if `item` is NULL, removed. */
const Value *ev_with_entry(Machine *m, const Items *dict, const Value *key, const Value *item);
/* Assigns each as an item. An unknown mapping may replace any. */
void ev_set_entries(Machine *m, const Value *object, Entries entries);

/* == heap/: cells, scopes and states == */

Cell *ev_cell(Machine *m, CellKind kind);
/* A cell that refers to `target`, as a value. */
const Value *ev_wrap(Machine *m, CellKind kind, const Value *target);

/* NULL unless the value is exactly one cell. */
static inline Cell *ev_cell_of(const Value *value)
{
    const Alt *alt = value_only_of(value, ALT_PRIVATE);
    return alt ? alt->pointer : NULL;
}

/* The same, and NULL too unless it is of one of these kinds. */
static inline Cell *ev_as_cell(const Value *value, unsigned kinds)
{
    Cell *cell = ev_cell_of(value);
    return cell && cell->kind & kinds ? cell : NULL;
}

static inline Cell *ev_cell_in(const Alt *alt, unsigned kinds)
{
    return alt->kind == ALT_PRIVATE && ((Cell *)alt->pointer)->kind & kinds ? alt->pointer : NULL;
}

/* Whether some alternative is a function of the code's own; or that, or anything else but data. */
bool ev_is_own_callable(const Value *value);
bool ev_may_be_callable(const Value *value);

static inline Slot *ev_slot(const Machine *m, SlotId slot)
{
    return &m->store.slots.items[slot];
}

/* NULL if unset. */
const Value *ev_get(Machine *m, const Cell *cell, Str name);
const Value *ev_read(Machine *m, SlotId slot);
void ev_set(Machine *m, Cell *cell, Str name, const Value *value);

/* A cell's contents are its slot with the empty name. */
static inline const Value *ev_held(Machine *m, const Cell *cell)
{
    return ev_get(m, cell, STR(""));
}

static inline void ev_hold(Machine *m, Cell *cell, const Value *contents)
{
    ev_set(m, cell, STR(""), contents);
}

/* The slots that are set, oldest first, without the contents, as a plain dictionary. */
const Value *ev_members(Machine *m, const Cell *cell);

Cell *ev_module_of(Cell *scope);
Cell *ev_scope(Machine *m, Cell *parent);
/* The running code's own scope changes to a new block, and back. */
Cell *ev_enter_block(Machine *m);
void ev_leave_block(Machine *m, Cell *block);
/* The slot that a name reads now, or 0. */
SlotId ev_resolve(Machine *m, Str name);
/* The same for a variable or `name.attribute`. */
SlotId ev_slot_of(Machine *m, const Ast *node);
const Value *ev_lookup(Machine *m, Str name);
/* Assigns to a name by the language's rule. */
void ev_bind(Machine *m, Str name, const Value *value);
/* What the `global` hook says; NULL if nothing. */
const Value *ev_implied(Machine *m, Str name);

RunState ev_save(Machine *m);
void ev_restore(Machine *m, RunState state);
void ev_join(Machine *m, RunState *into, RunState other);
/* Joins the current state into `*into`. */
void ev_collect(Machine *m, RunState *into);
/* Joins `other` into the current state. */
void ev_resume(Machine *m, RunState other);
/* What a slot holds after a join. One of the values may be NULL. */
StoreMerge ev_join_slot;
const Table *ev_join_environments(Machine *m, const Table *a, const Table *b);
/* Makes libraries' patches what they were in another state. */
void ev_take_patches(Machine *m, const StoreNode *from);
/* Goes to where `exit` will be resumed. */
void ev_leave(Machine *m, RunState *exit);
/* Roughly the work of joining it with another. */
size_t ev_weight(const Value *value);

typedef const Value *Visit(Machine *m, const Value *one, const void *context);
/* Visits each alternative from the same state, and joins the results and the states. */
const Value *ev_each(Machine *m, const Value *value, Visit *visit, const void *context);
/* The same for what is called, indexed or the like: None would fail, so it is passed over. */
const Value *ev_dispatch(Machine *m, const Value *value, Visit *visit, const void *context);
/* The same as ev_each(), with no context. */
typedef const Value *Conversion(Machine *m, const Value *one);
const Value *ev_convert(Machine *m, const Value *value, Conversion *convert);

/* Whether the value says something that could reach an effect: text, a name, an object, taint. */
bool ev_is_telling(const Value *value);
/* The mark, if the value is one text that is only that; else 0. */
static inline char ev_mark_of(const Value *value)
{
    const Alt *alt = value_only_of(value, ALT_TEXT);
    return alt && alt->text.len == 1 && is_mark(alt->text.ptr[0]) ? alt->text.ptr[0] : '\0';
}

static inline bool ev_is_hole(const Value *value)
{
    return ev_mark_of(value) != '\0';
}
/* Whether it is a list or a dictionary, as `kind` says, or a cell that may hold one. */
bool ev_holds(Machine *m, const Value *one, AltKind kind);
/* Whether it has the methods of text, of a list or of a dictionary. */
bool ev_is_of_type(Machine *m, const Value *one, AltKind kind);
/* The same value, but never sure. */
const Value *ev_assumed(Machine *m, const Value *value);
/* The same, but no surer than `cause`. */
const Value *ev_derived(Machine *m, const Value *value, const Value *cause);
/* A join in which `m->nothing` gives way. Either may be NULL. */
static inline const Value *ev_either(Machine *m, const Value *a, const Value *b)
{
    return value_join(m->arena, a == m->nothing && b ? NULL : a, b == m->nothing && a ? NULL : b);
}
/* Leaves None out, unless there is nothing else. */
const Value *ev_without_none(Machine *m, const Value *value);
/* A container's contents, or a library name's value, at the top level only. */
const Value *ev_contents(Machine *m, const Value *value);
/* The same at every level, as models need it. */
const Value *ev_freeze(Machine *m, const Value *value);
/* Gives lists and dictionaries a cell, so that they can be changed. */
const Value *ev_thaw(Machine *m, const Value *value);
const Value *ev_list(Machine *m, Values items, const Value *rest);
/* A list of any number of that item; an empty one for NULL. */
const Value *ev_many(Machine *m, const Value *item);
/* Plain lists. */
const Value *ev_tuple(Machine *m, Items items);
const Value *ev_pair(Machine *m, const Value *first, const Value *second);

/* A known item, or else the rest, which may be NULL. Count to ev_extent() to meet each once. */
static inline const Value *ev_nth(const Items *items, size_t index)
{
    return index < items->count ? items->items[index] : items->rest;
}

static inline size_t ev_extent(const Items *items)
{
    return items->count + (items->rest != NULL);
}
/* Something unknown that is derived from the value. */
const Value *ev_blur(Machine *m, const Value *value);
Taint ev_taint_within(Machine *m, const Value *value);

/* What iterating over the value gives. */
Items ev_elements(Machine *m, const Value *value);
/* Any one of some items; NULL if there are none. */
const Value *ev_any(Machine *m, const Items *items);
/* Any one of a value's elements; unknown if there are none. */
const Value *ev_any_element(Machine *m, const Value *value);
/* Whether it stands for every entry of a listing, and the same value for only some of them. */
bool ev_is_listed(const Value *value);
const Value *ev_pick(Machine *m, const Value *value);

/* The same, as something that was made from a secret and does not show it. */
static inline const Value *ev_made_of(Machine *m, const Value *value)
{
    return value_with_taint(m->arena, value, taint_derived(value->taint));
}

/* NULL is. */
static inline bool ev_is_sure(const Value *value)
{
    return !value || !(value->taint.kinds & TAINT_ASSUMED);
}

/* Taint that rules can see. */
static inline unsigned ev_real_taint(const Value *value)
{
    return value->taint.kinds & ~(unsigned)TAINT_ASSUMED;
}

/* Code that is ruled out must leave no trace but in the store. */
static inline bool ev_is_muted(const Machine *m)
{
    return m->reach == REACH_RULED_OUT;
}

/* Whether what happens now is remembered for later. */
static inline bool ev_is_real(const Machine *m)
{
    return !m->rehearsing && !ev_is_muted(m);
}

/* Loops and calls that have had no effect are summarised from here on. */
static inline bool ev_hurried(const Machine *m)
{
    return m->work > m->work_allowed;
}

/* Past even this, nothing is unrolled, and little that has had no effect is followed twice. */
static inline bool ev_exhausted(const Machine *m)
{
    return m->work > m->work_allowed + LIMIT_EVAL_UNROLLED_WORK ||
           m->arena->used - m->first_byte > LIMIT_EVAL_UNROLLED_MEMORY;
}

/* Work beyond evaluating a node, such as copying or joining items. */
static inline void ev_spend(Machine *m, size_t work)
{
    m->work += work;
    budget_spend(m->budget, work);
}

/* Makes the node the one in hand, until ev_eval() or ev_exec() returns. Gives the site before. */
static inline Site ev_move_to(Machine *m, const Ast *node)
{
    Site before = m->site;
    if (!m->frame->unit->is_native)
        m->site = (Site){m->frame->unit->source, node->span};
    return before;
}

/* Whether a named list of the policy has the text. */
static inline bool ev_in_list(Machine *m, Str list, Str text)
{
    return policy_list_has(m->analysis->policy, m->arena, list, text);
}
