#include "sandbox/calls/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "os/file.h"
#include "sandbox/calls/refusal.h"
#include "sandbox/guard/git.h"
#include "sandbox/system.h"
#include "sandbox/watch/proc.h"
#include "seccomp/file_calls.h"

enum { TTY_MAJOR = 5, PTS_MAJOR = 136, STAT_TERMINAL = 4 };

/* A call, with its paths found. */
typedef struct {
    Deputy *deputy;
    const Syscall *call;
    const Spot *spot, *old;
    int flags;
    uint64_t value; /* a mode, a length, or the address of a link's text */
} FileRequest;

static const FileCall *shape_of(const Syscall *call)
{
    for (size_t i = 0; i < COUNT_OF(file_calls); i++)
        if (file_calls[i].number == call->data.nr)
            return &file_calls[i];
    return NULL;
}

bool is_file_call(const Syscall *call)
{
    return shape_of(call) != NULL;
}

static SyscallAnswer result_of(int status)
{
    return answer_with(status == 0 ? 0 : errno);
}

static bool ends_in_slash(const Spot *spot)
{
    return strchr(spot->name, '/') != NULL;
}

/* The thread shares its mask with no other. */
static mode_t mode_of(const FileRequest *request)
{
    umask((mode_t)caller_status(request->call, "Umask", 8));
    return (mode_t)request->value;
}

/* /dev/tty is the opener's own terminal, which must not be ours. */
static int find_terminal(const FileRequest *request, Spot *terminal)
{
    char path[32], buffer[KIB];
    snprintf(path, sizeof path, "/proc/%u/stat", request->call->pid);
    Str fields = read_into(AT_FDCWD, path, buffer, sizeof buffer);
    fields = str_skip(fields, str_find_last_byte(fields, ')') + 2);
    int64_t device;
    if (!str_to_int(proc_word(fields, STAT_TERMINAL), &device) || major(device) != PTS_MAJOR)
        return ENXIO;
    snprintf(path, sizeof path, "/dev/pts/%u", minor(device));
    int error = spot_find(request->deputy, request->call, AT_FDCWD, path, false, terminal);
    return error || terminal->file < 0 ? ENXIO : 0;
}

static int refusal_to_open(const FileRequest *request)
{
    const Spot *spot = request->spot;
    Deputy *deputy = request->deputy;
    mode_t type = spot->status.st_mode;
    int flags = request->flags;
    bool has_slash = ends_in_slash(spot);
    if (flags & O_CREAT && (has_slash || flags & O_EXCL))
        return has_slash ? EISDIR : EEXIST;
    if (S_ISLNK(type))
        return ELOOP;
    if (S_ISDIR(type) ? flags & O_CREAT : has_slash)
        return S_ISDIR(type) ? EISDIR : ENOTDIR;
    if (spot->status.st_dev == deputy->proc) /* where we could see more than the code */
        return EROFS;
    if (S_ISFIFO(type) && spot_is_read_only(spot) && !spot_is_free(deputy, spot))
        return refuse_at(deputy, spot, "a pipe of the host's needs a grant of its own");
    bool writes = (flags & O_ACCMODE) != O_RDONLY || flags & O_TRUNC;
    return writes && S_ISREG(type) ? refusal_to_write(deputy, spot, type) : 0;
}

static SyscallAnswer open_file(const FileRequest *request)
{
    const Spot *spot = request->spot;
    int flags = request->flags, own = O_CLOEXEC | O_NOCTTY | O_NONBLOCK, fd;
    bool exists = spot->file >= 0;
    int error = exists            ? refusal_to_open(request)
                : flags & O_CREAT ? refusal_to_write(request->deputy, spot, S_IFREG)
                                  : ENOENT;
    if (!error && exists && S_ISCHR(spot->status.st_mode) &&
        spot->status.st_rdev == makedev(TTY_MAJOR, 0)) {
        spot = &request->deputy->spots[1];
        error = find_terminal(request, &request->deputy->spots[1]);
    }
    if (error)
        return answer_with(error);
    if (exists)
        fd = open(descriptor_path(spot->file).text, (flags & ~(O_CREAT | O_NOFOLLOW)) | own,
                  (flags & O_TMPFILE) == O_TMPFILE ? mode_of(request) : 0);
    else
        fd = openat(spot->folder, spot->name, flags | O_EXCL | own, mode_of(request));

    bool may_block = !(flags & O_NONBLOCK);
    if (fd >= 0 && may_block)
        fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) & ~O_NONBLOCK);
    if (fd >= 0)
        return (SyscallAnswer){ANSWER_FILE, fd, flags & O_CLOEXEC};
    /* A pipe has no reader yet, a lease is being broken, or the host has just made the file. */
    bool blocks = errno == EWOULDBLOCK || (errno == ENXIO && S_ISFIFO(spot->status.st_mode));
    bool again = exists ? may_block && blocks : errno == EEXIST && !(flags & O_EXCL);
    return again ? (SyscallAnswer){ANSWER_LATER} : answer_with(errno);
}

