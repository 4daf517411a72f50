/* All that code can change: variables, attributes and the contents of containers.
 *
 * Each is a numbered slot. A snapshot costs nothing, writes between snapshots are made in place,
 * and merging two snapshots takes time in proportion to their differences. */
#pragma once

#include "base/budget.h"
#include "value/value.h"

typedef struct Cell Cell;
typedef struct StoreNode StoreNode;
typedef uint32_t SlotId; /* 0 is no slot */

typedef struct {
    Cell *cell;
    Str name;
    SlotId previous;   /* in the same cell */
    uint32_t id, hash; /* the cell's number; the hash is set by store_add() */
    SlotId passed;     /* of a parameter: the caller's variable that was passed for it, or 0 */
    bool is_rewritten; /* it has held more than one value */
} Slot;

typedef struct {
    Arena *arena;
    Budget *budget;
    StoreNode *root;
    uint32_t epoch; /* nodes from earlier epochs belong to snapshots */
    VEC(Slot) slots;
    SlotId *index;
    size_t index_size;
} Store;

/* `id` is the cell's number. */
SlotId store_find(const Store *store, uint32_t id, Str name);
/* Borrows the name. */
SlotId store_add(Store *store, Slot slot);

/* NULL if the slot is unset. */
const Value *store_get(const StoreNode *root, SlotId slot);
void store_set(Store *store, SlotId slot, const Value *value);
StoreNode *store_snapshot(Store *store);

/* Decides a slot whose values differ. One of them may be NULL. */
typedef const Value *StoreMerge(void *context, SlotId slot, const Value *a, const Value *b);
/* Takes and gives snapshots. */
StoreNode *store_merge(Store *store, StoreNode *a, StoreNode *b, StoreMerge *merge, void *context);
