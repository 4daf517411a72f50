/* The analysis's bounded view of the real disk. */
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "engine/check.h"
#include "os/file.h"

/* Where the code's `path` really is; NULL if the code could not see it. */
static const char *real_path(const Session *session, Arena *arena, Str path)
{
    const SessionOptions *options = &session->options;
    if (text_has(path, '\0'))
        return NULL;
    if (options->disk_workspace.len == 0)
        return str_copy(arena, path).ptr;
    if (!path_within(path, options->place.workspace))
        return NULL;
    return str_concat(arena, options->disk_workspace, str_skip(path, options->place.workspace.len))
        .ptr;
}

/* A shell refuses a file with a NUL in its first line, and so tells programs from scripts. */
static bool is_script(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return false;
    char bytes[80];
    ssize_t got = read(fd, bytes, sizeof bytes);
    close(fd);
    Str head = {bytes, got > 0 ? (size_t)got : 0};
    return !text_has(str_cut(&head, '\n'), '\0');
}

static bool read_script(void *session, Arena *arena, Str path, Str *contents)
{
    static const char lost = HOLE_LOST;
    const char *real = real_path(session, arena, path);
    if (!real || !is_script(real))
        return false;
    /* It is there and would run, so failing to read it must not hide it. */
    bool whole = file_read_regular(arena, real, LIMIT_SCRIPT_BYTES, contents) == 0;
    *contents = whole ? text_from_bytes(arena, *contents) : (Str){&lost, 1};
    return true;
}

static bool read_link(void *session, Arena *arena, Str path, Str *target)
{
    char buffer[PATH_MAX];
    const char *real = real_path(session, arena, path);
    ssize_t length = real ? readlink(real, buffer, sizeof buffer) : -1;
    if (length > 0)
        *target = str_copy(arena, (Str){buffer, (size_t)length});
    return length > 0;
}

Disk disk_for(Session *session)
{
    return session->options.read_disk ? (Disk){read_script, read_link, session} : (Disk){0};
}
