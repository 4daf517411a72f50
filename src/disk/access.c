#include "disk/access.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>

#include "base/limits.h"
#include "os/file.h"
#include "os/folder.h"

/* The real path is `*start` and then what is left in `*path`. */
static bool translate(const Disk *disk, Str *start, Str *path)
{
    *start = disk->real_workspace;
    if (text_has(*path, '\0') || (start->len && !path_within(*path, disk->place->workspace)))
        return false;
    *path = str_skip(*path, start->len ? disk->place->workspace.len : 0);
    return true;
}

const char *access_locate(Disk *disk, Arena *arena, Str path)
{
    Str start;
    return translate(disk, &start, &path) ? str_concat(arena, start, path).ptr : NULL;
}

const char *access_require(Disk *disk, Str path)
{
    const char *real = access_locate(disk, &disk->arena, path);
    if (!real)
        disk_give_up(disk, LOOK_UNKNOWN);
    return real;
}

static DiskKind kind_of(EntryType type)
{
    return type == ENTRY_IS_FILE     ? DISK_FILE
           : type == ENTRY_IS_FOLDER ? DISK_FOLDER
           : type == ENTRY_IS_LINK   ? DISK_LINK
                                     : DISK_SPECIAL;
}

DiskStatus access_status(Disk *disk, Str path)
{
    char real[PATH_MAX];
    Str start;
    if (!translate(disk, &start, &path) || start.len + path.len >= sizeof real)
        return (DiskStatus){DISK_UNKNOWN};
    snprintf(real, sizeof real, "%.*s%.*s", STR_ARG(start), STR_ARG(path));
    EntryStatus status;
    int error = entry_own_status(real, &status);
    if (error)
        return (DiskStatus){error == ENOENT || error == ENOTDIR ? DISK_MISSING : DISK_UNKNOWN};
    return (DiskStatus){kind_of(status.type), status.size, status.modified};
}

/* Sandboxed code may be changing the workspace as we read, and a link that it swapped in must not
 * get one of the host's files quoted in a finding. */
static int read_whole(Disk *disk, Arena *arena, Str path, size_t limit, Str *contents)
{
    Str start;
    if (!translate(disk, &start, &path))
        return EACCES;
    return start.len ? file_read_beneath(arena, str_copy(arena, start).ptr, str_skip(path, 1),
                                         limit, contents)
                     : file_read_regular(arena, str_copy(arena, path).ptr, limit, contents);
}

/* A shell refuses a file with a NUL in its first line, and so tells programs from scripts. */
static bool is_text(const char *path)
{
    char bytes[80];
    Str head;
    return file_read_head(path, bytes, sizeof bytes, &head) == 0 &&
           !text_has(str_cut(&head, '\n'), '\0');
}

bool access_text(Disk *disk, Arena *arena, Str path, Str *contents)
{
    const char *real = access_locate(disk, arena, path);
    if (!real || !is_text(real))
        return false;
    /* It is there and would run, so failing to read it must not hide it. */
    bool whole = read_whole(disk, arena, path, LIMIT_SCRIPT_BYTES, contents) == 0;
    *contents = whole ? text_from_bytes(arena, *contents) : text_of_mark(HOLE_LOST);
    return true;
}

bool access_link(Disk *disk, Arena *arena, Str path, Str *target)
{
    const char *real = access_locate(disk, arena, path);
    return real && (*target = entry_link_target(arena, real)).len;
}

/* Whether the call succeeded; false if there was nothing there. */
static bool settle(Disk *disk, int error)
{
    if (error && error != ENOENT && error != ENOTDIR && error != EINVAL)
        disk_give_up(disk, error == EFBIG || error == E2BIG || error == ENOMEM ? LOOK_SPENT
                                                                               : LOOK_UNKNOWN);
    return !error;
}

bool access_file(Disk *disk, Str path, Str *contents)
{
    disk_spend(disk, 4);
    if (!settle(disk, read_whole(disk, &disk->arena, path, LIMIT_DISK_FILE_BYTES, contents)))
        return false;
    disk_spend(disk, contents->len / LIMIT_DISK_BYTES_IN_A_STEP);
    return true;
}

DiskEntries access_folder(Disk *disk, Str path)
{
    Arena *arena = &disk->arena;
    FolderEntries listed;
    disk_spend(disk, 8);
    int error = folder_list(arena, access_require(disk, path), disk->effort, &listed);
    /* What we may not list, the code can hardly remove. */
    settle(disk, error == EACCES ? 0 : error);
    disk_spend(disk, listed.count);
    DiskEntries entries = {NEW_ARRAY(arena, DiskEntry, listed.count), listed.count, listed.count};
    for (size_t i = 0; i < listed.count; i++) {
        FolderEntry entry = listed.items[i];
        entries.items[i] = (DiskEntry){entry.name, kind_of(entry.type)};
        if (entry.type == ENTRY_IS_OTHER)
            entries.items[i].kind = access_status(disk, path_join(arena, path, entry.name)).kind;
    }
    return entries;
}
