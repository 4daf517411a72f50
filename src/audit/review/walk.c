#include "audit/review/walk.h"

#include <errno.h>
#include <stdio.h>

#include "base/limits.h"
#include "os/file.h"
#include "os/folder.h"

static bool is_stream(const char *path)
{
    EntryStatus status;
    return entry_status(path, &status) == 0 && status.type == ENTRY_IS_STREAM;
}

void walk_open(LogWalk *walk, const char *path)
{
    *walk = (LogWalk){lines_open(-1, 0), .current = {-1, UINT64_MAX}};
    snprintf(walk->name, sizeof walk->name, "%s", path);
    if (is_stream(path)) {
        memcpy(walk->path, walk->name, sizeof walk->path);
        walk->error = file_open(path, OPEN_STREAM, &walk->current.fd);
        return;
    }
    if ((walk->error = store_real_path(path, walk->path)))
        return;
    LockedLog current;
    int error = store_lock(walk->path, false, &current);
    store_find_rotations(walk->path,
                         &walk->unread); /* what cannot be listed is missed by the chain */
    if (!error) {
        file_unlock(current.fd);
        walk->current = current;
    }
    /* A writer may have stopped between rotating one file and starting the next. */
    walk->error = error == ENOENT && walk->unread.newest ? 0 : error;
}

static void close_file(LogWalk *walk)
{
    lines_release(&walk->lines);
    file_close(walk->lines.fd);
    walk->lines = lines_open(-1, LIMIT_RECORD_BYTES);
}

/* A file that is missing is passed over, as the chain will show it. */
static int open_rotated(LogWalk *walk, uint64_t number)
{
    int error = store_rotated_path(walk->path, number, walk->name);
    if (error)
        return error;
    error = file_open(walk->name, OPEN_AT_ONCE, &walk->lines.fd);
    if (error && error != ENOENT)
        return error;
    bool gap_begins = walk->lines.fd < 0 && !walk->in_gap;
    walk->in_gap = walk->lines.fd < 0;
    Rotations now;
    bool pruned = gap_begins && store_find_rotations(walk->path, &now) == 0 && now.oldest > number;
    return pruned ? ESTALE : 0;
}

static bool open_next(LogWalk *walk)
{
    close_file(walk);
    Rotations *unread = &walk->unread;
    while (walk->lines.fd < 0 && unread->newest && unread->oldest <= unread->newest)
        if ((walk->error = open_rotated(walk, unread->oldest++)))
            return false;
    if (walk->lines.fd < 0) {
        memcpy(walk->name, walk->path, sizeof walk->name);
        walk->lines.fd = walk->current.fd;
        walk->lines.allowance = walk->current.size;
        walk->current.fd = -1;
    }
    return walk->lines.fd >= 0;
}

bool walk_next(LogWalk *walk)
{
    while (!walk->error) {
        if (walk->lines.fd >= 0 && lines_next(&walk->lines))
            return true;
        walk->error = walk->lines.error;
        if (walk->error || !open_next(walk))
            break;
    }
    return false;
}

void walk_close(LogWalk *walk)
{
    close_file(walk);
    file_close(walk->current.fd);
}

void walk_preview(LogWalk *walk, LogWalk *ahead)
{
    bool is_open = walk->current.fd >= 0;
    if (is_open && walk->current.size == UINT64_MAX)
        walk->error = file_spool(walk->current.fd);
    *ahead = *walk;
    int error = is_open ? file_duplicate(walk->current.fd, &ahead->current.fd) : 0;
    if (error)
        walk->error = ahead->error = error;
}

void walk_end_preview(LogWalk *walk, LogWalk *ahead)
{
    walk_close(ahead);
    if (!walk->error && walk->current.fd >= 0)
        walk->error = file_rewind(walk->current.fd);
}
