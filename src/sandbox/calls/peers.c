#include "sandbox/calls/peers.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
    char terminated[sizeof(struct sockaddr_un) + 1];
} Peer;

static bool read_peer(const Syscall *call, Peer *peer)
{
    size_t first = call->data.nr == SYS_sendto ? 4 : 1;
    uint64_t address = call->data.args[first];
    socklen_t size = (socklen_t)call->data.args[first + 1];
    if (call->data.nr == SYS_sendmsg) {
        struct msghdr message;
        if (!caller_read(call, address, &message, sizeof message))
            return false;
        address = (uintptr_t)message.msg_name;
        size = message.msg_namelen;
    }
    memset(peer, 0, sizeof *peer);
    return address &&
           caller_read(call, address, peer, size < sizeof peer->local ? size : sizeof peer->local);
}

/* Whether a table of the sandbox's sockets, such as "tcp6", has a line that holds `text`. */
static bool table_has(const Syscall *call, const char *table, const char *text)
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

static bool is_datagram(const Syscall *call)
{
    char path[64], protocol[32];
    snprintf(path, sizeof path, "/proc/%u/fd/%d", call->pid, (int)call->data.args[0]);
    return getxattr(path, "system.sockprotoname", protocol, sizeof protocol) >= 3 &&
           memcmp(protocol, "UDP", 3) == 0;
}

/* The code may talk to servers of its own. */
static bool stays_inside(const Syscall *call, unsigned port)
{
    bool datagram = is_datagram(call);
    if (datagram && call->data.nr == SYS_connect)
        return true; /* it sends nothing, and is how getaddrinfo() sorts its results */
    char listening[32];
    snprintf(listening, sizeof listening, ":%04X 00000000", port); /* a local port with no peer */
    return table_has(call, datagram ? "udp" : "tcp", listening) ||
           table_has(call, datagram ? "udp6" : "tcp6", listening);
}

static void record_internet(const Syscall *call, const Peer *peer, const Network *network,
                            Attempts *attempts)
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
    for (size_t i = 0; i < network->services.count; i++)
        if (str_is(network->services.items[i].address, host) &&
            network->services.items[i].target.port == port)
            return;
    bool loopback = address_kind(str_of(host)) == ADDRESS_LOOPBACK;
    if (loopback && stays_inside(call, port))
        return;
    snprintf(target, sizeof target, strchr(host, ':') ? "[%s]:%u" : "%s:%u", host, port);
    attempts_add(attempts, "connect", str_of(target),
                 loopback ? "the sandbox has a loopback of its own, and nothing listens there"
                          : "the sandbox has no route to other machines");
}

static void record_local(const Syscall *call, Peer *peer, Attempts *attempts)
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
        /* Only to tell a missing one, so it does not matter where a link leads. */
        snprintf(path, sizeof path, "/proc/%u/%s/%s", call->pid, name[0] == '/' ? "root" : "cwd",
                 name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISSOCK(status.st_mode))
            return;
    }
    attempts_add(attempts, "connect", str_of(name), "the sandbox has no such socket");
}

void peer_record(const Syscall *call, const Network *network, Attempts *attempts)
{
    Peer peer;
    if (!read_peer(call, &peer))
        return;
    if (peer.any.sa_family == AF_INET || peer.any.sa_family == AF_INET6)
        record_internet(call, &peer, network, attempts);
    else if (peer.any.sa_family == AF_UNIX)
        record_local(call, &peer, attempts);
}
