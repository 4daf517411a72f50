/* Carries bytes between a client in the sandbox and a server outside. These may jump. */
#pragma once

#include "sandbox/net/http.h"

/* One direction. */
typedef struct {
    int from, to;
    char *buffer; /* of RELAY_BYTES */
    Str unread;   /* received, and not yet looked at */
    Str pending;  /* to be sent */
    Body body;
    bool ended;      /* nothing more will come, or can be sent */
    bool passes_end; /* and `to` is then told so */
} Flow;

enum { RELAY_BYTES = 64 << 10 };

typedef struct {
    Arena *arena;
    Flow up, down;
    int cancel; /* everything gives up once this is readable */
} Relay;

/* The client's next request. PROXY_INCOMPLETE if it leaves without beginning one. */
ProxyRequest relay_read_request(Relay *relay);
/* Sends what is pending, and then passes on everything until both sides are done. */
void relay_tunnel(Relay *relay);

typedef enum { EXCHANGE_UNANSWERED, EXCHANGE_LAST, EXCHANGE_REPEATABLE } ExchangeEnd;

/* Sends `head` and the request's body, and brings back the response. What the client sends after
 * the body never reaches this server: it stays in `up.unread`. */
ExchangeEnd relay_exchange(Relay *relay, const ProxyRequest *request, Str head);
