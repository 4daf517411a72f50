/* Names on the disk: what they are, where they lead, and what folders hold. Each function that can
 * fail returns 0 or an errno value. Those that take an arena may jump, and hold nothing then. */
#pragma once

#include "base/str.h"

typedef enum {
    ENTRY_IS_OTHER,
    ENTRY_IS_FILE,
    ENTRY_IS_FOLDER,
    ENTRY_IS_LINK,
    ENTRY_IS_STREAM
} EntryType;

typedef struct {
    EntryType type; /* a stream is a pipe or a character device */
    unsigned mode;  /* its permissions */
    unsigned owner;
    uint64_t size, device, inode;
    int64_t modified, changed; /* nanoseconds since 1970 */
} EntryStatus;

/* Of what the path leads to; of the name itself, which may be a link; of an open file. */
int entry_status(const char *path, EntryStatus *status);
int entry_own_status(const char *path, EntryStatus *status);
int entry_open_status(int fd, EntryStatus *status);
/* entry_own_status() for many names in one folder, which is looked up once. A name that fails gets
 * zeros. */
void entry_own_statuses(const char *folder, const char *const *names, size_t count,
                        EntryStatus *statuses);
/* A dangling link or an unreadable file counts. */
bool entry_exists(const char *path);
/* With every link followed; empty, with errno set, if there is no such file. */
Str entry_real_path(Arena *arena, Str path);
/* Follows its last name, in place, even to a file that is not there yet. It has PATH_MAX bytes. */
int entry_follow_links(char *path, int hops);
/* Empty if it is no link. */
Str entry_link_target(Arena *arena, const char *path);

/* Empty, with errno set, if it has been removed. */
Str folder_current(Arena *arena);

/* `type` is ENTRY_IS_OTHER where the listing does not say. Returns false to stop, and may not jump.
 */
typedef bool FolderVisitor(void *context, Str name, EntryType type);
/* In no particular order, and without `.` and `..`. */
int folder_visit(const char *path, FolderVisitor *visit, void *context);

typedef struct {
    Str name; /* NUL-terminated */
    EntryType type;
} FolderEntry;

typedef VEC(FolderEntry) FolderEntries;

/* The same, gathered. More than `limit` entries is E2BIG; running out of memory is ENOMEM. */
int folder_list(Arena *arena, const char *path, size_t limit, FolderEntries *entries);
