/* Which addresses a host grant lets the proxy connect to. Nothing here touches the network. */
#pragma once

#include <netinet/in.h>

#include "base/str.h"

enum { HTTP_PORT = 80 };

typedef struct {
    Str host;      /* canonical; a grant's may start with `*.` */
    uint16_t port; /* 0 if none was given, which in a grant stands for any */
} Endpoint;

typedef VEC(Endpoint) Endpoints;

/* HOST, HOST:PORT, [IPV6] or [IPV6]:PORT. */
bool endpoint_parse(Arena *arena, Str text, Endpoint *endpoint);
/* The same, or a bare IPv6 address, or `*.` before a name. */
bool grant_parse(Arena *arena, Str text, Endpoint *grant);
Str endpoint_text(Arena *arena, Endpoint endpoint);

typedef enum {
    ADDRESS_METADATA,
    ADDRESS_LOOPBACK,
    ADDRESS_PRIVATE, /* link-local, multicast and reserved ranges too */
    ADDRESS_PUBLIC,
    ADDRESS_NAME, /* not an address at all */
} AddressKind;

AddressKind address_kind(Str canonical_host);
/* A loopback address, or `localhost`. */
bool host_is_loopback(Str canonical_host);
/* Whether `network` is one such as 10.0.0.0/8, and the host an address in it. */
bool network_has(Str network, Str canonical_host);

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} InternetAddress;

/* Returns the size of the socket address, or 0 if the text is not an address. */
socklen_t address_to_socket(Str text, uint16_t port, InternetAddress *address);

/* The addresses of a name, as text; none if it does not resolve. */
typedef StrVec Resolver(void *context, Str name);

typedef struct {
    StrVec addresses;    /* to try in order; none if the target is refused or does not resolve */
    const char *refusal; /* why it is refused, or NULL */
} Route;

/* A name that is not granted is never resolved, since a query alone can carry data out. */
Route route_decide(Arena *arena, const Endpoints *grants, Endpoint target, Resolver *resolve,
                   void *context);
