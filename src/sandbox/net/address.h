/* Which addresses a host grant lets the proxy connect to. Nothing here touches the network. */
#pragma once

#include "base/str.h"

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

/* The addresses of a name, as text; none if it does not resolve. */
typedef StrVec Resolver(void *context, Str name);

typedef struct {
    StrVec addresses;    /* to try in order; none if the target is refused or does not resolve */
    const char *refusal; /* why it is refused, or NULL */
} Route;

/* A name that is not granted is never resolved, since a query alone can carry data out. */
Route route_decide(Arena *arena, const Endpoints *grants, Endpoint target, Resolver *resolve,
                   void *context);
