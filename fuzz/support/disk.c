/* What stands in for the C library's file functions once `seal` has renamed the calls to them. */
#include "disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "value/path.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

enum { MOST_NODES = 128, FIRST_DESCRIPTOR = 1000 };

typedef struct Node {
    Str path, contents;
    bool is_folder;
    const struct Node *parent;
    size_t offset; /* in a file's contents; for a folder, the next node to list */
    int opened;
} Node;

static Node nodes[MOST_NODES];
static size_t node_count;

static int fail_with(int error)
{
    errno = error;
    return -1;
}

static Node *node_named(Str path)
{
    path.len -= path.len > 1 && str_ends(path, STR("/"));
    for (size_t i = 0; i < node_count; i++)
        if (str_equal(nodes[i].path, path))
            return &nodes[i];
    return NULL;
}

static Str name_of(const Node *node)
{
    return str_skip(node->path, str_find_last_byte(node->path, '/') + 1);
}

static Node *node_open_as(int fd)
{
    size_t index = (size_t)fd - FIRST_DESCRIPTOR;
    return index < node_count ? &nodes[index] : NULL;
}

static Node *node_below(int fd, const char *name)
{
    for (size_t i = 0; i < node_count; i++)
        if (nodes[i].parent && nodes[i].parent == node_open_as(fd) &&
            str_is(name_of(&nodes[i]), name))
            return &nodes[i];
    return NULL;
}

/* With the folders above it. NULL if the disk is full, or a file is in the way. */
static Node *node_make(Str path, bool is_folder)
{
    Node *node = node_named(path);
    if (node)
        return node->is_folder == is_folder ? node : NULL;
    const Node *parent = path.len > 1 ? node_make(path_parent(path), true) : NULL;
    if ((!parent && path.len > 1) || node_count == MOST_NODES)
        return NULL;
    nodes[node_count] = (Node){path, .is_folder = is_folder, .parent = parent};
    return &nodes[node_count++];
}

void disk_put(const char *path, Str contents)
{
    Node *file = strlen(path) <= NAME_MAX ? node_make(str_of(path), false) : NULL;
    if (file)
        file->contents = contents;
}

static Str take_section(Str *rest)
{
    const Str divider = STR("\n--- ");
    Str section = str_slice(*rest, 0, str_find(*rest, divider));
    *rest = str_skip(*rest, section.len + divider.len);
    return section;
}

Str disk_lay_out(Arena *arena, Str input)
{
    Str start = take_section(&input);
    while (input.len) {
        Str file = take_section(&input), name = text_from_bytes(arena, str_cut(&file, '\n'));
        disk_put(str_copy(arena, path_resolve(arena, STR(DISK_WORKSPACE), name)).ptr, file);
    }
    return (Str){arena_copy(arena, start.ptr, start.len), start.len};
}

void disk_clear(void)
{
    for (; node_count; node_count--)
        if (nodes[node_count - 1].opened) {
            (void)fprintf(stderr, "%.*s was left open\n", STR_ARG(nodes[node_count - 1].path));
            abort();
        }
}

static int open_node(Node *node, int flags)
{
    if (!node || (flags & O_ACCMODE) != O_RDONLY)
        return fail_with(node ? EROFS : ENOENT);
    if (flags & O_DIRECTORY && !node->is_folder)
        return fail_with(ENOTDIR);
    node->offset = 0;
    node->opened++;
    return FIRST_DESCRIPTOR + (int)(node - nodes);
}

int sealed_open(const char *path, int flags, ...)
{
    return open_node(node_named(str_of(path)), flags);
}

int sealed_openat(int fd, const char *name, int flags, ...)
{
    return open_node(node_below(fd, name), flags);
}

int sealed_close(int fd)
{
    Node *node = node_open_as(fd);
    if (!node)
        return fail_with(EBADF);
    node->opened--;
    return 0;
}

ssize_t sealed_read(int fd, void *buffer, size_t size)
{
    Node *file = node_open_as(fd);
    if (!file || file->is_folder)
        return fail_with(file ? EISDIR : EBADF);
    Str piece = str_slice(str_skip(file->contents, file->offset), 0, size);
    if (piece.len)
        memcpy(buffer, piece.ptr, piece.len);
    file->offset += piece.len;
    return (ssize_t)piece.len;
}

off_t sealed_lseek(int fd, off_t offset, int whence)
{
    Node *file = node_open_as(fd);
    if (!file || offset < 0 || whence != SEEK_SET)
        return fail_with(file ? EINVAL : EBADF);
    file->offset = (size_t)offset;
    return offset;
}

Node *sealed_opendir(const char *path)
{
    return node_open_as(sealed_open(path, O_RDONLY | O_DIRECTORY));
}

const struct dirent *sealed_readdir(Node *folder)
{
    static struct dirent entry;
    while (folder->offset < node_count) {
        const Node *node = &nodes[folder->offset++];
        if (node->parent != folder)
            continue;
        entry.d_type = node->is_folder ? DT_DIR : DT_REG;
        (void)snprintf(entry.d_name, sizeof entry.d_name, "%.*s", STR_ARG(name_of(node)));
        return &entry;
    }
    return NULL;
}

int sealed_closedir(Node *folder)
{
    folder->opened--;
    return 0;
}

static int describe(const Node *node, struct stat *status)
{
    if (!node)
        return fail_with(ENOENT);
    *status = (struct stat){.st_mode = node->is_folder ? S_IFDIR | 0700 : S_IFREG | 0600,
                            .st_size = (off_t)node->contents.len};
    return 0;
}

int sealed_fstat(int fd, struct stat *status)
{
    return describe(node_open_as(fd), status);
}

int sealed_fstatat(int fd, const char *name, struct stat *status, int flags)
{
    (void)flags; /* there are no links */
    return describe(node_below(fd, name), status);
}

int sealed_stat(const char *path, struct stat *status)
{
    return describe(node_named(str_of(path)), status);
}

int sealed_lstat(const char *path, struct stat *status)
{
    return sealed_stat(path, status);
}

char *sealed_realpath(const char *path, char *resolved)
{
    errno = ENOENT;
    return node_named(str_of(path)) && snprintf(resolved, PATH_MAX, "%s", path) > 0 ? resolved
                                                                                    : NULL;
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
REFUSE(int, dup, -1)
REFUSE(int, dup2, -1)
REFUSE(int, fchmod, -1)
REFUSE(int, fclose, -1)
REFUSE(int, fcntl, -1)
REFUSE(int, fileno, -1)
REFUSE(int, flock, -1)
REFUSE(int, fstatvfs, -1)
REFUSE(int, fsync, -1)
REFUSE(int, ftruncate, -1)
REFUSE(int, geteuid, -1)
REFUSE(int, mkdir, -1)
REFUSE(int, mkostemp, -1)
REFUSE(int, nanosleep, -1)
REFUSE(int, poll, -1)
REFUSE(int, rename, -1)
REFUSE(int, unlink, -1)
REFUSE(ssize_t, pread, -1)
REFUSE(ssize_t, readlink, -1)
REFUSE(ssize_t, write, -1)
REFUSE(void *, fdopen, NULL)
REFUSE(void *, tmpfile, NULL)
