/* Counts how often each string has been seen. */
#pragma once

#include "base/str.h"

typedef struct {
    Str key;
    size_t count, number;
} TallyEntry;

/* Zero is empty. Slots that are not in use have a count of 0. */
typedef struct {
    TallyEntry *slots;
    size_t used, capacity;
} Tally;

/* Copies a new key. Returns the count, this time included. */
size_t tally_add(Arena *arena, Tally *tally, Str key);
/* The same, but returns how many other keys came before this one first did. */
size_t tally_number(Arena *arena, Tally *tally, Str key);
size_t tally_count(const Tally *tally, Str key);
