#include "sandbox/calls/deputy.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "os/folder.h"
#include "sandbox/system.h"

enum { MOST_LINKS = 40, PROC_ROOT_INODE = 1, HANDLE = O_PATH | O_CLOEXEC };

typedef struct {
    const Deputy *deputy;
    const Syscall *call;
    Spot *spot;
    char *rest; /* the end of `text`, so that a link's target can be put before it */
    int links;
    char text[4 * PATH_MAX];
} SpotWalk;

DescriptorPath descriptor_path(int fd)
{
    DescriptorPath path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", fd);
    return path;
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static int take_file(Spot *spot, int fd)
{
    struct statx status;
    fd_close(&spot->file);
    spot->file = fd;
    if (fd < 0 || statx(fd, "", AT_EMPTY_PATH, STATX_TYPE | STATX_MODE | STATX_INO, &status) != 0)
        return errno;
    spot->status = (struct stat){.st_dev = makedev(status.stx_dev_major, status.stx_dev_minor),
                                 .st_rdev = makedev(status.stx_rdev_major, status.stx_rdev_minor),
                                 .st_ino = status.stx_ino,
                                 .st_mode = status.stx_mode};
    spot->is_mount = status.stx_attributes & STATX_ATTR_MOUNT_ROOT;
    return 0;
}

static int start_at(SpotWalk *walk, int from)
{
    char name[32] = "cwd";
    if (*walk->rest == '/')
        return take_file(walk->spot, fcntl(walk->deputy->root, F_DUPFD_CLOEXEC, 0));
    if (from != AT_FDCWD)
        snprintf(name, sizeof name, "fd/%d", from);
    int error = take_file(walk->spot, process_file((pid_t)walk->call->pid, name, HANDLE));
    return error == ENOENT ? EBADF : error;
}

/* The sandbox's /proc cannot say who we are, and its links to open files are not text. */
static ssize_t read_link(SpotWalk *walk, const char *name, char target[static PATH_MAX])
{
    Spot *spot = walk->spot;
    if (spot->status.st_dev != walk->deputy->proc)
        return readlinkat(spot->file, "", target, PATH_MAX);
    if (str_among(str_of(name), "self thread-self"))
        return snprintf(target, PATH_MAX, "%ld", caller_status(walk->call, "NSpid", 10));
    struct stat folder;
    if (fstat(spot->folder, &folder) == 0 && folder.st_ino == PROC_ROOT_INODE)
        return readlinkat(spot->file, "", target, PATH_MAX);
    errno = take_file(spot, openat(spot->folder, name, HANDLE));
    return errno ? -1 : 0;
}

static int follow_link(SpotWalk *walk, const char *name)
{
    char target[PATH_MAX];
    Spot *spot = walk->spot;
    ssize_t length = read_link(walk, name, target);
    if (length <= 0)
        return length ? errno : 0;
    if (++walk->links > MOST_LINKS || length > walk->rest - walk->text)
        return ELOOP;
    walk->rest = memcpy(walk->rest - length, target, (size_t)length);
    int from = *walk->rest == '/' ? walk->deputy->root : spot->folder;
    return take_file(spot, fcntl(from, F_DUPFD_CLOEXEC, 0));
}

/* Goes from the folder that `spot->file` is to the next name in it. */
static int step_down(SpotWalk *walk, bool follow)
{
    Spot *spot = walk->spot;
    size_t length = strcspn(walk->rest, "/");
    if (length > NAME_MAX)
        return ENAMETOOLONG;
    char name[NAME_MAX + 1] = "";
    memcpy(name, walk->rest, length);
    walk->rest += length;
    bool is_last = !walk->rest[strspn(walk->rest, "/")];
    snprintf(spot->name, sizeof spot->name, "%s%s", name, *walk->rest ? "/" : "");
    if (strcmp(name, "..") == 0 && is_same(&spot->status, &walk->deputy->root_status))
        name[1] = '\0';

    fd_close(&spot->folder);
    spot->folder = spot->file;
    spot->file = -1;
    int error = take_file(spot, openat(spot->folder, name, HANDLE | O_NOFOLLOW));
    if (error)
        return error == ENOENT && is_last ? 0 : error;
    return S_ISLNK(spot->status.st_mode) && (follow || !is_last) ? follow_link(walk, name) : 0;
}

int spot_find(const Deputy *deputy, const Syscall *call, int from, const char *path, bool follow,
              Spot *spot)
{
    SpotWalk walk;
    walk.deputy = deputy, walk.call = call, walk.spot = spot, walk.links = 0;
    size_t size = strlen(path) + 1;
    walk.rest = memcpy(walk.text + sizeof walk.text - size, path, size);
    spot_close(spot);
    int error = start_at(&walk, from);
    while (!error && *(walk.rest += strspn(walk.rest, "/")))
        error = step_down(&walk, follow);
    if (!error && spot->folder < 0) { /* the path had no name in it */
        strcpy(spot->name, ".");
        error = (spot->folder = fcntl(spot->file, F_DUPFD_CLOEXEC, 0)) < 0 ? errno : 0;
    }
    return error ? error : caller_is_waiting(deputy->listener, call) ? 0 : ESRCH;
}

void spot_close(Spot *spot)
{
    fd_close(&spot->folder);
    fd_close(&spot->file);
}

Str spot_path(Deputy *deputy, const Spot *spot)
{
    int fd = spot->file >= 0 ? spot->file : spot->folder;
    Str path = entry_link_target(&deputy->arena, descriptor_path(fd).text);
    return spot->file >= 0 || !path.len
               ? path
               : path_join(&deputy->arena, path, path_name(str_of(spot->name)));
}

bool spot_is_free(const Deputy *deputy, const Spot *spot)
{
    for (size_t i = 0; i < deputy->scratch.count; i++)
        if (deputy->scratch.items[i] == spot->status.st_dev)
            return true;
    for (size_t i = 0; i < deputy->granted.count; i++)
        if (is_same(&deputy->granted.items[i], &spot->status))
            return true;
    return false;
}

bool spot_is_read_only(const Spot *spot)
{
    struct statvfs mount;
    return fstatvfs(spot->file, &mount) != 0 || mount.f_flag & ST_RDONLY;
}
