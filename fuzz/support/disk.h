/* The only files that fuzzed code can see. They are in memory and read-only. */
#pragma once

#include "base/str.h"

#define DISK_HOME "/home/user"
#define DISK_WORKSPACE "/workspace"

/* Adds a file and its folders, or replaces it. Borrows both arguments; `path` is canonical. */
void disk_put(const char *path, Str contents);
/* Each line `--- PATH` starts a file of the workspace. Returns what comes before the first. */
Str disk_lay_out(Arena *arena, Str input);
/* Aborts if anything was left open. */
void disk_clear(void);
