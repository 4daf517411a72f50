/* The supervisor's sockets in a sandbox's own network namespace. They never block. */
#pragma once

#include "base/limits.h"
#include "sandbox/net/network.h"

enum {
    DOOR_NAMES,        /* UDP port 53, where the C library asks when it knows no server */
    DOOR_METER_CENSUS, /* these two ask the kernel about the sandbox's Unix sockets */
    DOOR_BROKER_CENSUS,
    DOOR_PROXY,
    DOOR_FIRST_SERVICE,
    DOOR_COUNT = DOOR_FIRST_SERVICE + LIMIT_SERVICES,
};

typedef struct {
    int fds[DOOR_COUNT]; /* -1 for those that are not there */
} Doors;

Doors doors_none(void);
/* In the caller's network namespace. Only makes system calls; false leaves errno set. */
bool doors_open(Doors *doors, const Network *network);
void doors_close(Doors *doors);
