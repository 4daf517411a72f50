#include "sandbox/guard/seal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/folder.h"
#include "sandbox/start/errand.h"
#include "sandbox/system.h"

/* From <linux/mount.h>, which clashes with the C library's header. */
enum { CLONE_TREE = 1, WITH_MOUNTS_BELOW = 0x8000, FROM_DESCRIPTOR = 4 };

typedef struct {
    Arena *arena, *scratch;
    Guard *guard;
    StrVec writable; /* mounted on themselves first, and so left as they are */
} Sealing;

static bool is_kept(const Sealing *sealing, Str host, mode_t type)
{
    bool kept = guard_keeping(sealing->scratch, sealing->guard, host, type, true) != KEPT_NOT;
    if (sealing->scratch->used > MIB)
        arena_release(sealing->scratch);
    return kept;
}

static Str host_path(Buf *buffer, const GuardedFolder *folder, const TreeEntry *entry)
{
    buffer->len = 0;
    buf_add(buffer, folder->host);
    buf_byte(buffer, '/');
    buf_add(buffer, entry->path);
    return buf_str(buffer);
}

static void find_links(const Sealing *sealing, const GuardedFolder *folder, const Snapshot *listing)
{
    Arena *arena = sealing->arena;
    Buf buffer = {arena};
    for (size_t i = 0; i < listing->entries.count; i++) {
        const TreeEntry *entry = &listing->entries.items[i];
        if (!S_ISLNK(entry->mode) || !is_kept(sealing, host_path(&buffer, folder, entry), S_IFLNK))
            continue;
        Str link = str_copy(arena, buf_str(&buffer)), target = entry_real_path(arena, link);
        if (!target.len)
            target = path_resolve(arena, path_parent(link), entry_link_target(arena, link.ptr));
        PUSH(arena, &sealing->guard->links, (KeptLink){link, target});
    }
}

/* A mount covers all below it, so one is needed only where a path differs from its folder. */
static void find_mounts(Sealing *sealing, const GuardedFolder *folder, const Snapshot *listing)
{
    Arena *arena = sealing->arena;
    Buf buffer = {arena};
    bool *kept = NEW_ARRAY(arena, bool, listing->entries.count + 1);
    bool all_kept = is_kept(sealing, folder->host, S_IFDIR), any_folder = all_kept;
    if (all_kept)
        PUSH(arena, &sealing->guard->sealed, folder->inside);
    for (size_t i = 0; i < listing->entries.count; i++) {
        const TreeEntry *entry = &listing->entries.items[i];
        const TreeEntry *parent = any_folder ? tree_find(listing, path_parent(entry->path)) : NULL;
        bool inherited = parent ? kept[parent - listing->entries.items] : all_kept;
        /* An earlier run may have hidden a repository's settings from the listing. */
        kept[i] = is_kept(sealing, host_path(&buffer, folder, entry), entry->mode) ||
                  (entry->unexplored && str_is(path_name(entry->path), ".git"));
        any_folder |= kept[i] && S_ISDIR(entry->mode);
        if (kept[i] != inherited)
            PUSH(arena, kept[i] ? &sealing->guard->sealed : &sealing->writable,
                 str_format(arena, "%s/%s", folder->inside.ptr, entry->path.ptr));
    }
}

static int survey(Sealing *sealing, const Snapshot *workspace)
{
    const Guard *guard = sealing->guard;
    Snapshot *listings = NEW_ARRAY(sealing->arena, Snapshot, guard->folders.count);
    listings[0] = *workspace;
    for (size_t i = 1; i < guard->folders.count; i++) {
        int folder = open(guard->folders.items[i].host.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        int error = folder < 0 ? errno : tree_snapshot(sealing->arena, folder, &listings[i]);
        fd_close(&folder);
        if (error)
            return error;
    }
    for (size_t i = 0; i < guard->folders.count; i++)
        find_links(sealing, &guard->folders.items[i], &listings[i]);
    for (size_t i = 0; i < guard->folders.count; i++)
        find_mounts(sealing, &guard->folders.items[i], &listings[i]);
    return 0;
}

static int survey_guarded(Sealing *sealing, const Snapshot *workspace)
{
    jmp_buf exhausted, *outer = sealing->arena->exhausted;
    sealing->arena->exhausted = sealing->scratch->exhausted = &exhausted;
    volatile int error = ENOMEM;
    if (!setjmp(exhausted))
        error = survey(sealing, workspace);
    sealing->arena->exhausted = outer;
    arena_release(sealing->scratch);
    return error;
}

/* A folder that is a mount cannot be renamed. */
static void add_anchors(Sealing *sealing)
{
    const Guard *guard = sealing->guard;
    for (size_t i = 0; i < guard->sealed.count; i++) {
        Str above = path_parent(guard->sealed.items[i]);
        for (; guard_host_path(sealing->arena, guard, path_parent(above)).len;
             above = path_parent(above))
            PUSH(sealing->arena, &sealing->writable, str_copy(sealing->arena, above));
    }
}

/* Unlike mount(), these calls can cover a symbolic link. */
static bool mount_on_itself(const char *path)
{
    int tree = (int)syscall(SYS_open_tree, AT_FDCWD, path,
                            CLONE_TREE | WITH_MOUNTS_BELOW | O_CLOEXEC | AT_SYMLINK_NOFOLLOW);
    bool done =
        tree >= 0 && syscall(SYS_move_mount, tree, "", AT_FDCWD, path, FROM_DESCRIPTOR) == 0;
    fd_close(&tree);
    return done;
}

/* What the host has removed meanwhile needs no mount. */
static bool mount_all(const void *context, Doors *doors)
{
    (void)doors;
    const Sealing *sealing = context;
    const StrVec *writable = &sealing->writable, *sealed = &sealing->guard->sealed;
    for (size_t i = 0; i < writable->count; i++)
        if ((!i || !str_equal(writable->items[i], writable->items[i - 1])) &&
            !mount_on_itself(writable->items[i].ptr) && errno != ENOENT)
            return false;
    for (size_t i = 0; i < sealed->count; i++) {
        const char *path = sealed->items[i].ptr;
        struct stat status;
        bool done = mount_on_itself(path) && lstat(path, &status) == 0 &&
                    (S_ISLNK(status.st_mode) || remount(path, MS_BIND | MS_RDONLY, NULL));
        if (!done && errno != ENOENT)
            return false;
    }
    return true;
}

int seal_kept(Arena *arena, pid_t driver, Guard *guard, const Snapshot *workspace, bool anchor)
{
    Arena scratch = arena_make(SIZE_MAX / 2, NULL);
    Sealing sealing = {arena, &scratch, guard};
    int error = survey_guarded(&sealing, workspace);
    if (error || !guard->sealed.count)
        return error;
    if (guard->sealed.count + sealing.writable.count > LIMIT_SEALED_PATHS)
        return E2BIG;
    if (anchor)
        add_anchors(&sealing);
    strs_sort(guard->sealed);
    strs_sort(sealing.writable);
    return errand_run(driver, NULL, mount_all, &sealing, NULL);
}
