#include "sandbox/start/doors.h"

#include <errno.h>
#include <linux/netlink.h>
#include <net/if.h>
#include <sys/ioctl.h>

#include "sandbox/net/dns.h"
#include "sandbox/system.h"

/* struct in6_ifreq, whose header does not mix with the C library's. */
typedef struct {
    struct in6_addr address;
    uint32_t prefix_length;
    int interface;
} AddressRequest;

enum { LOOPBACK_INDEX = 1 };

/* Makes another machine's address one of the loopback interface's. */
static bool adopt(int fd, const InternetAddress *address, size_t number)
{
    if (address->any.sa_family == AF_INET6) {
        AddressRequest request = {address->v6.sin6_addr, 128, LOOPBACK_INDEX};
        int on = 1; /* the address is tentative for a moment */
        return (ioctl(fd, SIOCSIFADDR, &request) == 0 || errno == EEXIST) &&
               setsockopt(fd, IPPROTO_IP, IP_FREEBIND, &on, sizeof on) == 0;
    }
    struct ifreq request = {
        .ifr_name = {'l', 'o', ':', (char)('a' + number / 26), (char)('a' + number % 26)}};
    struct sockaddr_in alone = {AF_INET, 0, {INADDR_BROADCAST}};
    memcpy(&request.ifr_addr, &address->v4, sizeof address->v4);
    if (ioctl(fd, SIOCSIFADDR, &request) != 0)
        return false;
    memcpy(&request.ifr_netmask, &alone, sizeof alone);
    return ioctl(fd, SIOCSIFNETMASK, &request) == 0;
}

static int open_door(int type, Str host, uint16_t port, size_t number)
{
    InternetAddress address;
    socklen_t size = address_to_socket(host, port, &address);
    int fd = socket(address.any.sa_family, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    bool bound = fd >= 0 && (bind(fd, &address.any, size) == 0 ||
                             (errno == EADDRNOTAVAIL && adopt(fd, &address, number) &&
                              bind(fd, &address.any, size) == 0));
    if (!bound || (type == SOCK_STREAM && listen(fd, SOMAXCONN) != 0))
        fd_close(&fd);
    return fd;
}

Doors doors_none(void)
{
    Doors doors;
    memset(&doors, -1, sizeof doors);
    return doors;
}

bool doors_open(Doors *doors, const Network *network)
{
    int *fds = doors->fds;
    Str loopback = STR("127.0.0.1");
    if ((fds[DOOR_NAMES] = open_door(SOCK_DGRAM, loopback, DNS_PORT, 0)) < 0 ||
        (network->grants.count &&
         (fds[DOOR_PROXY] = open_door(SOCK_STREAM, loopback, PROXY_PORT, 0)) < 0))
        return false;
    for (size_t i = DOOR_METER_CENSUS; i <= DOOR_BROKER_CENSUS; i++)
        fds[i] = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG);
    /* A service that cannot have its address, as where there is no IPv6, still has the proxy. */
    for (size_t i = 0; i < network->services.count; i++) {
        const Service *service = &network->services.items[i];
        fds[DOOR_FIRST_SERVICE + i] =
            open_door(SOCK_STREAM, service->address, service->target.port, i);
    }
    return true;
}

void doors_close(Doors *doors)
{
    for (size_t i = 0; i < DOOR_COUNT; i++)
        fd_close(&doors->fds[i]);
}
