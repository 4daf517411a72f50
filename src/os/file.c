#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

static int read_all(Arena *arena, int fd, size_t limit, Str *contents)
{
    struct stat status;
    size_t capacity = 4096, length = 0;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
        if ((size_t)status.st_size > limit)
            return EFBIG;
        capacity = (size_t)status.st_size + 1;
    }
    char *bytes = arena_alloc(arena, capacity);
    for (;;) {
        if (length == capacity) {
            bytes = arena_grow(arena, bytes, capacity, capacity * 2);
            capacity *= 2;
        }
        ssize_t got = read(fd, bytes + length, capacity - length);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return errno;
        length += got > 0 ? (size_t)got : 0;
        if (length > limit)
            return EFBIG;
    }
    bytes[length] = '\0';
    *contents = (Str){bytes, length};
    return 0;
}

int file_read_fd(Arena *arena, int fd, size_t limit, Str *contents)
{
    jmp_buf exhausted, *outer = arena->exhausted;
    arena->exhausted = &exhausted; /* the caller has a descriptor to close */
    volatile int error = ENOMEM;
    if (!setjmp(exhausted))
        error = read_all(arena, fd, limit, contents);
    arena->exhausted = outer;
    return error;
}

static int read_path(Arena *arena, const char *path, bool regular, size_t limit, Str *contents)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (regular ? O_NONBLOCK : 0));
    if (fd < 0)
        return errno;
    struct stat status;
    bool refused = regular && (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode));
    int error = refused ? EINVAL : file_read_fd(arena, fd, limit, contents);
    close(fd);
    return error;
}

int file_read(Arena *arena, const char *path, size_t limit, Str *contents)
{
    return read_path(arena, path, false, limit, contents);
}

int file_read_regular(Arena *arena, const char *path, size_t limit, Str *contents)
{
    return read_path(arena, path, true, limit, contents);
}

int file_read_beneath(Arena *arena, const char *folder, Str relative, size_t limit, Str *contents)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), error = fd < 0 ? errno : 0;
    while (!error && relative.len) {
        char name[NAME_MAX + 1];
        Str part = str_cut(&relative, '/');
        snprintf(name, sizeof name, "%.*s", STR_ARG(part));
        int flags = O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK | O_NOFOLLOW, parent = fd;
        fd = openat(parent, name, flags | (relative.len ? O_DIRECTORY : 0));
        error = fd < 0 ? errno : part.len > NAME_MAX || str_is(part, "..") ? EINVAL : 0;
        close(parent);
    }
    struct stat status;
    if (!error && (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)))
        error = EINVAL;
    error = error ? error : file_read_fd(arena, fd, limit, contents);
    file_close(fd);
    return error;
}

int file_read_head(const char *path, char *buffer, size_t size, Str *head)
{
    return file_read_part(path, 0, buffer, size, head);
}

int file_read_part(const char *path, uint64_t offset, char *buffer, size_t size, Str *part)
{
    *part = (Str){buffer, 0};
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    int fd = -1; /* opening a device can have an effect */
    int error = S_ISREG(status.st_mode) ? file_open(path, OPEN_AT_ONCE, &fd) : EINVAL;
    if (!error && offset && lseek(fd, (off_t)offset, SEEK_SET) < 0)
        error = errno;
    if (!error)
        error = file_read_some(fd, buffer, size, &part->len);
    file_close(fd);
    return error;
}

int file_write_fd(int fd, Str bytes)
{
    while (bytes.len) {
        ssize_t written = write(fd, bytes.ptr, bytes.len);
        if (written < 0 && errno != EINTR)
            return errno;
        bytes = str_skip(bytes, written > 0 ? (size_t)written : 0);
    }
    return 0;
}

