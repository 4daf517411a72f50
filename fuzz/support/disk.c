/* What stands in for the C library's file functions once `seal` has renamed the calls to them. */
#include "disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

enum { MOST_FILES = 8, FIRST_DESCRIPTOR = 1000 };

typedef struct {
    const char *path;
    Str contents;
    size_t offset;
} File;

static File files[MOST_FILES];
static size_t file_count;

static int fail_with(int error)
{
    errno = error;
    return -1;
}

static File *file_named(const char *path)
{
    for (size_t i = 0; i < file_count; i++)
        if (strcmp(files[i].path, path) == 0)
            return &files[i];
    return NULL;
}

static File *file_open_as(int fd)
{
    size_t index = (size_t)fd - FIRST_DESCRIPTOR;
    return index < file_count ? &files[index] : NULL;
}

void disk_put(const char *path, Str contents)
{
    File *file = file_named(path);
    if (!file && file_count == MOST_FILES)
        abort();
    *(file ? file : &files[file_count++]) = (File){path, contents};
}

void disk_clear(void)
{
    file_count = 0;
}

int sealed_open(const char *path, int flags, ...)
{
    File *file = file_named(path);
    if (!file || (flags & O_ACCMODE) != O_RDONLY)
        return fail_with(file ? EROFS : ENOENT);
    file->offset = 0;
    return FIRST_DESCRIPTOR + (int)(file - files);
}

int sealed_close(int fd)
{
    return file_open_as(fd) ? 0 : fail_with(EBADF);
}

ssize_t sealed_read(int fd, void *buffer, size_t size)
{
    File *file = file_open_as(fd);
    if (!file)
        return fail_with(EBADF);
    Str piece = str_slice(str_skip(file->contents, file->offset), 0, size);
    if (piece.len)
        memcpy(buffer, piece.ptr, piece.len);
    file->offset += piece.len;
    return (ssize_t)piece.len;
}

static int describe(const File *file, struct stat *status)
{
    if (!file)
        return fail_with(ENOENT);
    *status = (struct stat){.st_mode = S_IFREG | 0600, .st_size = (off_t)file->contents.len};
    return 0;
}

int sealed_fstat(int fd, struct stat *status)
{
    return describe(file_open_as(fd), status);
}

int sealed_stat(const char *path, struct stat *status)
{
    return describe(file_named(path), status);
}

int sealed_lstat(const char *path, struct stat *status)
{
    return sealed_stat(path, status);
}

char *sealed_realpath(const char *path, char *resolved)
{
    errno = ENOENT;
    return file_named(path) && snprintf(resolved, PATH_MAX, "%s", path) > 0 ? resolved : NULL;
}

char *sealed_getcwd(char *buffer, size_t size)
{
    return snprintf(buffer, size, DISK_WORKSPACE) > 0 ? buffer : NULL;
}

const char *sealed_getenv(const char *name)
{
    return strcmp(name, "HOME") == 0 ? DISK_HOME : NULL;
}

/* Exceptions expire, and a finding must replay on any day. */
time_t sealed_time(time_t *now)
{
    const time_t fixed = 1800000000;
    return now ? *now = fixed : fixed;
}

/* Functions that are linked along with what we fuzz, and that can only fail. */
#define REFUSE(Type, name, failure)                                                                \
    Type sealed_##name(void)                                                                       \
    {                                                                                              \
        errno = EROFS;                                                                             \
        return failure;                                                                            \
    }

REFUSE(int, access, -1)
REFUSE(int, closedir, -1)
REFUSE(int, dup, -1)
REFUSE(int, dup2, -1)
REFUSE(int, fchmod, -1)
REFUSE(int, fclose, -1)
REFUSE(int, fcntl, -1)
REFUSE(int, fileno, -1)
REFUSE(int, flock, -1)
REFUSE(int, fstatat, -1)
REFUSE(int, fstatvfs, -1)
REFUSE(int, fsync, -1)
REFUSE(int, ftruncate, -1)
REFUSE(int, geteuid, -1)
REFUSE(int, mkdir, -1)
REFUSE(int, mkostemp, -1)
REFUSE(int, nanosleep, -1)
REFUSE(int, openat, -1)
REFUSE(int, poll, -1)
REFUSE(int, rename, -1)
REFUSE(int, unlink, -1)
REFUSE(off_t, lseek, -1)
REFUSE(ssize_t, pread, -1)
REFUSE(ssize_t, readlink, -1)
REFUSE(ssize_t, write, -1)
REFUSE(void *, fdopen, NULL)
REFUSE(void *, opendir, NULL)
REFUSE(void *, readdir, NULL)
REFUSE(void *, tmpfile, NULL)
