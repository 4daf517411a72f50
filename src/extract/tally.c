#include "extract/tally.h"

static TallyEntry *slot_for(const Tally *tally, Str key)
{
    size_t mask = tally->capacity - 1, at = str_hash(key) & mask;
    while (tally->slots[at].count && !str_equal(tally->slots[at].key, key))
        at = (at + 1) & mask;
    return &tally->slots[at];
}

static void grow(Arena *arena, Tally *tally)
{
    Tally larger = {.used = tally->used, .capacity = tally->capacity ? tally->capacity * 2 : 16};
    larger.slots = NEW_ARRAY(arena, TallyEntry, larger.capacity);
    for (size_t i = 0; i < tally->capacity; i++)
        if (tally->slots[i].count)
            *slot_for(&larger, tally->slots[i].key) = tally->slots[i];
    *tally = larger;
}

size_t tally_add(Arena *arena, Tally *tally, Str key)
{
    if (tally->used >= tally->capacity / 2)
        grow(arena, tally);
    TallyEntry *slot = slot_for(tally, key);
    if (slot->count == 0) {
        slot->key = str_copy(arena, key);
        slot->number = tally->used++;
    }
    return ++slot->count;
}

size_t tally_number(Arena *arena, Tally *tally, Str key)
{
    tally_add(arena, tally, key);
    return slot_for(tally, key)->number;
}

size_t tally_count(const Tally *tally, Str key)
{
    return tally->capacity ? slot_for(tally, key)->count : 0;
}
