/* Shared anonymous memory. Its pages stay for as long as any part of it is mapped anywhere, whether
 * or not a process shows them as resident, so each such mapping counts at its full size. */
#pragma once

#include <pthread.h>

#include "base/str.h"

typedef struct {
    uint64_t inode, bytes;
    uint64_t seen; /* when, in milliseconds */
} SharedMapping;

enum { MAPPINGS_EXPECTED = 256, MAPPINGS_KNOWN = 1024 };

typedef struct {
    pthread_mutex_t lock; /* for these two */
    bool in_use;
    SharedMapping expected[MAPPINGS_EXPECTED]; /* asked for, and not yet found */

    /* The meter's own. */
    SharedMapping known[MAPPINGS_KNOWN];
    size_t known_count;
    uint64_t now, unlisted;
} Mappings;

/* Without a listener nothing is expected, so every sample must look. This one may jump. */
Mappings *mappings_new(Arena *arena, bool always_look);
/* For any thread: the code is about to map so many bytes. */
void mappings_expect(Mappings *mappings, uint64_t bytes);

/* A sample: if it begins, add every process, and then ask for the total. */
bool mappings_begin(Mappings *mappings);
void mappings_add(Mappings *mappings, int proc, const char *task);
uint64_t mappings_total(Mappings *mappings);
