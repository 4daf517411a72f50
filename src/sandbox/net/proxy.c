#include "sandbox/net/proxy.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "sandbox/net/dial.h"
#include "sandbox/net/relay.h"
#include "sandbox/system.h"

enum { LINGER_MILLISECONDS = 1000 };

typedef struct {
    const Proxy *proxy;
    const Service *service;
    Arena buffers, arena; /* for the connection, and for one request */
    int client, server;
    pthread_t thread;
    bool joinable;
    atomic_bool busy;
} Connection;

struct Proxy {
    const Network *network;
    Attempts *refused, *allowed;
    int closed; /* readable once the run is over */
    Connection connections[LIMIT_PROXY_CONNECTIONS];
};

static void answer_error(int client, const char *status, const char *reason)
{
    char text[512];
    int length = snprintf(text, sizeof text,
                          "HTTP/1.1 %s\r\nContent-Type: text/plain\r\nConnection: close\r\n"
                          "Content-Length: %zu\r\n\r\nstile: %s\n",
                          status, strlen("stile: \n") + strlen(reason), reason);
    send(client, text, (size_t)length, MSG_NOSIGNAL);
}

/* A head and its body are sent apart, and the second must not wait for an acknowledgement. */
static void send_at_once(int fd)
{
    int on = 1;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

/* Every connection to a server is decided here, and recorded. */
static Dialed reach(Connection *connection, Relay *relay, Endpoint target, DialPurpose purpose)
{
    const Proxy *proxy = connection->proxy;
    fd_close(&connection->server);
    Dialer dialer = {relay->arena, proxy->network, proxy->closed, &connection->server};
    Dialed dialed = dial_endpoint(&dialer, target, purpose);
    Str name = endpoint_text(relay->arena, target);
    if (dialed.refusal)
        attempts_add(proxy->refused, "proxy", name, dialed.refusal);
    if (dialed.refusal || dialed.failure)
        return dialed;
    static const char *const kinds[] = {"http", "tunnel", "tcp"};
    attempts_add(proxy->allowed, kinds[purpose], name, NULL);
    send_at_once(connection->server);
    relay->up.to = connection->server;
    relay->down = (Flow){connection->server, connection->client, relay->down.buffer};
    return dialed;
}

/* Returns whether the client may send another. */
static bool serve_request(Connection *connection, Relay *relay)
{
    ProxyRequest request = relay_read_request(relay);
    if (request.kind == PROXY_MALFORMED)
        answer_error(connection->client, "400 Bad Request", "this is an HTTP and CONNECT proxy");
    if (request.kind == PROXY_MALFORMED || request.kind == PROXY_INCOMPLETE)
        return false;

    bool tunnel = request.kind == PROXY_TUNNEL;
    Dialed dialed = reach(connection, relay, request.target, tunnel ? DIAL_TUNNEL : DIAL_REQUEST);
    if (dialed.refusal) {
        answer_error(connection->client, "403 Refused by the sandbox", dialed.refusal);
    } else if (dialed.failure) {
        answer_error(connection->client, "502 Bad Gateway", dialed.failure);
    } else if (tunnel) {
        relay->down.pending = STR("HTTP/1.1 200 OK\r\n\r\n");
        relay_tunnel(relay);
    } else {
        const Str *headers = dialed.upstream ? &dialed.upstream->headers : NULL;
        ExchangeEnd end =
            relay_exchange(relay, &request, proxy_request_head(relay->arena, &request, headers));
        if (end == EXCHANGE_UNANSWERED)
            answer_error(connection->client, "502 Bad Gateway", "the host gave no HTTP answer");
        return end == EXCHANGE_REPEATABLE;
    }
    return false;
}

/* Closing with bytes unread would reset the connection, and the client could lose our answer. */
static void linger(const Connection *connection, char *buffer)
{
    shutdown(connection->client, SHUT_WR);
    while (fd_await(connection->client, POLLIN, connection->proxy->closed, LINGER_MILLISECONDS) &&
           recv(connection->client, buffer, RELAY_BYTES, 0) > 0)
        continue;
}

static void serve(Connection *connection)
{
    Relay relay = {&connection->arena,
                   {connection->client, -1, arena_alloc(&connection->buffers, RELAY_BYTES)},
                   {-1, connection->client, arena_alloc(&connection->buffers, RELAY_BYTES)},
                   connection->proxy->closed};
    send_at_once(connection->client);
    if (connection->service) {
        Dialed dialed = reach(connection, &relay, connection->service->target, DIAL_SERVICE);
        if (!dialed.refusal && !dialed.failure)
            relay_tunnel(&relay);
        return;
    }
    while (serve_request(connection, &relay)) {
        fd_close(&connection->server);
        arena_release(&connection->arena);
    }
    fd_close(&connection->server);
    linger(connection, relay.up.buffer);
}

static void *connection_main(void *argument)
{
    Connection *connection = argument;
    jmp_buf exhausted;
    connection->buffers = connection->arena = arena_make(4 * MIB, &exhausted);
    if (!setjmp(exhausted))
        serve(connection);
    fd_close(&connection->client);
    fd_close(&connection->server);
    arena_release(&connection->buffers);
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

Proxy *proxy_new(Arena *arena, const Network *network, Attempts *refused, Attempts *allowed)
{
    Proxy *proxy = NEW(arena, Proxy);
    proxy->network = network;
    proxy->refused = refused;
    proxy->allowed = allowed;
    proxy->closed = eventfd(0, EFD_CLOEXEC);
    return proxy->closed >= 0 ? proxy : NULL;
}

void proxy_serve(Proxy *proxy, int client, const Service *service)
{
    for (size_t i = 0; i < COUNT_OF(proxy->connections); i++) {
        Connection *connection = &proxy->connections[i];
        if (connection->busy)
            continue;
        connection_join(connection);
        *connection = (Connection){proxy, service, .client = client, .server = -1, .busy = true};
        connection->joinable = thread_start(&connection->thread, connection_main, connection) == 0;
        if (connection->joinable)
            return;
        connection->busy = false;
        break;
    }
    if (!service)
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
