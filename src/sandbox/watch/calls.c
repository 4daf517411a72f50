#include "sandbox/watch/calls.h"

#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/xattr.h>

#include "sandbox/net/address.h"
#include "sandbox/start/filter.h"
#include "sandbox/system.h"

typedef struct seccomp_notif Call;

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
    char terminated[sizeof(struct sockaddr_un) + 1];
} Peer;

static bool read_memory(const Call *call, uint64_t address, void *into, size_t size)
{
    struct iovec ours = {into, size}, theirs = {(void *)(uintptr_t)address, size};
    return process_vm_readv((pid_t)call->pid, &ours, 1, &theirs, 1, 0) == (ssize_t)size;
}

static bool read_peer(const Call *call, Peer *peer)
{
    size_t first = call->data.nr == SYS_sendto ? 4 : 1;
    uint64_t address = call->data.args[first];
    socklen_t size = (socklen_t)call->data.args[first + 1];
    if (call->data.nr == SYS_sendmsg) {
        struct msghdr message;
        if (!read_memory(call, address, &message, sizeof message))
            return false;
        address = (uintptr_t)message.msg_name;
        size = message.msg_namelen;
    }
    memset(peer, 0, sizeof *peer);
    return address &&
           read_memory(call, address, peer, size < sizeof peer->local ? size : sizeof peer->local);
}

/* Whether a table of the sandbox's sockets, such as "tcp6", has a line that holds `text`. */
static bool table_has(const Call *call, const char *table, const char *text)
{
    char path[64], line[512];
    snprintf(path, sizeof path, "/proc/%u/net/%s", call->pid, table);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strstr(line, text) != NULL;
    fclose(file);
    return found;
}

static bool is_datagram(const Call *call)
{
    char path[64], protocol[32];
    snprintf(path, sizeof path, "/proc/%u/fd/%d", call->pid, (int)call->data.args[0]);
    return getxattr(path, "system.sockprotoname", protocol, sizeof protocol) >= 3 &&
           memcmp(protocol, "UDP", 3) == 0;
}

/* The code may talk to servers of its own. */
static bool stays_inside(const Call *call, unsigned port)
{
    bool datagram = is_datagram(call);
    if (datagram && call->data.nr == SYS_connect)
        return true; /* it sends nothing, and is how getaddrinfo() sorts its results */
    char listening[32];
    snprintf(listening, sizeof listening, ":%04X 00000000", port); /* a local port with no peer */
    return table_has(call, datagram ? "udp" : "tcp", listening) ||
           table_has(call, datagram ? "udp6" : "tcp6", listening);
}

static void record_internet(const Call *call, const Peer *peer, Attempts *attempts)
{
    char host[INET6_ADDRSTRLEN], target[INET6_ADDRSTRLEN + 8];
    const struct in6_addr *v6 = &peer->v6.sin6_addr;
    if (peer->any.sa_family == AF_INET)
        inet_ntop(AF_INET, &peer->v4.sin_addr, host, sizeof host);
    else if (IN6_IS_ADDR_V4MAPPED(v6))
        inet_ntop(AF_INET, &v6->s6_addr[12], host, sizeof host);
    else
        inet_ntop(AF_INET6, v6, host, sizeof host);
    unsigned port = ntohs(peer->v4.sin_port);
    bool loopback = address_kind(str_of(host)) == ADDRESS_LOOPBACK;
    if (loopback && stays_inside(call, port))
        return;
    snprintf(target, sizeof target, strchr(host, ':') ? "[%s]:%u" : "%s:%u", host, port);
    attempts_add(attempts, "connect", str_of(target),
                 loopback ? "the sandbox has a loopback of its own, and nothing listens there"
                          : "the sandbox has no route to other machines");
}

static void record_local(const Call *call, Peer *peer, Attempts *attempts)
{
    char *name = peer->terminated + offsetof(struct sockaddr_un, sun_path), path[PATH_MAX];
    /* The C library tries these of its own accord. */
    if (str_among(str_of(name), "/var/run/nscd/socket /dev/log"))
        return;
    if (name[0] == '\0') {
        name[0] = '@';
        if (table_has(call, "unix", name))
            return;
    } else {
        snprintf(path, sizeof path, "/proc/%u/%s/%s", call->pid, name[0] == '/' ? "root" : "cwd",
                 name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISSOCK(status.st_mode))
            return;
    }
    attempts_add(attempts, "connect", str_of(name), "the sandbox has no such socket");
}

static void record_peer(const Call *call, Attempts *attempts)
{
    Peer peer;
    if (!read_peer(call, &peer))
        return;
    if (peer.any.sa_family == AF_INET || peer.any.sa_family == AF_INET6)
        record_internet(call, &peer, attempts);
    else if (peer.any.sa_family == AF_UNIX)
        record_local(call, &peer, attempts);
}

static void record_refusal(const Call *call, bool native, Attempts *attempts)
{
    const char *name = native ? filter_call_name(call->data.nr) : NULL;
    attempts_add(attempts, "syscall", str_of(name ? name : "a call of another architecture"),
                 "the sandbox refuses this system call");
}

/* Receiving and answering both fail only if the caller has been interrupted or killed. */
static bool receive(int listener, Call *call)
{
    memset(call, 0, sizeof *call);
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, call) == 0;
}

static void answer(int listener, const Call *call, bool permitted)
{
    struct seccomp_notif_resp response = {.id = call->id};
    if (permitted)
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else
        response.error = -EPERM;
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void calls_permit(int listener)
{
    Call call;
    if (receive(listener, &call))
        answer(listener, &call, true);
}

void calls_judge(int listener, Attempts *attempts)
{
    Call call;
    if (!receive(listener, &call))
        return;
    int number = call.data.nr;
    bool native = call.data.arch == filter_architecture;
    bool names_peer =
        native && (number == SYS_connect || number == SYS_sendto || number == SYS_sendmsg);
    if (names_peer)
        record_peer(&call, attempts);
    else
        record_refusal(&call, native, attempts);
    answer(listener, &call, names_peer);
}
