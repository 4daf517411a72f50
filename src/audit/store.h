/* The log's files: the current one, and rotated ones beside it named `PATH.000001` and upwards.
 * Each function returns 0 or an errno value, and none jumps. */
#pragma once

#include <limits.h>

#include "audit/audit.h"

/* The numbers of the first and last rotated files; both 0 if there are none. */
typedef struct {
    uint64_t oldest, newest;
} Rotations;

/* The file that `path` leads to through symbolic links, whether it exists or not. Rotated files
 * lie beside that one, so the other functions want its name. */
int store_real_path(const char *path, char real[static PATH_MAX]);
int store_find_rotations(const char *path, Rotations *rotations);
int store_rotated_path(const char *path, uint64_t number, char rotated[static PATH_MAX]);

/* The current file, locked. */
typedef struct {
    int fd;
    uint64_t size;
} LockedLog;

/* A writer creates the file and has it to itself; readers share it. */
int store_lock(const char *path, bool writing, LockedLog *log);
void store_unlock(const LockedLog *log);

enum { STORE_SPARE_BYTES = 256 };

/* Seals `record` and appends it. It is an open JSON object, with STORE_SPARE_BYTES of capacity to
 * spare so that nothing is allocated under the lock. */
int store_append(const AuditLog *log, Buf *record);
