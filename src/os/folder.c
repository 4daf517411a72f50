#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static EntryType type_of(unsigned mode)
{
    return S_ISREG(mode)                     ? ENTRY_IS_FILE
           : S_ISDIR(mode)                   ? ENTRY_IS_FOLDER
           : S_ISLNK(mode)                   ? ENTRY_IS_LINK
           : S_ISFIFO(mode) || S_ISCHR(mode) ? ENTRY_IS_STREAM
                                             : ENTRY_IS_OTHER;
}

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

static int describe(int result, const struct stat *found, EntryStatus *status)
{
    *status = (EntryStatus){0};
    if (result != 0)
        return errno;
    *status = (EntryStatus){
        .type = type_of(found->st_mode),
        .mode = found->st_mode & 0777,
        .owner = found->st_uid,
        .size = (uint64_t)found->st_size,
        .device = (uint64_t)found->st_dev,
        .inode = found->st_ino,
        .modified = nanoseconds(found->st_mtim),
        .changed = nanoseconds(found->st_ctim),
    };
    return 0;
}

int entry_status(const char *path, EntryStatus *status)
{
    struct stat found;
    return describe(stat(path, &found), &found, status);
}

int entry_own_status(const char *path, EntryStatus *status)
{
    struct stat found;
    return describe(lstat(path, &found), &found, status);
}

int entry_open_status(int fd, EntryStatus *status)
{
    struct stat found;
    return describe(fstat(fd, &found), &found, status);
}

void entry_own_statuses(const char *folder, const char *const *names, size_t count,
                        EntryStatus *statuses)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat found;
    for (size_t i = 0; i < count; i++)
        describe(fd < 0 ? -1 : fstatat(fd, names[i], &found, AT_SYMLINK_NOFOLLOW), &found,
                 &statuses[i]);
    if (fd >= 0)
        close(fd);
}

bool entry_exists(const char *path)
{
    EntryStatus status;
    return entry_own_status(path, &status) == 0;
}

Str entry_real_path(Arena *arena, Str path)
{
    char real[PATH_MAX];
    return realpath(str_copy(arena, path).ptr, real) ? str_copy(arena, str_of(real)) : (Str){0};
}

Str entry_link_target(Arena *arena, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? str_copy(arena, (Str){target, (size_t)length}) : (Str){0};
}

int entry_follow_links(char *path, int hops)
{
    for (int hop = 0; hop < hops; hop++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            return 0;
        size_t folder = target[0] == '/' ? 0 : str_find_last_byte(str_of(path), '/') + 1;
        if (folder + (size_t)length >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(path + folder, target, (size_t)length);
        path[folder + (size_t)length] = '\0';
    }
    return ELOOP;
}

Str folder_current(Arena *arena)
{
    char here[PATH_MAX];
    return getcwd(here, sizeof here) ? str_copy(arena, str_of(here)) : (Str){0};
}

int folder_visit(const char *path, FolderVisitor *visit, void *context)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    const struct dirent *entry;
    for (errno = 0; (entry = readdir(folder)); errno = 0) {
        Str name = str_of(entry->d_name);
        if (!str_among(name, ". ..") && !visit(context, name, type_of(DTTOIF(entry->d_type))))
            break;
    }
    int error = entry ? 0 : errno;
    closedir(folder);
    return error;
}

typedef struct {
    Arena *arena;
    size_t limit;
    FolderEntries *entries;
    int error;
} FolderListing;

static bool add_entry(void *context, Str name, EntryType type)
{
    FolderListing *listing = context;
    Arena *arena = listing->arena;
    jmp_buf exhausted, *outer = arena->exhausted;
    arena->exhausted = &exhausted; /* the folder is open */
    if (setjmp(exhausted))
        listing->error = ENOMEM;
    else if (listing->entries->count == listing->limit)
        listing->error = E2BIG;
    else
        PUSH(arena, listing->entries, (FolderEntry){str_copy(arena, name), type});
    arena->exhausted = outer;
    return !listing->error;
}

int folder_list(Arena *arena, const char *path, size_t limit, FolderEntries *entries)
{
    *entries = (FolderEntries){0};
    FolderListing listing = {arena, limit, entries};
    int error = folder_visit(path, add_entry, &listing);
    return error ? error : listing.error;
}
