/* What a run may reach, and how: through the proxy, or at a listener that stands in for a host. */
#pragma once

#include "policy/policy.h"
#include "sandbox/net/upstream.h"

enum { PROXY_PORT = 3128 }; /* on the sandbox's own loopback interface */

/* A grant of one port of one host, which programs that know of no proxy can reach as well. */
typedef struct {
    Endpoint target;
    Str address; /* where the sandbox has its listener; NUL-terminated */
} Service;

typedef struct {
    Endpoints grants;
    VEC(Service) services;
    Upstreams upstreams;
    Str getent;
} Network;

/* Returns why the settled grants of hosts cannot be served, or the empty string. */
Str network_plan(Arena *arena, const SandboxSettings *settings, Network *network);
/* The sandbox's /etc/hosts. */
Str network_hosts_file(Arena *arena, const Network *network);
