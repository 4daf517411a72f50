/* The host's own proxy, as its variables name it. */
#pragma once

#include "sandbox/net/address.h"

typedef struct {
    bool is_set;
    const char *fault; /* why it cannot be used, or NULL */
    Endpoint endpoint;
    Str headers; /* whole lines that it needs, such as its credentials */
} Upstream;

typedef struct {
    Upstream plain, tunnel; /* `http_proxy` and `https_proxy` */
    Str exceptions;         /* `no_proxy` */
} Upstreams;

Upstreams upstreams_from_environment(Arena *arena);
/* NULL if the target is to be reached directly. */
const Upstream *upstream_for(Arena *arena, const Upstreams *upstreams, Endpoint target,
                             bool tunnel);
