/* A sandbox that stays, and the interpreters in it. Its first process, scripts/keeper.sh, starts
 * and ends them on our orders, over a line that the code cannot reach. Nothing here jumps. */
#pragma once

#include <pthread.h>

#include "live/capture.h"
#include "live/repl.h"

typedef struct {
    int channel; /* never blocks */
    int far_end; /* kept, to take back what a dead interpreter did not read */
    int process; /* a pidfd, only ever polled; -1 while there is no interpreter */
} Seat;

typedef struct {
    Sandbox *box;
    SandboxPorts ports;
    Seat seats[REPL_COUNT]; /* as in `repls` */
    int64_t newest_process; /* when the latest step began, as the sandbox numbers them */

    /* Between steps a thread reads the output, so that no background process waits for us. A step
     * holds the lock, and reads for itself. */
    pthread_mutex_t reading;
    Capture output[2];

    /* The rest is private. */
    Arena arena;
    SandboxJob job;
    Resident resident;
    int line, far_ends[1 + REPL_COUNT];
    pthread_t reader;
    bool has_reader, stopped;
} Keeper;

/* Borrows what the arguments point to. NULL on failure, with the reason in `error`. */
Keeper *keeper_start(const SandboxSettings *settled, const RunIo *io, char *error, size_t size);
/* Whether the sandbox has ended, for whatever reason. */
bool keeper_is_gone(const Keeper *keeper);
/* Ends every process. One more account of the sandbox may follow. */
void keeper_stop(Keeper *keeper);
void keeper_free(Keeper *keeper);

/* Starts an interpreter, and waits until it is ready. If it never is, call keeper_unseat(). */
bool keeper_seat(Keeper *keeper, size_t slot);
/* Sends SIGINT to an interpreter and to what its present step started; or, to `insist`, SIGURG and
 * SIGKILL. */
void keeper_interrupt(Keeper *keeper, size_t slot, bool insist);
/* Kills both, unless they have ended, and returns the interpreter's exit status. */
int keeper_unseat(Keeper *keeper, size_t slot);
/* Kills every process but the keeper. */
void keeper_clear(Keeper *keeper);

/* With the lock: adds what is waiting in a stream to its capture. */
void keeper_read(Keeper *keeper, Stream stream);
/* Throws away what is waiting in a socket. */
void channel_discard(int channel);
