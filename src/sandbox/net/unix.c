#include "sandbox/net/unix.h"

#include <sys/socket.h>
#include <sys/sysmacros.h>

#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/unix_diag.h>

#include "base/limits.h"

enum { KERNEL_MINOR_BITS = 20 };

static UnixSocket read_attributes(const char *at, const char *end)
{
    UnixSocket socket = {0};
    struct rtattr attribute;
    for (; end - at >= (ptrdiff_t)sizeof attribute; at += RTA_ALIGN(attribute.rta_len)) {
        memcpy(&attribute, at, sizeof attribute);
        if (attribute.rta_len < sizeof attribute || attribute.rta_len > end - at)
            break;
        uint32_t words[SK_MEMINFO_WMEM_ALLOC + 1] = {0};
        size_t size = attribute.rta_len - sizeof attribute;
        memcpy(words, at + sizeof attribute, size < sizeof words ? size : sizeof words);
        if (attribute.rta_type == UNIX_DIAG_MEMINFO)
            socket.bytes = words[SK_MEMINFO_WMEM_ALLOC];
        if (attribute.rta_type == UNIX_DIAG_VFS) {
            socket.has_file = true;
            socket.inode = words[0];
            socket.device =
                makedev(words[1] >> KERNEL_MINOR_BITS, words[1] % (1U << KERNEL_MINOR_BITS));
        }
    }
    return socket;
}

void unix_sockets_visit(int door, void (*visit)(void *context, const UnixSocket *), void *context)
{
    struct {
        struct nlmsghdr header;
        struct unix_diag_req question;
    } request = {
        {sizeof request, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST | NLM_F_DUMP},
        {AF_UNIX, .udiag_states = UINT32_MAX, .udiag_show = UDIAG_SHOW_VFS | UDIAG_SHOW_MEMINFO}};
    if (send(door, &request, sizeof request, 0) < 0)
        return;
    /* The kernel makes each part of its answer as the last is taken, so none has to be awaited. */
    char buffer[32 * KIB];
    struct sockaddr_nl sender = {0};
    socklen_t size = sizeof sender;
    for (ssize_t got; (got = recvfrom(door, buffer, sizeof buffer, MSG_DONTWAIT,
                                      (struct sockaddr *)&sender, &size)) > 0;) {
        struct nlmsghdr header;
        const size_t start = NLMSG_LENGTH(sizeof(struct unix_diag_msg));
        for (size_t at = 0; !sender.nl_pid && at + sizeof header <= (size_t)got;
             at += NLMSG_ALIGN(header.nlmsg_len)) {
            memcpy(&header, buffer + at, sizeof header);
            if (header.nlmsg_type != SOCK_DIAG_BY_FAMILY || header.nlmsg_len < start ||
                at + header.nlmsg_len > (size_t)got)
                break;
            UnixSocket found = read_attributes(buffer + at + start, buffer + at + header.nlmsg_len);
            visit(context, &found);
        }
    }
}