static SyscallAnswer truncate_file(const FileRequest *request)
{
    const Spot *spot = request->spot;
    int error = spot->file < 0                  ? ENOENT
                : S_ISDIR(spot->status.st_mode) ? EISDIR
                : ends_in_slash(spot)           ? ENOTDIR
                                                : refusal_to_write(request->deputy, spot, S_IFREG);
    return error ? answer_with(error)
                 : result_of(truncate(descriptor_path(spot->file).text, (off_t)request->value));
}

static SyscallAnswer remove_file(const FileRequest *request)
{
    const Spot *spot = request->spot;
    if (spot->file < 0 || S_ISDIR(spot->status.st_mode))
        return answer_with(spot->file < 0 ? ENOENT : EISDIR);
    int error = request->flags ? EINVAL : refusal_to_remove(request->deputy, spot);
    return error ? answer_with(error) : result_of(unlinkat(spot->folder, spot->name, 0));
}

static int refusal_to_create(const FileRequest *request, mode_t type)
{
    return request->spot->file >= 0 ? EEXIST
                                    : refusal_to_write(request->deputy, request->spot, type);
}

static SyscallAnswer make_folder(const FileRequest *request)
{
    int error = refusal_to_create(request, S_IFDIR);
    return error ? answer_with(error)
                 : result_of(mkdirat(request->spot->folder, request->spot->name, mode_of(request)));
}

static SyscallAnswer make_node(const FileRequest *request)
{
    bool is_device = S_ISCHR(request->value) || S_ISBLK(request->value);
    int error = is_device ? EPERM : refusal_to_create(request, S_IFREG);
    return error ? answer_with(error)
                 : result_of(
                       mknodat(request->spot->folder, request->spot->name, mode_of(request), 0));
}

static SyscallAnswer make_symbolic_link(const FileRequest *request)
{
    char text[PATH_MAX];
    int error = caller_read_path(request->call, request->value, text);
    if (error || (error = refusal_to_create(request, S_IFLNK)))
        return answer_with(error);
    return result_of(symlinkat(text, request->spot->folder, request->spot->name));
}

/* A second name for a kept file could be written to. */
static SyscallAnswer make_link(const FileRequest *request)
{
    const Spot *old = request->old, *spot = request->spot;
    int error = old->file < 0        ? ENOENT
                : ends_in_slash(old) ? ENOTDIR
                                     : refusal_to_create(request, old->status.st_mode);
    if (!error && !old->is_mount && !spot_is_read_only(old)) /* else the kernel says EXDEV */
        error = refusal_to_write(request->deputy, old, old->status.st_mode);
    return error ? answer_with(error)
                 : result_of(linkat(AT_FDCWD, descriptor_path(old->file).text, spot->folder,
                                    spot->name, AT_SYMLINK_FOLLOW));
}

/* git writes new settings beside the old, and renames them. The code may still have that file open,
 * so what takes the name is a copy of the text that was judged. */
static int install_git_settings(const FileRequest *request)
{
    static const char copy[] = "config.stile";
    Deputy *deputy = request->deputy;
    const Spot *old = request->old, *spot = request->spot;
    Str text;
    int error = file_read_regular(&deputy->arena, descriptor_path(old->file).text,
                                  LIMIT_POLICY_BYTES, &text);
    if (error || (error = refusal_to_remove(deputy, old)))
        return error;
    if (!git_settings_are_plain(&deputy->arena, deputy->guard->policy, text))
        return refuse_at(deputy, spot, "a new repository may have only settings that run nothing");
    umask(0);
    int fd = openat(spot->folder, copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                    old->status.st_mode & DEFFILEMODE);
    if (fd < 0)
        return errno;
    error = file_write_fd(fd, text);
    fd_close(&fd);
    if (!error && renameat(spot->folder, copy, spot->folder, spot->name) != 0)
        error = errno;
    unlinkat(error ? spot->folder : old->folder, error ? copy : old->name, 0);
    return error;
}

