#include "sandbox/start/errand.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/system.h"

typedef struct {
    int user, network, mounts; /* the sandbox's namespaces */
    int channel;
    Chore *outside, *inside;
    const void *context;
} Errand;

/* What the child reports. The doors that are open travel beside it, in order. */
typedef struct {
    int error;
    Doors doors;
} Receipt;

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(Doors))];
} Parcel;

static __attribute__((noinline)) void perform(const Errand *errand)
{
    Receipt receipt = {0, doors_none()};
    bool done = setns(errand->user, CLONE_NEWUSER) == 0 &&
                setns(errand->network, CLONE_NEWNET) == 0 &&
                (!errand->outside || errand->outside(errand->context, &receipt.doors)) &&
                setns(errand->mounts, CLONE_NEWNS) == 0 &&
                (!errand->inside || errand->inside(errand->context, &receipt.doors));
    receipt.error = done ? 0 : errno;

    Parcel parcel = {.bytes = {0}};
    size_t size = 0;
    for (size_t i = 0; i < DOOR_COUNT; i++) {
        if (receipt.doors.fds[i] >= 0) {
            memcpy(CMSG_DATA(&parcel.header) + size, &receipt.doors.fds[i], sizeof(int));
            size += sizeof(int);
        }
    }
    parcel.header.cmsg_len = CMSG_LEN(size);
    parcel.header.cmsg_level = SOL_SOCKET;
    parcel.header.cmsg_type = SCM_RIGHTS;
    struct msghdr message = {.msg_iov = &(struct iovec){&receipt, sizeof receipt},
                             .msg_iovlen = 1,
                             .msg_control = &parcel,
                             .msg_controllen = size ? CMSG_SPACE(size) : 0};
    sendmsg(errand->channel, &message, MSG_NOSIGNAL);
}

/* Only a process with one thread may join a user namespace. Copying a large host's memory for it
 * would cost more than the whole sandbox, hence vfork(). */
static int send_child(const Errand *errand)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t child = vfork();
    if (child == 0) {
        perform(errand);
        _exit(0);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    int error = child < 0 ? errno : 0;
    if (child > 0)
        waitpid(child, NULL, 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

static int receive(int channel, Doors *doors)
{
    Receipt receipt;
    Parcel parcel;
    struct msghdr message = {.msg_iov = &(struct iovec){&receipt, sizeof receipt},
                             .msg_iovlen = 1,
                             .msg_control = &parcel,
                             .msg_controllen = sizeof parcel};
    if (recvmsg(channel, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) < 0)
        return errno;
    size_t size = CMSG_FIRSTHDR(&message) ? parcel.header.cmsg_len - CMSG_LEN(0) : 0;
    for (size_t i = 0, at = 0; doors && i < DOOR_COUNT && at < size; i++) {
        if (receipt.doors.fds[i] >= 0) {
            memcpy(&doors->fds[i], CMSG_DATA(&parcel.header) + at, sizeof(int));
            at += sizeof(int);
        }
    }
    return message.msg_flags & MSG_CTRUNC ? EMFILE : receipt.error;
}

int errand_run(pid_t driver, Chore *outside, Chore *inside, const void *context, Doors *doors)
{
    Errand errand = {-1, -1, -1, -1, outside, inside, context};
    int ends[2] = {-1, -1};
    /* The namespace that owns the others is the parent of the one that the driver is in. */
    bool ready = (errand.network = process_file(driver, "ns/net", O_RDONLY)) >= 0 &&
                 (errand.mounts = process_file(driver, "ns/mnt", O_RDONLY)) >= 0 &&
                 (errand.user = ioctl(errand.network, NS_GET_USERNS)) >= 0 &&
                 socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends) == 0;
    errand.channel = ends[1];
    int error = ready ? send_child(&errand) : errno;
    if (!error)
        error = receive(ends[0], doors);
    fd_close(&ends[0]);
    fd_close(&ends[1]);
    fd_close(&errand.user);
    fd_close(&errand.network);
    fd_close(&errand.mounts);
    return error;
}
