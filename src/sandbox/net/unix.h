/* The Unix sockets of a sandbox's network namespace, as the kernel lists them. */
#pragma once

#include <sys/types.h>

#include "base/str.h"

typedef struct {
    bool has_file;  /* it is bound to a path */
    uint32_t inode; /* the low half of that file's */
    dev_t device;
    uint64_t bytes; /* that it has sent and that wait to be read */
} UnixSocket;

/* `door` is a sock_diag socket of that namespace, for one thread at a time. */
void unix_sockets_visit(int door, void (*visit)(void *context, const UnixSocket *), void *context);
