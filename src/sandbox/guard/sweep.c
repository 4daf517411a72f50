#include "sandbox/guard/sweep.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>

#include "sandbox/files/tree.h"
#include "sandbox/guard/git.h"
#include "sandbox/system.h"

enum { MOST_NAMES = 1000 };

typedef struct {
    Arena arena;
    const Guard *guard;
    const GuardedFolder *folder;
    Attempts *attempts;
} KeptSweep;

/* The new name is one that no pattern is likely to match, and that git does not run. */
static int set_aside(Arena *arena, int folder, Str name)
{
    for (int number = 1; number <= MOST_NAMES; number++) {
        Str aside = str_format(arena, "stile-refused-%d.sample", number);
        struct stat status;
        if (fstatat(folder, aside.ptr, &status, AT_SYMLINK_NOFOLLOW) != 0)
            return renameat(folder, name.ptr, folder, aside.ptr) == 0 ? 0 : errno;
    }
    return EEXIST;
}

static int sweep_entry(void *context, int folder, const TreeEntry *entry)
{
    KeptSweep *sweep = context;
    Arena *arena = &sweep->arena;
    arena_release(arena);
    Str inside = path_join(arena, sweep->folder->inside, entry->path),
        name = path_name(entry->path), text;
    Str host = guard_host_path(arena, sweep->guard, inside);
    Keeping keeping = guard_keeping(arena, sweep->guard, host, entry->mode, false);
    if (!keeping || path_within_one_of(inside, sweep->guard->sealed) ||
        (sweep->guard->log.len && str_starts(host, sweep->guard->log))) /* which may be ours */
        return 0;
    if (keeping == KEPT_GIT_SETTINGS && S_ISREG(entry->mode) &&
        workspace_read(arena, folder, name, LIMIT_POLICY_BYTES, &text) == 0 &&
        git_settings_are_plain(arena, sweep->guard->policy, text))
        return 0;
    attempts_add(sweep->attempts, "write", inside,
                 "it could act outside, and was renamed stile-refused-N.sample");
    return set_aside(arena, folder, name);
}

int sweep_kept(const Guard *guard, Attempts *attempts)
{
    int error = 0;
    for (size_t i = 0; !error && i < guard->folders.count; i++) {
        KeptSweep sweep = {arena_make(SIZE_MAX / 2, NULL), guard, &guard->folders.items[i],
                           attempts};
        int root = open(sweep.folder->host.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        error = root < 0 ? errno : tree_visit(&sweep.arena, root, sweep_entry, &sweep);
        fd_close(&root);
        arena_release(&sweep.arena);
    }
    return error;
}
