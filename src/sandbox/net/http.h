/* Reads the heads of the messages that pass the proxy, and rewrites them. It makes no connection,
 * and allocates nothing while a head is incomplete. */
#pragma once

#include "sandbox/net/address.h"
#include "sandbox/net/body.h"

typedef enum { PROXY_MALFORMED, PROXY_INCOMPLETE, PROXY_TUNNEL, PROXY_FORWARD } ProxyRequestKind;

typedef struct {
    ProxyRequestKind kind;
    Endpoint target;
    size_t length; /* of the head as it came */

    /* For PROXY_FORWARD. */
    Str method, authority;
    Str rest; /* from the path to the last header */
    Body body;
    bool keeps_alive, upgrades;
} ProxyRequest;

ProxyRequest proxy_request_parse(Arena *arena, Str received);
/* The head to send on. `upstream_headers` is NULL for the host itself; for another proxy it holds
 * whole lines to add. */
Str proxy_request_head(Arena *arena, const ProxyRequest *request, const Str *upstream_headers);

typedef enum {
    RESPONSE_MALFORMED,
    RESPONSE_INCOMPLETE,
    RESPONSE_INTERIM, /* another head follows */
    RESPONSE_SWITCHED,
    RESPONSE_FINAL,
} ProxyResponseKind;

typedef struct {
    ProxyResponseKind kind;
    int status;
    size_t length; /* of the head as it came */
    Str head;      /* to send on */
    Body body;
    bool keeps_alive; /* the client may send another request */
} ProxyResponse;

ProxyResponse proxy_response_parse(Arena *arena, Str received, const ProxyRequest *request);
