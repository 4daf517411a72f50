/* Records whom the code tried in vain to reach. */
#pragma once

#include "sandbox/attempts.h"
#include "sandbox/calls/caller.h"
#include "sandbox/net/network.h"

/* For connect(), sendto() and sendmsg(). The network namespace is what refuses them. */
void peer_record(const Syscall *call, const Network *network, Attempts *attempts);
