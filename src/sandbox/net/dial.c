#include "sandbox/net/dial.h"

#include <errno.h>
#include <poll.h>

#include "base/limits.h"
#include "sandbox/net/http.h"
#include "sandbox/net/resolve.h"
#include "sandbox/system.h"

/* Where only a proxy leads out, a lookup may never be answered. */
enum { HTTPS_PORT = 443, PROXIED_LOOKUP_MILLISECONDS = 1000 };

typedef struct {
    const Dialer *dialer;
    int milliseconds;
} Lookup;

static StrVec look_up(void *context, Str name)
{
    const Lookup *lookup = context;
    const Dialer *dialer = lookup->dialer;
    if (!dialer->network->getent.len)
        return (StrVec){0};
    return resolve_name(dialer->arena, dialer->network->getent, name, dialer->cancel,
                        lookup->milliseconds);
}

static bool await(const Dialer *dialer, short events)
{
    return fd_await(*dialer->server, events, dialer->cancel, LIMIT_PROXY_CONNECT_MILLISECONDS);
}

/* `address` is numeric, so what was decided on is what is connected to. */
static bool connect_to(const Dialer *dialer, Str address, uint16_t port)
{
    InternetAddress peer;
    socklen_t length = address_to_socket(address, port, &peer), size = sizeof(int);
    int error = 0, type = SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK;
    int fd = *dialer->server = length ? socket(peer.any.sa_family, type, 0) : -1;
    bool connected = fd >= 0 && (connect(fd, &peer.any, length) == 0 || errno == EINPROGRESS) &&
                     await(dialer, POLLOUT) &&
                     getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) == 0 && !error;
    if (!connected)
        fd_close(dialer->server);
    return connected;
}

static bool connect_to_any(const Dialer *dialer, StrVec addresses, uint16_t port)
{
    for (size_t i = 0; i < addresses.count && !fd_wait(dialer->cancel, 0); i++)
        if (connect_to(dialer, addresses.items[i], port))
            return true;
    return false;
}

/* Reads byte by byte, as a server that speaks first may have done so already. */
static const char *open_tunnel(const Dialer *dialer, const Upstream *upstream, Endpoint target)
{
    Str name = endpoint_text(dialer->arena, target);
    Str head = str_format(dialer->arena, "CONNECT %s HTTP/1.1\r\nHost: %s\r\n%.*s\r\n", name.ptr,
                          name.ptr, STR_ARG(upstream->headers));
    bool sent = send(*dialer->server, head.ptr, head.len, MSG_NOSIGNAL) == (ssize_t)head.len;
    Buf answer = {dialer->arena};
    ProxyResponse response = {RESPONSE_INCOMPLETE};
    for (char byte; sent && response.kind == RESPONSE_INCOMPLETE &&
                    answer.len < LIMIT_PROXY_HEAD_BYTES && await(dialer, POLLIN) &&
                    recv(*dialer->server, &byte, 1, 0) == 1;) {
        buf_byte(&answer, byte);
        if (byte == '\n')
            response = proxy_response_parse(dialer->arena, buf_str(&answer), &(ProxyRequest){0});
    }
    if (response.kind != RESPONSE_FINAL)
        return "the host's own proxy does not answer";
    return response.status / 100 == 2
               ? NULL
               : str_format(dialer->arena, "the host's own proxy answers %d", response.status).ptr;
}

static Dialed dial_upstream(const Dialer *dialer, const Upstream *upstream, Endpoint target,
                            DialPurpose purpose)
{
    if (upstream->fault)
        return (Dialed){.failure = upstream->fault};
    StrVec addresses = {0};
    if (address_kind(upstream->endpoint.host) == ADDRESS_NAME)
        addresses = look_up(&(Lookup){dialer, -1}, upstream->endpoint.host);
    else
        PUSH(dialer->arena, &addresses, upstream->endpoint.host);
    if (!connect_to_any(dialer, addresses, upstream->endpoint.port))
        return (Dialed){.failure = "the host's own proxy does not answer"};
    return (Dialed){NULL, purpose == DIAL_REQUEST ? NULL : open_tunnel(dialer, upstream, target),
                    upstream};
}

Dialed dial_endpoint(const Dialer *dialer, Endpoint target, DialPurpose purpose)
{
    const Upstream *upstream =
        upstream_for(dialer->arena, &dialer->network->upstreams, target, purpose != DIAL_REQUEST);
    /* Even behind a proxy, a name that is known here to lead inwards is refused. */
    Lookup lookup = {dialer, upstream ? PROXIED_LOOKUP_MILLISECONDS : -1};
    Route route = route_decide(dialer->arena, &dialer->network->grants, target, look_up, &lookup);
    if (route.refusal)
        return (Dialed){route.refusal};

    /* Outside the sandbox, a database's client would not use the proxy either. */
    bool is_web = purpose != DIAL_SERVICE || target.port == HTTP_PORT || target.port == HTTPS_PORT;
    if ((!upstream || !is_web) && connect_to_any(dialer, route.addresses, target.port))
        return (Dialed){0};
    if (upstream)
        return dial_upstream(dialer, upstream, target, purpose);
    return (Dialed){.failure = route.addresses.count ? "the host does not answer"
                                                     : "the name does not resolve"};
}
