/* The HTTP and CONNECT proxy through which a sandbox reaches the hosts that it was granted. */
#pragma once

#include "sandbox/attempts.h"
#include "sandbox/plan/plan.h"

enum { PROXY_PORT = 3128 }; /* on the sandbox's own loopback interface */

typedef struct Proxy Proxy;

/* Borrows the plan's hosts. NULL, with errno set, if descriptors run out. This one may jump. */
Proxy *proxy_new(const Plan *plan, Attempts *attempts);
/* Takes a connection from inside the sandbox, and serves it on a thread of its own. For one thread
 * at a time. */
void proxy_serve(Proxy *proxy, int client);
/* Ends every connection and lookup, and waits for their threads. Accepts NULL. */
void proxy_close(Proxy *proxy);
