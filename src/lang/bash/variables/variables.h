/* Shell variables: reading, assigning, arrays and arithmetic. */
#pragma once

#include "lang/bash/streams/streams.h"

enum {
    ATTRIBUTE_EXPORT = 1 << 0,
    ATTRIBUTE_INTEGER = 1 << 1,
    ATTRIBUTE_REFERENCE = 1 << 2,
    ATTRIBUTE_LOWER = 1 << 3,
    ATTRIBUTE_UPPER = 1 << 4,
    ATTRIBUTE_READONLY = 1 << 5,
    ATTRIBUTE_INDEXED = 1 << 6,
    ATTRIBUTE_ASSOCIATIVE = 1 << 7,
};

/* `name` or `name[subscript]`. */
typedef struct {
    Str name;
    const Value *subscript; /* expanded but not evaluated; or NULL */
    Site site;
} Reference;

typedef VEC(Reference) References;

/* An assignment whose words have been expanded. */
typedef struct {
    Reference target;
    /* For an array: lists or, if keys were written, a dictionary with None for those left out. */
    const Value *value;
    bool append, is_array;
    bool from_listing; /* the value derives from an entry of a listing */
} Assignment;

/* A variable as it was before something shadowed it. */
typedef struct {
    Str name;
    const Value *value, *attributes, *exported;
} Shadowed;

/* lookup.c */

bool is_variable_name(Str text);
/* The path of a running script. */
const Value *script_path(Shell *shell, const Script *script);
/* The whole of a variable, be it an array, without following references. */
const Value *variable_get(Shell *shell, Str name);
/* What a variable holds on a path that did not assign it, when another path assigned `other`. */
const Value *variable_unassigned(Shell *shell, Str name, const Value *other);
/* The attributes that it may have. */
unsigned variable_attributes(const Shell *shell, Str name);
/* Reads `name` or `name[subscript]` from text, expanding the subscript as bash does. */
bool reference_parse(Shell *shell, Site site, Str text, Reference *reference);
/* `@` or `*`. */
bool subscript_is_all(const Value *subscript);
/* The variables that a reference may lead to. One that we cannot tell has no name. */
References reference_targets(Shell *shell, Reference reference);
/* Texts and None; for the subscripts `@` and `*`, lists and dictionaries. */
const Value *reference_read(Shell *shell, Reference reference);
/* In order. */
StrVec names_starting(Shell *shell, const Table *table, Str prefix);

/* assign.c */

/* Replaces what we know of a variable, with no other consequence. NULL forgets it. */
void variable_refine(Shell *shell, Str name, const Value *value);
/* After something that may have assigned any of them, their values are only assumed. */
void variables_doubt(Shell *shell);
void variable_set_attributes(Shell *shell, Str name, unsigned attributes);
void variable_export(Shell *shell, Site site, Str name);
Shadowed variable_shadow(const Shell *shell, Str name);
/* If not `surely`, the variable may also keep the value that it has. */
void variable_restore(Shell *shell, ShellState *state, const Shadowed *shadowed, bool surely);
void assignment_apply(Shell *shell, const Assignment *assignment);
void variable_write(Shell *shell, Site site, Str name, const Value *value);
void reference_unset(Shell *shell, Reference reference);
/* Notes that the code has tested the listed entries, and so acts only on some of them. */
void listed_entries_pick(Shell *shell, ShellState *state);

/* guards.c. A test can tell what an unknown value is: past `[[ $d == $prefix* ]]`, one with that
 * start. That holds only while every path that meets has made such a test, so it is kept beside
 * the value. `name` is a variable's or a position, and `value` is what it holds. */

void guard_add(Shell *shell, ShellState *state, Str name, const Value *value, const Value *proved);
const Value *guarded_value(Shell *shell, Str name, const Value *value);

/* arrays.c */

/* Scalars become lists of one, and None an empty list. */
const Value *array_of(Shell *shell, const Value *value);
/* `subscript` is NULL for the first item. */
const Value *array_item(Shell *shell, Site site, const Value *array, const Value *subscript);
const Value *array_with_item(Shell *shell, Site site, const Value *array, const Value *subscript,
                             const Value *item);
/* Adds the value of an array Assignment. */
const Value *array_extended(Shell *shell, Site site, const Value *array, const Value *more);
const Value *array_keys(Shell *shell, const Value *array);
const Value *array_length(Shell *shell, const Value *array);
/* NULL stands for an offset that is not known; `length` is INT32_MAX for all the rest. */
const Value *array_slice(Shell *shell, const Value *array, const int64_t *offset, int64_t length);
/* The items that are set, then the rest unless one of them already stands for it. */
Values array_words(Shell *shell, const Items *items);

/* zsh.c: in another dialect, each gives back what it was given. */

/* The subscript, counted from 0 if it is a position. */
const Value *zsh_subscript(Shell *shell, Reference reference);
/* The assignment as bash would write it, after any effect that it has on the shell. */
Assignment zsh_assignment(Shell *shell, Assignment assignment);

/* arithmetic.c */

/* Evaluates expanded text. The result is decimal text or a `number` hole. */
const Value *arithmetic_evaluate(Shell *shell, Site site, const Value *expression);
