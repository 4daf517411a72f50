/* The HTTP and CONNECT proxy through which a sandbox reaches the hosts that it was granted. */
#pragma once

#include "sandbox/attempts.h"
#include "sandbox/net/network.h"

typedef struct Proxy Proxy;

/* Borrows its arguments. NULL, with errno set, if descriptors run out. This one may jump. */
Proxy *proxy_new(Arena *arena, const Network *network, Attempts *refused, Attempts *allowed);
/* Takes a connection from inside the sandbox, and serves it on a thread of its own. `service` is
 * NULL unless it came to the listener of one. For one thread at a time. */
void proxy_serve(Proxy *proxy, int client, const Service *service);
/* Ends every connection and lookup, and waits for their threads. Accepts NULL. */
void proxy_close(Proxy *proxy);