static SyscallAnswer rename_file(const FileRequest *request)
{
    Deputy *deputy = request->deputy;
    const Spot *old = request->old, *spot = request->spot;
    unsigned flags = (unsigned)request->flags;
    if (old->file < 0 || (flags & RENAME_EXCHANGE && spot->file < 0))
        return answer_with(ENOENT);
    if (flags & ~(RENAME_NOREPLACE | RENAME_EXCHANGE))
        return answer_with(EINVAL);
    if (flags & RENAME_NOREPLACE && spot->file >= 0)
        return answer_with(EEXIST);
    if (!flags && S_ISREG(old->status.st_mode) && is_new_git_settings(deputy, spot))
        return answer_with(install_git_settings(request));
    int error = refusal_to_move(deputy, old, spot);
    if (!error && flags & RENAME_EXCHANGE)
        error = refusal_to_move(deputy, spot, old);
    return error ? answer_with(error)
                 : result_of(renameat2(old->folder, old->name, spot->folder, spot->name, flags));
}

static int find_argument(const FileRequest *request, const FileCall *shape, size_t position,
                         bool follow, Spot *spot)
{
    char path[PATH_MAX];
    const __u64 *arguments = request->call->data.args;
    int error = caller_read_path(request->call, arguments[position - 1], path);
    bool may_be_empty = shape->kind == FILE_CALL_LINK && request->flags & AT_EMPTY_PATH &&
                        position == shape->old_path;
    if (!error && !path[0] && !may_be_empty)
        error = ENOENT;
    /* A slash at the end has a link followed, except in a name that is made or removed. */
    if (!error && str_ends(str_of(path), STR("/")))
        follow = shape->kind == FILE_CALL_OPEN
                     ? !(request->flags & O_CREAT)
                     : follow || (shape->kind == FILE_CALL_LINK && position == shape->old_path);
    int from = shape->at ? (int)arguments[position - 2] : AT_FDCWD;
    return error ? error : spot_find(request->deputy, request->call, from, path, follow, spot);
}

SyscallAnswer file_call_make(Deputy *deputy, const Syscall *call)
{
    static SyscallAnswer (*const makers[])(const FileRequest *) = {
        [FILE_CALL_OPEN] = open_file,
        [FILE_CALL_CREAT] = open_file,
        [FILE_CALL_TRUNCATE] = truncate_file,
        [FILE_CALL_UNLINK] = remove_file,
        [FILE_CALL_MKDIR] = make_folder,
        [FILE_CALL_MKNOD] = make_node,
        [FILE_CALL_SYMLINK] = make_symbolic_link,
        [FILE_CALL_LINK] = make_link,
        [FILE_CALL_RENAME] = rename_file,
    };
    const FileCall *shape = shape_of(call);
    FileRequest request = {deputy,
                           call,
                           &deputy->spots[0],
                           &deputy->spots[1],
                           shape->flags ? (int)call->data.args[shape->flags - 1] : 0,
                           shape->value ? call->data.args[shape->value - 1] : 0};
    if (shape->kind == FILE_CALL_CREAT)
        request.flags = O_WRONLY | O_CREAT | O_TRUNC;
    int flags = request.flags;
    bool opens = makers[shape->kind] == open_file;
    if (opens && flags & O_PATH) /* which makes the kernel ignore the other flags */
        return (SyscallAnswer){ANSWER_CONTINUE};

    bool follow = opens ? !(flags & O_NOFOLLOW) && !(flags & O_CREAT && flags & O_EXCL)
                        : shape->kind == FILE_CALL_TRUNCATE;
    bool follow_old = shape->kind == FILE_CALL_LINK && flags & AT_SYMLINK_FOLLOW;
    int error = shape->old_path
                    ? find_argument(&request, shape, shape->old_path, follow_old, &deputy->spots[1])
                    : 0;
    if (error || (error = find_argument(&request, shape, shape->path, follow, &deputy->spots[0])))
        return answer_with(error);
    return makers[shape->kind](&request);
}
