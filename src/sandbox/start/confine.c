#include "sandbox/start/confine.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"
#include "sandbox/net/proxy.h"
#include "sandbox/system.h"

/* The kernel's cap on processes leaves room for the supervisor to see that the limit was passed. */
enum { DNS_PORT = 53, SPARE_PROCESSES = 8 };

typedef struct {
    int user, network, mounts; /* the sandbox's namespaces */
    int channel;
    const SandboxSettings *settings;
} Errand;

/* An errno value travels as the message, and the doors beside it. */
typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(Doors))];
} Parcel;

static int open_door(int type, uint16_t port)
{
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    bool bound = fd >= 0 && bind(fd, (struct sockaddr *)&address, sizeof address) == 0;
    return bound && (type == SOCK_DGRAM || listen(fd, SOMAXCONN) == 0) ? fd : -1;
}

static bool remount(const char *path, unsigned long flag)
{
    struct statvfs now; /* whose flags have the values of MS_…, and may not be dropped */
    return statvfs(path, &now) == 0 &&
           mount(NULL, path, NULL,
                 MS_REMOUNT | MS_BIND | flag | (now.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC)),
                 NULL) == 0;
}

static bool tighten_mounts(const Errand *errand)
{
    /* These are the host's own nodes, so their owner could change their modes for everyone. On a
     * read-only mount they can still be written to. */
    static const char *const devices[] = {"/dev/null",   "/dev/zero",    "/dev/full",
                                          "/dev/random", "/dev/urandom", "/dev/tty"};
    bool done = setns(errand->mounts, CLONE_NEWNS) == 0;
    for (size_t i = 0; done && i < COUNT_OF(devices); i++)
        done = remount(devices[i], MS_RDONLY);
    if (done && errand->settings->noexec_tmp)
        done = remount("/tmp", MS_NOEXEC) && remount("/dev/shm", MS_NOEXEC);
    return done;
}

/* Runs in a child that borrows our memory, so it only makes system calls. */
static __attribute__((noinline)) void run_errand(const Errand *errand)
{
    Doors doors = {-1, -1};
    bool proxied = errand->settings->hosts.count > 0;
    bool done = setns(errand->user, CLONE_NEWUSER) == 0 &&
                setns(errand->network, CLONE_NEWNET) == 0 &&
                (doors.names = open_door(SOCK_DGRAM, DNS_PORT)) >= 0 &&
                (!proxied || (doors.proxy = open_door(SOCK_STREAM, PROXY_PORT)) >= 0) &&
                tighten_mounts(errand);
    int error = done ? 0 : errno;
    size_t size = proxied ? sizeof doors : sizeof doors.names;
    Parcel parcel = {.bytes = {0}};
    parcel.header = (struct cmsghdr){CMSG_LEN(size), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(&parcel.header), &doors, size);
    struct msghdr message = {.msg_iov = &(struct iovec){&error, sizeof error},
                             .msg_iovlen = 1,
                             .msg_control = &parcel,
                             .msg_controllen = done ? CMSG_SPACE(size) : 0};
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
        run_errand(errand);
        _exit(0);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    int error = child < 0 ? errno : 0;
    if (child > 0)
        waitpid(child, NULL, 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

static int receive_doors(int channel, Doors *doors)
{
    int error = EIO;
    Parcel parcel;
    struct msghdr message = {.msg_iov = &(struct iovec){&error, sizeof error},
                             .msg_iovlen = 1,
                             .msg_control = &parcel,
                             .msg_controllen = sizeof parcel};
    if (recvmsg(channel, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) < 0)
        return errno;
    if (CMSG_FIRSTHDR(&message))
        memcpy(doors, CMSG_DATA(&parcel.header), parcel.header.cmsg_len - CMSG_LEN(0));
    return message.msg_flags & MSG_CTRUNC ? EMFILE : error;
}

static int open_of_process(pid_t pid, const char *name, int flags)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return open(path, flags | O_CLOEXEC);
}

int confine_namespaces(pid_t driver, const SandboxSettings *settings, Doors *doors)
{
    Errand errand = {-1, -1, -1, -1, settings};
    int ends[2] = {-1, -1};
    /* The namespace that owns the others is the parent of the one that the driver is in. */
    bool ready = (errand.network = open_of_process(driver, "ns/net", O_RDONLY)) >= 0 &&
                 (errand.mounts = open_of_process(driver, "ns/mnt", O_RDONLY)) >= 0 &&
                 (errand.user = ioctl(errand.network, NS_GET_USERNS)) >= 0 &&
                 socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends) == 0;
    errand.channel = ends[1];
    int error = ready ? send_child(&errand) : errno;
    if (!error)
        error = receive_doors(ends[0], doors);
    fd_close(&ends[0]);
    fd_close(&ends[1]);
    fd_close(&errand.user);
    fd_close(&errand.network);
    fd_close(&errand.mounts);
    return error;
}

bool kernel_caps_processes(void)
{
    struct utsname system;
    return getuid() != 0 && uname(&system) == 0 && strverscmp(system.release, "5.14") >= 0;
}

/* Never raises what the user's own limit allows. */
static bool lower(pid_t pid, int resource, uint64_t most)
{
    struct rlimit limit;
    if (prlimit(pid, resource, NULL, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max = most < limit.rlim_max ? most : limit.rlim_max;
    return prlimit(pid, resource, &limit, NULL) == 0;
}

int confine_resources(pid_t driver, const RunLimits *limits, uint64_t largest_file, bool stays)
{
    /* Should the machine run out of memory between two samples, the sandbox goes first. */
    int score = open_of_process(driver, "oom_score_adj", O_WRONLY);
    if (score >= 0)
        file_write_fd(score, STR("1000"));
    fd_close(&score);

    uint64_t cores = limits->cores < CPU_SETSIZE ? limits->cores : CPU_SETSIZE;
    uint64_t cpu =
        limits->cpu_milliseconds ? limits->cpu_milliseconds : limits->milliseconds * cores;
    uint64_t cpu_seconds = cpu / 1000 < INT32_MAX ? cpu / 1000 + 2 : INT32_MAX;
    bool done = lower(driver, RLIMIT_CORE, 0) &&
                (stays || lower(driver, RLIMIT_CPU, cpu_seconds)) &&
                lower(driver, RLIMIT_NOFILE, limits->open_files) &&
                lower(driver, RLIMIT_FSIZE, largest_file + limits->disk + 64 * KIB) &&
                (!kernel_caps_processes() ||
                 lower(driver, RLIMIT_NPROC, limits->processes + SPARE_PROCESSES));
    return done ? 0 : errno;
}
