#include "sandbox/files/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/limits.h"
#include "sandbox/system.h"

typedef struct {
    Arena *arena;
    TreeVisitor *visit;
    void *context;
    Snapshot *snapshot;
    Differences *differences;
    TreeSize size;
    dev_t device;
    size_t depth;
    struct {
        DIR *folder;
        size_t path_length;
    } open[LIMIT_WORKSPACE_DEPTH];
    char path[PATH_MAX];
} TreeWalk;

static bool descend(TreeWalk *walk, int parent, const char *name, size_t path_length)
{
    if (walk->depth == LIMIT_WORKSPACE_DEPTH || path_length + NAME_MAX + 2 > sizeof walk->path)
        return false;
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    /* A folder that can be listed but not searched would look empty. */
    DIR *folder = fd >= 0 && faccessat(fd, ".", X_OK, 0) == 0 ? fdopendir(fd) : NULL;
    if (!folder) {
        fd_close(&fd);
        return false;
    }
    walk->open[walk->depth].folder = folder;
    walk->open[walk->depth++].path_length = path_length;
    return true;
}

static int step(TreeWalk *walk, int folder, const char *name, size_t length)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return 0;
    if (length)
        walk->path[length++] = '/';
    length = (size_t)(stpcpy(walk->path + length, name) - walk->path);
    TreeEntry entry = {{walk->path, length}, status.st_mode, status.st_size, status.st_ctim};
    if (S_ISDIR(status.st_mode) && status.st_dev == walk->device)
        entry.unexplored = !descend(walk, folder, name, length);

    nlink_t names = S_ISREG(status.st_mode) && status.st_nlink ? status.st_nlink : 1;
    walk->size.bytes += (uint64_t)status.st_blocks * S_BLKSIZE / names + TREE_ENTRY_BYTES;
    walk->size.unexplored += entry.unexplored;
    if ((uint64_t)status.st_size > walk->size.largest_file)
        walk->size.largest_file = (uint64_t)status.st_size;
    return walk->visit ? walk->visit(walk->context, folder, &entry) : 0;
}

static int walk_tree(TreeWalk *walk, int root)
{
    struct stat status;
    if (fstat(root, &status) != 0 || !descend(walk, root, ".", 0)) {
        walk->size.unexplored++;
        return errno;
    }
    walk->device = status.st_dev;
    int error = 0;
    while (walk->depth && !error) {
        DIR *folder = walk->open[walk->depth - 1].folder;
        const struct dirent *found = readdir(folder);
        if (!found)
            closedir(walk->open[--walk->depth].folder);
        else if (!str_among(str_of(found->d_name), ". .."))
            error =
                step(walk, dirfd(folder), found->d_name, walk->open[walk->depth - 1].path_length);
    }
    return error;
}

/* Runs `work`, and closes the walk's folders even if memory runs out. */
static int guarded(TreeWalk *walk, int root, int (*work)(TreeWalk *, int root))
{
    jmp_buf exhausted, *outer = walk->arena->exhausted;
    walk->arena->exhausted = &exhausted;
    volatile int error = ENOMEM;
    if (!setjmp(exhausted))
        error = work(walk, root);
    walk->arena->exhausted = outer;
    while (walk->depth)
        closedir(walk->open[--walk->depth].folder);
    return error;
}

TreeSize tree_measure(int root)
{
    TreeWalk walk = {0};
    walk_tree(&walk, root);
    return walk.size;
}

static int by_path(const void *a, const void *b)
{
    return str_compare(((const TreeEntry *)a)->path, ((const TreeEntry *)b)->path);
}

const TreeEntry *tree_find(const Snapshot *snapshot, Str path)
{
    return snapshot->entries.count ? bsearch(&(TreeEntry){path}, snapshot->entries.items,
                                             snapshot->entries.count, sizeof(TreeEntry), by_path)
                                   : NULL;
}

int tree_visit(Arena *arena, int root, TreeVisitor *visit, void *context)
{
    TreeWalk walk = {arena, visit, context};
    return guarded(&walk, root, walk_tree);
}

static int remember(void *context, int folder, const TreeEntry *entry)
{
    (void)folder;
    TreeWalk *walk = context;
    if (walk->snapshot->entries.count == LIMIT_WORKSPACE_ENTRIES)
        return E2BIG;
    TreeEntry kept = *entry;
    kept.path = str_copy(walk->arena, entry->path);
    PUSH(walk->arena, &walk->snapshot->entries, kept);
    return 0;
}

int tree_snapshot(Arena *arena, int root, Snapshot *snapshot)
{
    TreeWalk walk = {arena, remember, &walk, snapshot};
    int error = guarded(&walk, root, walk_tree);
    if (snapshot->entries.count)
        qsort(snapshot->entries.items, snapshot->entries.count, sizeof(TreeEntry), by_path);
    snapshot->size = walk.size;
    return error;
}

/* Code can set a file's modification time, but not the time of its last change. */
static bool differs(const TreeEntry *old, const TreeEntry *new)
{
    if (old->mode != new->mode)
        return true;
    return !S_ISDIR(new->mode) &&
           (old->size != new->size || old->changed.tv_sec != new->changed.tv_sec ||
            old->changed.tv_nsec != new->changed.tv_nsec);
}

static void add_difference(TreeWalk *walk, ChangeKind kind, TreeEntry entry)
{
    if (walk->differences->list.count == LIMIT_CHANGES) {
        walk->differences->omitted++;
        return;
    }
    entry.path = str_copy(walk->arena, entry.path);
    PUSH(walk->arena, &walk->differences->list, (Difference){kind, entry});
}

static int compare(void *context, int folder, const TreeEntry *entry)
{
    TreeWalk *walk = context;
    const char *name = path_name(entry->path).ptr;
    TreeEntry *old = (TreeEntry *)tree_find(walk->snapshot, entry->path);
    if (old)
        old->kept = true;
    if (old && !differs(old, entry))
        return 0;
    /* One that is not ours to change was not made by the code. */
    if (S_ISREG(entry->mode) && entry->mode & (S_ISUID | S_ISGID) &&
        fchmodat(folder, name, entry->mode & ACCESSPERMS, AT_SYMLINK_NOFOLLOW) != 0 &&
        errno != ENOENT && errno != EPERM && errno != EROFS)
        return errno;
    add_difference(walk, old ? CHANGE_CHANGED : CHANGE_CREATED, *entry);
    return 0;
}

static int by_entry_path(const void *a, const void *b)
{
    return by_path(&((const Difference *)a)->entry, &((const Difference *)b)->entry);
}

static int compare_tree(TreeWalk *walk, int root)
{
    int error = walk_tree(walk, root);
    for (size_t i = 0; !error && i < walk->snapshot->entries.count; i++)
        if (!walk->snapshot->entries.items[i].kept)
            add_difference(walk, CHANGE_DELETED, walk->snapshot->entries.items[i]);
    return error;
}

int tree_compare(Arena *arena, int root, Snapshot *before, Differences *differences)
{
    TreeWalk walk = {arena, compare, &walk, before, differences};
    int error = guarded(&walk, root, compare_tree);
    if (differences->list.count)
        qsort(differences->list.items, differences->list.count, sizeof(Difference), by_entry_path);
    differences->size = walk.size;
    return error;
}
