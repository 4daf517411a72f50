/* Walks a workspace without following links or crossing mounts, and finds what a run changed. */
#pragma once

#include <sys/stat.h>

#include "sandbox/sandbox.h"

typedef struct {
    Str path; /* relative, NUL-terminated */
    mode_t mode;
    off_t size;
    struct timespec changed;
    bool unexplored; /* a folder that is unreadable or too deep */
    bool kept;       /* it was seen again after the run */
} TreeEntry;

typedef struct {
    uint64_t bytes, largest_file;
    size_t unexplored;
} TreeSize;

typedef struct {
    VEC(TreeEntry) entries; /* by path */
    TreeSize size;
} Snapshot;

typedef struct {
    ChangeKind kind;
    TreeEntry entry;
} Difference;

typedef struct {
    VEC(Difference) list; /* by path */
    uint64_t omitted;
    TreeSize size;
} Differences;

/* What every file and folder is charged, beside its blocks. */
enum { TREE_ENTRY_BYTES = 1024 };

TreeSize tree_measure(int root);
/* NULL if the snapshot has no such path. */
const TreeEntry *tree_find(const Snapshot *snapshot, Str path);

/* `entry` lasts only for the call. Returns 0 to go on, or an errno value. It may jump on `arena`.
 */
typedef int TreeVisitor(void *context, int folder, const TreeEntry *entry);
/* All of these return 0 or an errno value, and never jump. E2BIG is too many entries. */
int tree_visit(Arena *arena, int root, TreeVisitor *visit, void *context);
int tree_snapshot(Arena *arena, int root, Snapshot *snapshot);
/* Also takes the set-id bits off the files that differ. */
int tree_compare(Arena *arena, int root, Snapshot *before, Differences *differences);
