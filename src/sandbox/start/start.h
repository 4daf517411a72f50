/* Starts a sandbox: plans it, launches it, confines it, and lets its driver go. */
#pragma once

#include "sandbox/calls/broker.h"
#include "sandbox/watch/watch.h"

/* Holds every resource, so that a jump from anywhere leaks none. */
struct Sandbox {
    Arena *arena;
    const SandboxJob *job;
    Outcome *outcome;
    Plan plan;
    Launch launch;
    Watch watch;
    Guard guard;
    Broker *broker;
    bool deputes; /* else what the guard keeps has to be swept */
    pthread_t watcher;
    bool watching;
    Snapshot before;
    Arena listing; /* holds `before` */
    Buf output[2];
    bool overflowed, calls_unrecorded;
    int out;
};

/* Sets `watching` if it succeeds, and else the outcome. It may jump. */
void box_start(Sandbox *box);
/* Returns whether there was no error; if there was, fails the outcome. */
bool box_succeeds(Sandbox *box, int error, const char *what);
