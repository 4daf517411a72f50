/* Reads what sandboxed code sends to the proxy and to the name server. It makes no connection. */
#pragma once

#include "sandbox/net/address.h"

typedef enum { PROXY_MALFORMED, PROXY_INCOMPLETE, PROXY_TUNNEL, PROXY_FORWARD } ProxyRequestKind;

typedef struct {
    ProxyRequestKind kind;
    Endpoint target;
    /* What to send there first: for PROXY_FORWARD the rewritten head, and then whatever followed
     * the head in `received`. */
    Str opening;
} ProxyRequest;

/* Allocates nothing while the request is incomplete. */
ProxyRequest proxy_request_parse(Arena *arena, Str received);

enum { DNS_NAME_BYTES = 256 };

/* Turns a DNS query, in place, into the answer that there is no such name, and gives that name.
 * Returns the answer's length, or 0 if the packet is not a query. */
size_t dns_refuse(unsigned char *packet, size_t length, char name[DNS_NAME_BYTES]);
