/* Connects to a granted host, itself or through the host's own proxy. This may jump. */
#pragma once

#include "sandbox/net/network.h"

typedef enum {
    DIAL_REQUEST, /* for one HTTP request, which an upstream proxy takes as it is */
    DIAL_TUNNEL,
    DIAL_SERVICE,
} DialPurpose;

typedef struct {
    Arena *arena;
    const Network *network;
    int cancel;  /* gives up once this is readable */
    int *server; /* receives the socket, which never blocks; the caller closes it */
} Dialer;

/* Connected if neither text is set. */
typedef struct {
    const char *refusal, *failure;
    const Upstream *upstream; /* NULL for a direct connection */
} Dialed;

Dialed dial_endpoint(const Dialer *dialer, Endpoint target, DialPurpose purpose);
