#include "audit/store.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "audit/chain.h"
#include "base/json.h"
#include "base/limits.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/process.h"

enum { NUMBER_WIDTH = 6, LAST_NUMBER = 999999 };

int store_real_path(const char *path, char real[static PATH_MAX])
{
    if (snprintf(real, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    /* These stand for an open descriptor, and not for the name that it was opened by. */
    if (strcmp(path, "/dev/stdin") == 0 || str_starts(str_of(path), STR("/dev/fd/")))
        return 0;
    return entry_follow_links(real, LIMIT_LINK_HOPS);
}

int store_rotated_path(const char *path, uint64_t number, char rotated[static PATH_MAX])
{
    int length = snprintf(rotated, PATH_MAX, "%s.%0*" PRIu64, path, NUMBER_WIDTH, number);
    return length >= PATH_MAX || number > LAST_NUMBER ? ENAMETOOLONG : 0;
}

typedef struct {
    Str base;
    Rotations *found;
} RotationSearch;

static bool note_rotation(void *context, Str suffix, EntryType type)
{
    (void)type;
    const RotationSearch *search = context;
    Rotations *found = search->found;
    int64_t number;
    if (!str_take(&suffix, search->base) || !str_take(&suffix, STR(".")) ||
        suffix.len != NUMBER_WIDTH || !is_digit(suffix.ptr[0]) || !str_to_int(suffix, &number) ||
        number == 0)
        return true;
    if (!found->oldest || (uint64_t)number < found->oldest)
        found->oldest = (uint64_t)number;
    if ((uint64_t)number > found->newest)
        found->newest = (uint64_t)number;
    return true;
}

int store_find_rotations(const char *path, Rotations *rotations)
{
    *rotations = (Rotations){0};
    RotationSearch search = {path_name(str_of(path)), rotations};
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(strlen(path) - search.base.len), path);
    return folder_visit(folder, note_rotation, &search);
}

/* ESTALE means that the file was rotated away while we waited for it. */
static int lock_current(const char *path, bool writing, LockedLog *log)
{
    EntryStatus held, named;
    int error = file_lock(log->fd, writing, LIMIT_LOG_WAIT_MS);
    if (error || (error = entry_open_status(log->fd, &held)))
        return error;
    if (held.type != ENTRY_IS_FILE)
        return held.type == ENTRY_IS_FOLDER ? EISDIR : ESPIPE;
    if (entry_status(path, &named) != 0 || named.inode != held.inode || named.device != held.device)
        return ESTALE;
    log->size = held.size;
    bool is_exposed =
        writing && held.size == 0 && held.mode != 0600 && held.owner == process_user();
    return is_exposed ? file_set_mode(log->fd, 0600) : 0;
}

int store_lock(const char *path, bool writing, LockedLog *log)
{
    enum { ATTEMPTS = 1000 };
    int error = ESTALE;
    for (int attempt = 0; error == ESTALE && attempt < ATTEMPTS; attempt++) {
        if ((error = file_open(path, writing ? OPEN_LOG : OPEN_AT_ONCE, &log->fd)))
            return error;
        if ((error = lock_current(path, writing, log)))
            store_unlock(log);
    }
    return error;
}

void store_unlock(const LockedLog *log)
{
    file_unlock(log->fd); /* closing is not enough if another thread has forked meanwhile */
    file_close(log->fd);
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
        int error = file_read_at(fd, end - text.len, block, text.len);
        if (error)
            return error;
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
    int fd;
    if (error || (error = file_open(rotated, OPEN_AT_ONCE, &fd)))
        return error;
    EntryStatus status;
    Tail tail = {*last};
    if (!(error = entry_open_status(fd, &status)))
        error = read_tail(fd, status.size, &tail);
    file_close(fd);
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
    return error ? error : file_rename(path, rotated);
}

static void prune(const char *path, uint64_t from, uint64_t oldest_kept)
{
    char rotated[PATH_MAX];
    for (uint64_t number = from; number < oldest_kept; number++)
        if (store_rotated_path(path, number, rotated) == 0)
            file_remove(rotated);
}

static int write_record(const LockedLog *file, const Tail *tail, Buf *record)
{
    chain_seal(record, &tail->last);
    int error = tail->torn ? file_write_fd(file->fd, STR("\n")) : 0;
    if (!error)
        error = file_write_fd(file->fd, buf_str(record));
    if (error)
        file_truncate(file->fd, file->size); /* if this fails too, the next writer mends the tear */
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
    EntryStatus status;
    *files = 0;
    if (store_real_path(log->path.ptr, real) || store_find_rotations(real, &rotations) ||
        entry_status(real, &status) != 0)
        return 0;
    uint64_t bytes = status.size;
    ++*files;
    for (uint64_t number = rotations.oldest; number && number <= rotations.newest; number++) {
        if (store_rotated_path(real, number, rotated) == 0 && entry_status(rotated, &status) == 0) {
            bytes += status.size;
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
    if (file_disk_is_full(file.fd))
        error = ENOSPC;
    store_unlock(&file);
    return error;
}
