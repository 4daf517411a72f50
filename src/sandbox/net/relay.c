#include "sandbox/net/relay.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/limits.h"
#include "sandbox/system.h"

/* Adds to what is unread. Nothing may be pending, as that can lie in the same buffer. */
static void flow_receive(Flow *flow)
{
    size_t kept = flow->unread.len;
    if (kept)
        memmove(flow->buffer, flow->unread.ptr, kept);
    ssize_t got = recv(flow->from, flow->buffer + kept, RELAY_BYTES - kept, 0);
    flow->ended = got == 0 || (got < 0 && errno != EAGAIN);
    flow->unread = (Str){flow->buffer, kept + (got > 0 ? (size_t)got : 0)};
}

static void flow_advance(Flow *flow)
{
    if (!flow->pending.len) {
        flow_receive(flow);
    } else {
        ssize_t sent = send(flow->to, flow->pending.ptr, flow->pending.len, MSG_NOSIGNAL);
        flow->ended = sent < 0 && errno != EAGAIN;
        flow->pending = str_skip(flow->pending, sent > 0 ? (size_t)sent : 0);
    }
    if (flow->ended && flow->passes_end)
        shutdown(flow->to, SHUT_WR);
}

static void flow_take_body(Flow *flow)
{
    if (flow->pending.len)
        return;
    flow->pending = str_slice(flow->unread, 0, body_take(&flow->body, flow->unread));
    flow->unread = str_skip(flow->unread, flow->pending.len);
}

static bool flow_is_done(const Flow *flow)
{
    return !flow->ended && !flow->pending.len && flow->body.stage == BODY_DONE;
}

/* Past its body a flow still listens for the end, until the next message begins. */
static struct pollfd flow_wants(const Flow *flow)
{
    return flow->ended || (flow_is_done(flow) && flow->unread.len) ? (struct pollfd){-1}
           : flow->pending.len ? (struct pollfd){flow->to, POLLOUT}
                               : (struct pollfd){flow->from, POLLIN};
}

/* False once the run is over. */
static bool advance(Relay *relay)
{
    struct pollfd fds[] = {
        flow_wants(&relay->up), flow_wants(&relay->down), {relay->cancel, POLLIN}};
    if (TEMP_FAILURE_RETRY(poll(fds, COUNT_OF(fds), -1)) < 0 || fds[2].revents)
        return false;
    if (fds[0].revents)
        flow_advance(&relay->up);
    if (fds[1].revents)
        flow_advance(&relay->down);
    return true;
}

ProxyRequest relay_read_request(Relay *relay)
{
    Flow *up = &relay->up;
    for (;;) {
        ProxyRequest request =
            proxy_request_parse(relay->arena, str_slice(up->unread, 0, LIMIT_PROXY_HEAD_BYTES));
        if (request.kind != PROXY_INCOMPLETE) {
            up->unread = str_skip(up->unread, request.length);
            return request;
        }
        if (up->unread.len >= LIMIT_PROXY_HEAD_BYTES || up->ended ||
            !fd_await(up->from, POLLIN, relay->cancel, -1))
            return (ProxyRequest){str_trim(up->unread).len ? PROXY_MALFORMED : PROXY_INCOMPLETE};
        flow_receive(up);
    }
}

void relay_tunnel(Relay *relay)
{
    relay->up.body = relay->down.body = (Body){BODY_ENDLESS};
    relay->up.passes_end = relay->down.passes_end = true;
    do {
        flow_take_body(&relay->up);
        flow_take_body(&relay->down);
    } while (!(relay->up.ended && relay->down.ended) && advance(relay));
}

static bool awaits_head(const ProxyResponse *response)
{
    return response->kind == RESPONSE_INCOMPLETE || response->kind == RESPONSE_INTERIM;
}

static void take_head(Relay *relay, const ProxyRequest *request, ProxyResponse *response)
{
    Flow *down = &relay->down;
    *response = proxy_response_parse(relay->arena, down->unread, request);
    if (response->kind == RESPONSE_INCOMPLETE && down->unread.len == RELAY_BYTES)
        response->kind = RESPONSE_MALFORMED;
    down->pending = response->head;
    down->unread = str_skip(down->unread, response->length);
    down->body = awaits_head(response) ? (Body){BODY_ENDLESS} : response->body;
}

ExchangeEnd relay_exchange(Relay *relay, const ProxyRequest *request, Str head)
{
    Flow *up = &relay->up, *down = &relay->down;
    ProxyResponse response = {RESPONSE_INCOMPLETE};
    up->passes_end = true;
    up->pending = head;
    up->body = request->body;
    do {
        flow_take_body(up);
        if (!awaits_head(&response))
            flow_take_body(down);
        else if (!down->pending.len)
            take_head(relay, request, &response);

        if (response.kind == RESPONSE_SWITCHED) {
            relay_tunnel(relay);
            return EXCHANGE_LAST;
        }
        if (response.kind == RESPONSE_MALFORMED)
            return EXCHANGE_UNANSWERED;
        if (flow_is_done(down))
            return response.keeps_alive && flow_is_done(up) ? EXCHANGE_REPEATABLE : EXCHANGE_LAST;
    } while (up->body.stage != BODY_BROKEN && down->body.stage != BODY_BROKEN && advance(relay) &&
             !down->ended);
    return awaits_head(&response) ? EXCHANGE_UNANSWERED : EXCHANGE_LAST;
}
