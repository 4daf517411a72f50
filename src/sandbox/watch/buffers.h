/* The kernel's buffers for a sandbox's pipes and sockets, which no process shows as its own. */
#pragma once

#include <sys/types.h>

#include "base/str.h"

/* A pipe counts as full. The filter lets none grow. */
uint64_t pipe_capacity(void);

/* The pipes that processes have open. Zero is empty. */
typedef struct {
    ino_t *inodes;
    size_t count, capacity;
    uint64_t unlisted;
} Pipes;

/* `slots` is the size of the task's table of descriptors, which counts if it cannot be read. */
void pipes_add(Pipes *pipes, int proc, const char *task, uint64_t slots);
/* Their bytes. It empties `pipes`. */
uint64_t pipes_take_total(Pipes *pipes);

/* Cheap, and far too high. */
uint64_t sockets_most(int proc);
/* `census` is a door that lists Unix sockets. */
uint64_t sockets_total(int proc, int census);
