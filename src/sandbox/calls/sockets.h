/* Keeps the host's Unix sockets closed, even those in a granted folder. These may jump. */
#pragma once

#include "sandbox/calls/deputy.h"

/* Makes the connection, whatever its family, since the code could swap the socket meanwhile. */
SyscallAnswer socket_call_connect(Deputy *deputy, const Syscall *call, bool again);
/* Only looks: by a race the code could leave a socket at a kept name, but nothing reads one. */
SyscallAnswer socket_call_bind(Deputy *deputy, const Syscall *call);
