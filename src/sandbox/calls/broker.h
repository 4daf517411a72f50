/* The thread that answers the system calls which the filter hands to the supervisor. It is not the
 * one that enforces the limits, so the code gains nothing by keeping it busy. */
#pragma once

#include "sandbox/calls/deputy.h"
#include "sandbox/plan/plan.h"
#include "sandbox/watch/mappings.h"

typedef struct Broker Broker;

typedef struct {
    const Plan *plan;
    int listener;
    pid_t driver;
    int census;   /* a door that lists the sandbox's Unix sockets */
    bool deputes; /* it makes the calls that could reach into a granted folder */
    const Guard *guard;
    Attempts *attempts;
    Mappings *mappings;
} BrokerJob;

/* Lets one waiting call through, for bubblewrap's own set-up. */
void broker_permit(int listener);
/* Returns 0 or an errno value, and may jump. Either way, call broker_stop() afterwards. */
int broker_start(Arena *arena, const BrokerJob *job, Broker **broker);
/* No process of the sandbox may be left. Accepts NULL. */
void broker_stop(Broker *broker);
