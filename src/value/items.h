/* Operations on lists and dictionaries, for every language and for the models' filters. Each makes
 * a new value, at a cost linear in the items, which the caller charges to its budget. */
#pragma once

#include "value/edit.h"
#include "value/value.h"

/* Where a list's item surely is; a negative index counts from the end. NOT_FOUND if it is out of
 * range, or if a plural item or the rest makes it unsure. */
size_t list_position(const Items *list, int64_t index);
/* What may be at an index, or at any if `index` is NULL. NULL if surely nothing is. */
const Value *list_at(Arena *arena, const Items *list, const int64_t *index);
/* With an item replaced, or removed if `item` is NULL. An unsure position loses the order. */
const Value *list_with(Arena *arena, const Items *list, const int64_t *index, const Value *item);
/* `slice` is NULL if its bounds are unknown. */
const Value *list_slice(Arena *arena, const Items *list, const Slice *slice);
/* A rest that known items follow becomes one plural item, so that they stay in order, as an argv
 * needs. Once `a` holds `most` items, those of `b` join the rest. */
const Value *list_concat(Arena *arena, const Items *a, const Items *b, size_t most);
/* A list of texts, each with the taint and origin of `like`. `rest` may be NULL. */
const Value *list_of_texts(Arena *arena, const Value *like, StrVec texts, const Value *rest);

/* One container for alternatives that are all lists, or all dictionaries. */
const Items *items_merged(Arena *arena, const Value *containers);

/* Whether a key is one definite thing, so that storing under it replaces what was there. */
bool key_is_definite(const Value *key);
/* With an entry stored, or removed if `item` is NULL. Past `most` entries, items join the rest. */
const Value *dict_with(Arena *arena, const Items *dict, const Value *key, const Value *item,
                       size_t most);