int file_replace(const char *path, Str bytes, unsigned mode)
{
    char temporary[PATH_MAX];
    if ((size_t)snprintf(temporary, sizeof temporary, "%s.XXXXXX", path) >= sizeof temporary)
        return ENAMETOOLONG;
    int fd = mkostemp(temporary, O_CLOEXEC);
    if (fd < 0)
        return errno;
    int error = file_write_fd(fd, bytes);
    if (!error && (fchmod(fd, (mode_t)mode) != 0 || fsync(fd) != 0))
        error = errno;
    if (close(fd) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

int file_make_parents(const char *path, unsigned mode)
{
    char folder[PATH_MAX];
    if ((size_t)snprintf(folder, sizeof folder, "%s", path) >= sizeof folder)
        return ENAMETOOLONG;
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (slash != folder && mkdir(folder, (mode_t)mode) != 0 && errno != EEXIST)
            return errno;
        *slash = '/';
    }
    return 0;
}

int file_create(const char *path, Str bytes, unsigned mode)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return errno;
    int error = file_write_fd(fd, bytes);
    if (close(fd) != 0 && !error)
        error = errno;
    if (error)
        unlink(path);
    return error;
}

int file_remove(const char *path)
{
    return unlink(path) == 0 ? 0 : errno;
}

int file_rename(const char *from, const char *to)
{
    return rename(from, to) == 0 ? 0 : errno;
}

int file_open(const char *path, OpenMode mode, int *fd)
{
    int flags = (mode == OPEN_LOG ? O_RDWR | O_APPEND | O_CREAT : O_RDONLY) | O_CLOEXEC | O_NOCTTY |
                (mode == OPEN_STREAM ? 0 : O_NONBLOCK);
    *fd = open(path, flags, 0600);
    if (*fd < 0 && errno == ENOENT && mode == OPEN_LOG) {
        int error = file_make_parents(path, 0700);
        if (error)
            return error;
        *fd = open(path, flags, 0600);
    }
    return *fd < 0 ? errno : 0;
}

void file_close(int fd)
{
    if (fd >= 0)
        close(fd);
}

int file_read_some(int fd, void *buffer, size_t size, size_t *got)
{
    ssize_t count;
    while ((count = read(fd, buffer, size)) < 0 && errno == EINTR)
        continue;
    *got = count > 0 ? (size_t)count : 0;
    return count < 0 ? errno : 0;
}

int file_read_at(int fd, uint64_t offset, void *buffer, size_t size)
{
    ssize_t got = pread(fd, buffer, size, (off_t)offset);
    return got == (ssize_t)size ? 0 : got < 0 ? errno : EIO;
}

int file_truncate(int fd, uint64_t size)
{
    return ftruncate(fd, (off_t)size) == 0 ? 0 : errno;
}

int file_set_mode(int fd, unsigned mode)
{
    return fchmod(fd, (mode_t)mode) == 0 ? 0 : errno;
}

int file_lock(int fd, bool exclusive, unsigned milliseconds)
{
    enum { FIRST_PAUSE_US = 50, LONGEST_PAUSE_US = 2000 };
    long pause = FIRST_PAUSE_US;
    for (long waited = 0; flock(fd, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0;
         waited += pause) {
        if (errno != EWOULDBLOCK && errno != EINTR)
            return errno;
        if (waited > milliseconds * 1000L)
            return ETIMEDOUT;
        nanosleep(&(struct timespec){0, pause * 1000}, NULL);
        pause += pause < LONGEST_PAUSE_US ? pause : 0;
    }
    return 0;
}

void file_unlock(int fd)
{
    flock(fd, LOCK_UN);
}

bool file_disk_is_full(int fd)
{
    struct statvfs disk;
    return fstatvfs(fd, &disk) == 0 && disk.f_blocks &&
           (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0;
}

bool file_is_terminal(int fd)
{
    return isatty(fd);
}

int file_spool(int fd)
{
    FILE *file = tmpfile();
    if (!file)
        return errno;
    char block[16384];
    int error = 0;
    for (ssize_t got; !error && (got = read(fd, block, sizeof block));)
        error = got < 0 ? errno : file_write_fd(fileno(file), (Str){block, (size_t)got});
    if (!error && (dup2(fileno(file), fd) < 0 || lseek(fd, 0, SEEK_SET) != 0))
        error = errno;
    fclose(file);
    return error;
}

int file_duplicate(int fd, int *copy)
{
    return (*copy = fcntl(fd, F_DUPFD_CLOEXEC, 0)) < 0 ? errno : 0;
}

int file_rewind(int fd)
{
    return lseek(fd, 0, SEEK_SET) == 0 ? 0 : errno;
}
