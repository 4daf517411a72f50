#include "sandbox/calls/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "sandbox/calls/refusal.h"
#include "sandbox/net/unix.h"
#include "sandbox/system.h"

typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_un local;
        char bytes[sizeof(struct sockaddr_storage) + 1];
    };
    socklen_t size;
} SocketName;

static int read_name(const Syscall *call, SocketName *name)
{
    memset(name, 0, sizeof *name);
    name->size = (socklen_t)call->data.args[2];
    if (name->size >= sizeof name->bytes)
        return EINVAL;
    return caller_read(call, call->data.args[1], name->bytes, name->size) ? 0 : EFAULT;
}

/* NULL unless the name is a path. */
static const char *path_of(const SocketName *name)
{
    const char *path = name->bytes + offsetof(struct sockaddr_un, sun_path);
    return name->any.sa_family == AF_UNIX && path[0] ? path : NULL;
}

typedef struct {
    const Deputy *deputy;
    const Spot *spot;
    bool found;
} OwnerSearch;

/* The kernel lists a file system's own device, which stat() does not give on btrfs or an overlay.
 * But code can bind only in scratch and in the granted folder, so it is enough to tell those apart.
 */
static void compare_socket(void *context, const UnixSocket *socket)
{
    OwnerSearch *search = context;
    bool in_scratch = false;
    for (size_t i = 0; i < search->deputy->scratch.count; i++)
        in_scratch |= search->deputy->scratch.items[i] == socket->device;
    search->found |=
        socket->has_file && !in_scratch && socket->inode == (uint32_t)search->spot->status.st_ino;
}

static bool is_own_socket(const Deputy *deputy, const Spot *spot)
{
    OwnerSearch search = {deputy, spot, spot_is_free(deputy, spot)};
    if (!search.found && !spot_is_read_only(spot))
        unix_sockets_visit(deputy->census, compare_socket, &search);
    return search.found;
}

/* Replaces a path by one that names exactly the socket that was judged. */
static int settle_path(Deputy *deputy, const Syscall *call, SocketName *name)
{
    Spot *spot = &deputy->spots[0];
    int error = spot_find(deputy, call, AT_FDCWD, path_of(name), true, spot);
    if (error || spot->file < 0)
        return error ? error : ENOENT;
    if (!S_ISSOCK(spot->status.st_mode))
        return ECONNREFUSED;
    if (!is_own_socket(deputy, spot)) {
        attempts_add(deputy->attempts, "connect", str_of(path_of(name)),
                     "no program in the sandbox listens there; a socket of the host's needs a "
                     "grant of its own");
        return ECONNREFUSED;
    }
    memcpy(name->local.sun_path, descriptor_path(spot->file).text, sizeof(DescriptorPath));
    name->size = sizeof name->local;
    return 0;
}

/* We must not block, so a caller that would is tried again. */
static SyscallAnswer connect_at_once(int socket, const SocketName *name, bool again)
{
    int flags = fcntl(socket, F_GETFL);
    if (flags & O_NONBLOCK)
        return answer_with(connect(socket, &name->any, name->size) == 0 ? 0 : errno);
    fcntl(socket, F_SETFL, flags | O_NONBLOCK);
    int error = connect(socket, &name->any, name->size) == 0 ? 0 : errno;
    if (error == EINPROGRESS) /* on loopback the outcome is usually known by now */
        error = connect(socket, &name->any, name->size) == 0 ? 0 : errno;
    fcntl(socket, F_SETFL, flags);
    if (error == EALREADY || error == EAGAIN)
        return (SyscallAnswer){ANSWER_LATER};
    return answer_with(again && error == EISCONN ? 0 : error);
}

SyscallAnswer socket_call_connect(Deputy *deputy, const Syscall *call, bool again)
{
    SocketName name;
    int error = read_name(call, &name);
    if (error || (path_of(&name) && (error = settle_path(deputy, call, &name))))
        return answer_with(error);
    int socket = caller_take_descriptor(call, (int)call->data.args[0]);
    SyscallAnswer answer = socket < 0 ? answer_with(errno)
                           : caller_is_waiting(deputy->listener, call)
                               ? connect_at_once(socket, &name, again)
                               : answer_with(ESRCH);
    fd_close(&socket);
    return answer;
}

SyscallAnswer socket_call_bind(Deputy *deputy, const Syscall *call)
{
    SocketName name;
    Spot *spot = &deputy->spots[0];
    bool makes_file = read_name(call, &name) == 0 && path_of(&name) &&
                      spot_find(deputy, call, AT_FDCWD, path_of(&name), false, spot) == 0 &&
                      spot->file < 0;
    int error = makes_file ? refusal_to_write(deputy, spot, S_IFSOCK) : 0;
    return error ? answer_with(error) : (SyscallAnswer){ANSWER_CONTINUE};
}
