#include "audit/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "os/file.h"

static bool is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
}

void walk_open(LogWalk *walk, const char *path)
{
    *walk = (LogWalk){lines_open(-1, 0), .current = {-1, UINT64_MAX}};
    snprintf(walk->name, sizeof walk->name, "%s", path);
    if (is_stream(path)) {
        memcpy(walk->path, walk->name, sizeof walk->path);
        walk->current.fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
        walk->error = walk->current.fd < 0 ? errno : 0;
        return;
    }
    if ((walk->error = store_real_path(path, walk->path)))
        return;
    LockedLog current;
    int error = store_lock(walk->path, false, &current);
    store_find_rotations(walk->path,
                         &walk->unread); /* what cannot be listed is missed by the chain */
    if (!error) {
        flock(current.fd, LOCK_UN);
        walk->current = current;
    }
    /* A writer may have stopped between rotating one file and starting the next. */
    walk->error = error == ENOENT && walk->unread.newest ? 0 : error;
}

static void close_file(LogWalk *walk)
{
    lines_release(&walk->lines);
    if (walk->lines.fd >= 0)
        close(walk->lines.fd);
    walk->lines = lines_open(-1, LIMIT_RECORD_BYTES);
}

/* A file that is missing is passed over, as the chain will show it. */
static int open_rotated(LogWalk *walk, uint64_t number)
{
    int error = store_rotated_path(walk->path, number, walk->name);
    if (error)
        return error;
    walk->lines.fd = open(walk->name, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (walk->lines.fd < 0 && errno != ENOENT)
        return errno;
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
    if (walk->current.fd >= 0)
        close(walk->current.fd);
}

/* A pipe can be read only once, so what it holds is put into a temporary file. */
static int spool(int *fd)
{
    FILE *file = tmpfile();
    if (!file)
        return errno;
    char block[16 * KIB];
    int error = 0;
    for (ssize_t got; !error && (got = read(*fd, block, sizeof block));)
        error = got < 0 ? errno : file_write_fd(fileno(file), (Str){block, (size_t)got});
    if (!error && (dup2(fileno(file), *fd) < 0 || lseek(*fd, 0, SEEK_SET) != 0))
        error = errno;
    fclose(file);
    return error;
}

void walk_preview(LogWalk *walk, LogWalk *ahead)
{
    bool is_open = walk->current.fd >= 0;
    if (is_open && walk->current.size == UINT64_MAX)
        walk->error = spool(&walk->current.fd);
    *ahead = *walk;
    if (is_open && (ahead->current.fd = fcntl(walk->current.fd, F_DUPFD_CLOEXEC, 0)) < 0)
        walk->error = ahead->error = errno;
}

void walk_end_preview(LogWalk *walk, LogWalk *ahead)
{
    walk_close(ahead);
    if (!walk->error && walk->current.fd >= 0 && lseek(walk->current.fd, 0, SEEK_SET) != 0)
        walk->error = errno;
}
