#include "audit/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "audit/chain.h"
#include "base/json.h"
#include "base/limits.h"
#include "os/file.h"

enum { NUMBER_WIDTH = 6, LAST_NUMBER = 999999, FIRST_PAUSE_US = 50, LONGEST_PAUSE_US = 2000 };

int store_real_path(const char *path, char real[static PATH_MAX])
{
    if (snprintf(real, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    /* These stand for an open descriptor, and not for the name that it was opened by. */
    if (strcmp(path, "/dev/stdin") == 0 || str_starts(str_of(path), STR("/dev/fd/")))
        return 0;
    for (int hop = 0; hop < LIMIT_LINK_HOPS; hop++) {
        char target[PATH_MAX];
        ssize_t length = readlink(real, target, sizeof target);
        if (length <= 0)
            return 0;
        size_t folder = target[0] == '/' ? 0 : strlen(real) - path_name(str_of(real)).len;
        if (folder + (size_t)length >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(real + folder, target, (size_t)length);
        real[folder + (size_t)length] = '\0';
    }
    return ELOOP;
}

int store_rotated_path(const char *path, uint64_t number, char rotated[static PATH_MAX])
{
    int length = snprintf(rotated, PATH_MAX, "%s.%0*" PRIu64, path, NUMBER_WIDTH, number);
    return length >= PATH_MAX || number > LAST_NUMBER ? ENAMETOOLONG : 0;
}

int store_find_rotations(const char *path, Rotations *rotations)
{
    *rotations = (Rotations){0};
    Str base = path_name(str_of(path));
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(strlen(path) - base.len), path);
    DIR *listing = opendir(folder);
    if (!listing)
        return errno;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        Str suffix = str_of(entry->d_name);
        int64_t number;
        if (!str_take(&suffix, base) || !str_take(&suffix, STR(".")) ||
            suffix.len != NUMBER_WIDTH || !is_digit(suffix.ptr[0]) ||
            !str_to_int(suffix, &number) || number == 0)
            continue;
        if (!rotations->oldest || (uint64_t)number < rotations->oldest)
            rotations->oldest = (uint64_t)number;
        if ((uint64_t)number > rotations->newest)
            rotations->newest = (uint64_t)number;
    }
    closedir(listing);
    return 0;
}

/* flock() belongs to the open file, so it keeps threads apart too, and dies with its holder. It is
 * polled so that a holder that has been suspended cannot hang every other writer. */
static int wait_for_lock(int fd, int operation)
{
    long pause = FIRST_PAUSE_US;
    for (long waited = 0; flock(fd, operation | LOCK_NB) != 0; waited += pause) {
        if (errno != EWOULDBLOCK && errno != EINTR)
            return errno;
        if (waited > LIMIT_LOG_WAIT_MS * 1000L)
            return ETIMEDOUT;
        nanosleep(&(struct timespec){0, pause * 1000}, NULL);
        pause += pause < LONGEST_PAUSE_US ? pause : 0;
    }
    return 0;
}

static int open_current(const char *path, bool writing, int *fd)
{
    int flags =
        (writing ? O_RDWR | O_APPEND | O_CREAT : O_RDONLY) | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
    *fd = open(path, flags, 0600);
    if (*fd < 0 && errno == ENOENT && writing) {
        int error = file_make_parents(path, 0700);
        if (error)
            return error;
        *fd = open(path, flags, 0600);
    }
    return *fd < 0 ? errno : 0;
}

/* ESTALE means that the file was rotated away while we waited for it. */
static int lock_current(const char *path, bool writing, LockedLog *log)
{
    struct stat held, named;
    int error = wait_for_lock(log->fd, writing ? LOCK_EX : LOCK_SH);
    if (error)
        return error;
    if (fstat(log->fd, &held) != 0)
        return errno;
    if (!S_ISREG(held.st_mode))
        return S_ISDIR(held.st_mode) ? EISDIR : ESPIPE;
    if (stat(path, &named) != 0 || named.st_ino != held.st_ino || named.st_dev != held.st_dev)
        return ESTALE;
    if (writing && held.st_size == 0 && (held.st_mode & 0777) != 0600 && held.st_uid == geteuid() &&
        fchmod(log->fd, 0600) != 0)
        return errno;
    log->size = (uint64_t)held.st_size;
    return 0;
}

int store_lock(const char *path, bool writing, LockedLog *log)
{
    enum { ATTEMPTS = 1000 };
    int error = ESTALE;
    for (int attempt = 0; error == ESTALE && attempt < ATTEMPTS; attempt++) {
        if ((error = open_current(path, writing, &log->fd)))
            return error;
        if ((error = lock_current(path, writing, log)))
            store_unlock(log);
    }
    return error;
}

void store_unlock(const LockedLog *log)
{
    flock(log->fd, LOCK_UN); /* closing is not enough if another thread has forked meanwhile */
    close(log->fd);
}

/* The end of a file, as a writer needs to know it. */
typedef struct {
    Seal last;
    bool found; /* whether any record is whole; `last` is untouched if not */
    bool torn;  /* the last line has no ending */
} Tail;

/* Reads one seal's worth of bytes, unless torn records have to be stepped over. */
static int read_tail(int fd, uint64_t size, Tail *tail)
{
    char block[4096];
    bool at_line_end = true;
    for (uint64_t end = size; end > 0 && !tail->found;) {
        size_t wanted = at_line_end ? SEAL_MAX_BYTES : sizeof block;
        Str text = {block, end < wanted ? (size_t)end : wanted};
        ssize_t got = pread(fd, block, text.len, (off_t)(end - text.len));
        if (got != (ssize_t)text.len)
            return got < 0 ? errno : EIO;
        if (end == size)
            tail->torn = block[text.len - 1] != '\n';
        if (at_line_end)
            tail->found = chain_read_seal(str_trim(text), &tail->last);

        size_t newline = str_find_last_byte(text, '\n');
        at_line_end = newline != NOT_FOUND;
        end -= text.len - (at_line_end ? newline : 0);
    }
    return 0;
}

/* A new file goes on from the last record of the newest rotated one. */
static int read_rotated_tail(const char *path, uint64_t number, Seal *last)
{
    char rotated[PATH_MAX];
    int error = store_rotated_path(path, number, rotated);
    if (error)
        return error;
    int fd = open(rotated, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return errno;
    struct stat status;
    Tail tail = {*last};
    error = fstat(fd, &status) != 0 ? errno : read_tail(fd, (uint64_t)status.st_size, &tail);
    close(fd);
    *last = tail.last;
    return error;
}

static int rotate(const char *path)
{
    Rotations rotations;
    char rotated[PATH_MAX];
    int error = store_find_rotations(path, &rotations);
    if (!error)
        error = store_rotated_path(path, rotations.newest + 1, rotated);
    return error ? error : rename(path, rotated) != 0 ? errno : 0;
}

static void prune(const char *path, uint64_t from, uint64_t oldest_kept)
{
    char rotated[PATH_MAX];
    for (uint64_t number = from; number < oldest_kept; number++)
        if (store_rotated_path(path, number, rotated) == 0)
            unlink(rotated);
}

static int write_record(const LockedLog *file, const Tail *tail, Buf *record)
{
    chain_seal(record, &tail->last);
    int error = tail->torn ? file_write_fd(file->fd, STR("\n")) : 0;
    if (!error)
        error = file_write_fd(file->fd, buf_str(record));
    if (error && ftruncate(file->fd, (off_t)file->size) != 0)
        return errno;
    return error;
}

/* The first record of a file has its number and says which files are meant to remain, so that
 * verifying can tell those that `keep` let go from those that someone removed. */
static int write_first_record(const AuditLog *log, const LockedLog *file, Tail *tail, Buf *record)
{
    const char *path = log->path.ptr;
    Rotations rotations;
    int error = store_find_rotations(path, &rotations);
    if (!error && rotations.newest)
        error = read_rotated_tail(path, rotations.newest, &tail->last);
    if (error)
        return error;

    bool pruning = log->keep && rotations.newest > log->keep;
    uint64_t oldest_kept = pruning ? rotations.newest - log->keep + 1 : 1;
    if (rotations.newest) {
        json_int_field(record, "file", (int64_t)rotations.newest + 1);
        json_int_field(record, "oldest_file", (int64_t)oldest_kept);
    }
    error = write_record(file, tail, record);
    if (!error && pruning)
        prune(path, rotations.oldest, oldest_kept);
    return error;
}

static int append_real(const AuditLog *log, Buf *record)
{
    uint64_t most = log->rotate_bytes ? log->rotate_bytes : LIMIT_LOG_BYTES;
    for (;;) {
        LockedLog file;
        Tail tail = {chain_start()};
        int error = store_lock(log->path.ptr, true, &file);
        if (error)
            return error;
        error = read_tail(file.fd, file.size, &tail);
        /* A file that cannot be rotated grows instead: no record is lost for the sake of size. */
        bool rotated = !error && tail.found && file.size + record->len + SEAL_MAX_BYTES > most &&
                       rotate(log->path.ptr) == 0;
        if (!error && !rotated)
            error = tail.found ? write_record(&file, &tail, record)
                               : write_first_record(log, &file, &tail, record);
        store_unlock(&file);
        if (!rotated)
            return error;
    }
}

int store_append(const AuditLog *log, Buf *record)
{
    char real[PATH_MAX];
    int error = store_real_path(log->path.ptr, real);
    return error ? error
                 : append_real(&(AuditLog){str_of(real), log->rotate_bytes, log->keep}, record);
}

uint64_t audit_size(const AuditLog *log, size_t *files)
{
    char real[PATH_MAX], rotated[PATH_MAX];
    Rotations rotations;
    struct stat status;
    *files = 0;
    if (store_real_path(log->path.ptr, real) || store_find_rotations(real, &rotations) ||
        stat(real, &status) != 0)
        return 0;
    uint64_t bytes = (uint64_t)status.st_size;
    ++*files;
    for (uint64_t number = rotations.oldest; number && number <= rotations.newest; number++) {
        if (store_rotated_path(real, number, rotated) == 0 && stat(rotated, &status) == 0) {
            bytes += (uint64_t)status.st_size;
            ++*files;
        }
    }
    return bytes;
}

int audit_probe(const AuditLog *log)
{
    if (!log->path.len)
        return 0;
    char real[PATH_MAX];
    LockedLog file;
    int error = store_real_path(log->path.ptr, real);
    if (error || (error = store_lock(real, true, &file)))
        return error;
    struct statvfs disk;
    if (fstatvfs(file.fd, &disk) == 0 && disk.f_blocks &&
        (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0)
        error = ENOSPC;
    store_unlock(&file);
    return error;
}
