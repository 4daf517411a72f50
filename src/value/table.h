/* A persistent map from names to values: changing one makes a new table and leaves the old one
 * whole, so a branch saves its variables by keeping a pointer. NULL is the empty table. */
#pragma once

#include "value/value.h"

/* NULL if absent. */
const Value *table_get(const Table *table, Str name);
/* Borrows `name`. A NULL value removes it. */
const Table *table_set(Arena *arena, const Table *table, Str name, const Value *value);
/* Joins the value with what the name has already. */
const Table *table_add(Arena *arena, const Table *table, Str name, const Value *value);

/* Decides a name whose values differ. One of `a` and `b` may be NULL, and so may the result. */
typedef const Value *TableMerge(void *context, Str name, const Value *a, const Value *b);
/* Takes time in proportion to the differences. Returns `a` itself if nothing changed. */
const Table *table_merge(Arena *arena, const Table *a, const Table *b, TableMerge *merge,
                         void *context);
/* table_merge() with value_join(). */
const Table *table_join(Arena *arena, const Table *a, const Table *b);

/* For `for (TableScan scan = {table}; table_next(&scan);)`, which meets the entries in an arbitrary
 * but repeatable order. It may pass over those that lack one of the `traits`, which saves a long
 * session from looking at all that it remembers in every request. */
typedef struct {
    const Table *next;
    uint64_t traits;
    Str name;
    const Value *value;
    size_t depth;
    const Table *later[64]; /* one for each bit of a hash */
} TableScan;

bool table_next(TableScan *scan);

/* Traits: the value is, or may be. What is rich is neither text nor None. */
enum { TABLE_TAINTED = 1, TABLE_PRIVATE = 2, TABLE_RICH = 4 };
/* False only if no name is a path below the folder. It takes one look-up. */
bool table_may_hold_below(const Table *table, Str folder);
