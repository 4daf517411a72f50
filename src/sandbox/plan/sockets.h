/* Finds the host's Unix sockets, which even a read-only mount would let code connect to. */
#pragma once

#include "base/str.h"

/* The canonical paths, without repeats, of those that were bound by an absolute path in our network
 * namespace. The kernel lists these, so no folder has to be searched. */
StrVec host_sockets(Arena *arena);
