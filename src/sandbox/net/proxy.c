#include "sandbox/net/proxy.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "sandbox/net/request.h"
#include "sandbox/net/resolve.h"
#include "sandbox/system.h"

enum { RELAY_BYTES = 64 * KIB };

typedef struct {
    const Proxy *proxy;
    Arena arena;
    int client, server;
    pthread_t thread;
    bool joinable;
    atomic_bool busy;
} Connection;

struct Proxy {
    const Plan *plan;
    Attempts *attempts;
    int closed; /* readable once the run is over */
    Connection connections[LIMIT_PROXY_CONNECTIONS];
};

/* One direction of a connection. */
typedef struct {
    int from, to;
    char *buffer;
    Str pending;
    bool ended;
} Flow;

/* False if the time or the run ends first. */
static bool await(const Proxy *proxy, int fd, short events, int milliseconds)
{
    struct pollfd fds[] = {{fd, events}, {proxy->closed, POLLIN}};
    return TEMP_FAILURE_RETRY(poll(fds, COUNT_OF(fds), milliseconds)) > 0 && !fds[1].revents;
}

static void answer_error(int client, const char *status, const char *reason)
{
    char text[512];
    int length = snprintf(text, sizeof text,
                          "HTTP/1.1 %s\r\nContent-Type: text/plain\r\nConnection: close\r\n"
                          "Content-Length: %zu\r\n\r\nstile: %s\n",
                          status, strlen("stile: \n") + strlen(reason), reason);
    send(client, text, (size_t)length, MSG_NOSIGNAL);
}

static StrVec look_up(void *context, Str name)
{
    Connection *connection = context;
    const Proxy *proxy = connection->proxy;
    return resolve_name(&connection->arena, proxy->plan->getent, name, proxy->closed);
}

/* `address` is numeric, so what was decided on is what is connected to. */
static bool connect_server(Connection *connection, Str address, uint16_t port)
{
    struct sockaddr_in v4 = {.sin_family = AF_INET, .sin_port = htons(port)};
    struct sockaddr_in6 v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port)};
    bool is_v4 = inet_pton(AF_INET, address.ptr, &v4.sin_addr) == 1;
    if (!is_v4 && inet_pton(AF_INET6, address.ptr, &v6.sin6_addr) != 1)
        return false;
    struct sockaddr *peer = is_v4 ? (struct sockaddr *)&v4 : (struct sockaddr *)&v6;
    int fd = socket(peer->sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), error = 0;
    socklen_t size = sizeof error;
    bool begun =
        fd >= 0 && (connect(fd, peer, is_v4 ? sizeof v4 : sizeof v6) == 0 || errno == EINPROGRESS);
    if (!begun || !await(connection->proxy, fd, POLLOUT, LIMIT_PROXY_CONNECT_MILLISECONDS) ||
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) != 0 || error)
        fd_close(&fd);
    connection->server = fd;
    return fd >= 0;
}

static struct pollfd flow_wants(const Flow *flow)
{
    return flow->ended         ? (struct pollfd){-1}
           : flow->pending.len ? (struct pollfd){flow->to, POLLOUT}
                               : (struct pollfd){flow->from, POLLIN};
}

static void flow_advance(Flow *flow)
{
    bool sending = flow->pending.len > 0;
    ssize_t moved = sending ? send(flow->to, flow->pending.ptr, flow->pending.len, MSG_NOSIGNAL)
                            : recv(flow->from, flow->buffer, RELAY_BYTES, 0);
    if (moved > 0) {
        flow->pending =
            sending ? str_skip(flow->pending, (size_t)moved) : (Str){flow->buffer, (size_t)moved};
    } else if (moved == 0 || errno != EAGAIN) {
        shutdown(flow->to, SHUT_WR);
        flow->ended = true;
    }
}

