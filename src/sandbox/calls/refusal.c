#include "sandbox/calls/refusal.h"

#include <errno.h>

#include "sandbox/files/tree.h"

#define KEPT_REASON                                                                                \
    "the sandbox keeps policies, hooks, git's settings and protected paths as they are"

int refuse_at(Deputy *deputy, const Spot *spot, const char *reason)
{
    attempts_add(deputy->attempts, "write", spot_path(deputy, spot), reason);
    return EROFS;
}

/* What cannot be named cannot be judged. */
static Keeping keeping_at(Deputy *deputy, Str inside, mode_t type)
{
    Str host = guard_host_path(&deputy->arena, deputy->guard, inside);
    return inside.len ? guard_keeping(&deputy->arena, deputy->guard, host, type, false)
                      : KEPT_ALWAYS;
}

int refusal_to_write(Deputy *deputy, const Spot *spot, mode_t type)
{
    return keeping_at(deputy, spot_path(deputy, spot), type) ? refuse_at(deputy, spot, KEPT_REASON)
                                                             : 0;
}

/* The kernel protects only the mounts of the caller's own namespace, and we are in another. */
int refusal_to_remove(Deputy *deputy, const Spot *spot)
{
    if (spot->file < 0)
        return 0;
    Str path = spot_path(deputy, spot);
    if (keeping_at(deputy, path, spot->status.st_mode) == KEPT_ALWAYS ||
        guard_is_anchored(deputy->guard, path))
        return refuse_at(deputy, spot, KEPT_REASON);
    return spot->is_mount ? EBUSY : 0;
}

typedef struct {
    Deputy *deputy;
    Arena scratch;
    Str from, to; /* the host's paths */
} FolderMove;

/* A repository that the code made may move, but nothing may come to be kept by moving. */
static int check_moved(void *context, int folder, const TreeEntry *entry)
{
    (void)folder;
    FolderMove *move = context;
    Arena *arena = &move->scratch;
    const Guard *guard = move->deputy->guard;
    arena_release(arena);
    Keeping before =
        guard_keeping(arena, guard, path_join(arena, move->from, entry->path), entry->mode, false);
    Keeping after =
        guard_keeping(arena, guard, path_join(arena, move->to, entry->path), entry->mode, false);
    return entry->unexplored || before == KEPT_ALWAYS || (after && after != before) ? EROFS : 0;
}

int refusal_to_move(Deputy *deputy, const Spot *from, const Spot *to)
{
    mode_t type = from->status.st_mode;
    int error = refusal_to_remove(deputy, from);
    if (error || (error = refusal_to_remove(deputy, to)) ||
        (error = refusal_to_write(deputy, to, type)) || !S_ISDIR(type))
        return error;
    FolderMove move = {deputy, arena_make(SIZE_MAX / 2, NULL),
                       guard_host_path(&deputy->arena, deputy->guard, spot_path(deputy, from)),
                       guard_host_path(&deputy->arena, deputy->guard, spot_path(deputy, to))};
    if (move.from.len && move.to.len)
        error = tree_visit(&move.scratch, from->file, check_moved, &move);
    arena_release(&move.scratch);
    return error == EROFS ? refuse_at(deputy, to, KEPT_REASON) : error;
}

bool is_new_git_settings(Deputy *deputy, const Spot *to)
{
    Str path = spot_path(deputy, to);
    return keeping_at(deputy, path, S_IFREG) == KEPT_GIT_SETTINGS &&
           !guard_is_anchored(deputy->guard, path) && !(to->file >= 0 && to->is_mount);
}