static void relay(Connection *connection, Str to_server, Str to_client)
{
    Arena *arena = &connection->arena;
    Flow up = {connection->client, connection->server, arena_alloc(arena, RELAY_BYTES), to_server};
    Flow down = {connection->server, connection->client, arena_alloc(arena, RELAY_BYTES),
                 to_client};
    while (!up.ended || !down.ended) {
        struct pollfd fds[] = {
            flow_wants(&up), flow_wants(&down), {connection->proxy->closed, POLLIN}};
        if (TEMP_FAILURE_RETRY(poll(fds, COUNT_OF(fds), -1)) < 0 || fds[2].revents)
            return;
        if (fds[0].revents)
            flow_advance(&up);
        if (fds[1].revents)
            flow_advance(&down);
    }
}

static ProxyRequest read_request(Connection *connection)
{
    char *bytes = arena_alloc(&connection->arena, LIMIT_PROXY_HEAD_BYTES);
    size_t length = 0;
    while (length < LIMIT_PROXY_HEAD_BYTES &&
           await(connection->proxy, connection->client, POLLIN, -1)) {
        ssize_t got = recv(connection->client, bytes + length, LIMIT_PROXY_HEAD_BYTES - length, 0);
        if (got <= 0)
            break;
        length += (size_t)got;
        ProxyRequest request = proxy_request_parse(&connection->arena, (Str){bytes, length});
        if (request.kind != PROXY_INCOMPLETE)
            return request;
    }
    return (ProxyRequest){PROXY_MALFORMED};
}

static void serve(Connection *connection)
{
    Arena *arena = &connection->arena;
    ProxyRequest request = read_request(connection);
    if (request.kind == PROXY_MALFORMED) {
        answer_error(connection->client, "400 Bad Request", "this is an HTTP and CONNECT proxy");
        return;
    }
    Route route =
        route_decide(arena, &connection->proxy->plan->hosts, request.target, look_up, connection);
    if (route.refusal) {
        attempts_add(connection->proxy->attempts, "proxy", endpoint_text(arena, request.target),
                     route.refusal);
        answer_error(connection->client, "403 Refused by the sandbox", route.refusal);
        return;
    }
    for (size_t i = 0; i < route.addresses.count && !fd_wait(connection->proxy->closed, 0); i++) {
        if (connect_server(connection, route.addresses.items[i], request.target.port)) {
            relay(connection, request.opening,
                  request.kind == PROXY_TUNNEL ? STR("HTTP/1.1 200 OK\r\n\r\n") : STR(""));
            return;
        }
    }
    answer_error(connection->client, "502 Bad Gateway",
                 route.addresses.count ? "the host does not answer" : "the name does not resolve");
}

static void *connection_main(void *argument)
{
    Connection *connection = argument;
    jmp_buf exhausted;
    connection->arena = arena_make(4 * MIB, &exhausted);
    if (!setjmp(exhausted))
        serve(connection);
    fd_close(&connection->client);
    fd_close(&connection->server);
    arena_release(&connection->arena);
    connection->busy = false;
    return NULL;
}

static void connection_join(Connection *connection)
{
    if (connection->joinable)
        pthread_join(connection->thread, NULL);
    connection->joinable = false;
}

Proxy *proxy_new(const Plan *plan, Attempts *attempts)
{
    Proxy *proxy = NEW(plan->arena, Proxy);
    proxy->plan = plan;
    proxy->attempts = attempts;
    proxy->closed = eventfd(0, EFD_CLOEXEC);
    return proxy->closed >= 0 ? proxy : NULL;
}

void proxy_serve(Proxy *proxy, int client)
{
    for (size_t i = 0; i < COUNT_OF(proxy->connections); i++) {
        Connection *connection = &proxy->connections[i];
        if (connection->busy)
            continue;
        connection_join(connection);
        *connection = (Connection){.proxy = proxy, .client = client, .server = -1, .busy = true};
        connection->joinable = thread_start(&connection->thread, connection_main, connection) == 0;
        if (connection->joinable)
            return;
        connection->busy = false;
        break;
    }
    answer_error(client, "503 Service Unavailable", "too many connections at once");
    close(client);
}

void proxy_close(Proxy *proxy)
{
    if (!proxy)
        return;
    eventfd_write(proxy->closed, 1);
    for (size_t i = 0; i < COUNT_OF(proxy->connections); i++)
        connection_join(&proxy->connections[i]);
    fd_close(&proxy->closed);
}
