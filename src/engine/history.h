/* What a session with kernels has been told, so that it can be told again. An interpreter's state
 * is changed in place and cannot be copied, so this is how a request is taken back, and how memory
 * is won back: the recent past is analysed anew. */
#pragma once

#include "engine/engine.h"
#include "model/analysis.h"

/* The part of a session's state that is plain values, and so outlives any forgetting. */
typedef struct {
    const Table *files, *links;
    const Table *variables; /* the shell's, which only a leap that `assigns` brings back */
    struct {
        const Value *cwd; /* NULL if the kernel has not started */
        const Table *environment;
    } kernels[LANGUAGE_COUNT];
} Footing;

typedef struct {
    enum { MOMENT_REQUEST, MOMENT_RESTART, MOMENT_LEAP } kind;
    Request request; /* of a restart, only `language` */
    Place place;
    Footing before;
    size_t memory; /* that analysing it left in use */
    bool cut_short;
    bool is_plain;          /* it changed only the footing, so a leap can stand for it */
    bool assigns;           /* it is plain, and changed the variables */
    const Footing *landing; /* of a leap */
} Moment;

/* A shell or another interpreter that outlives one block. */
typedef struct {
    bool started;
    Process process;
    void *memory;
} Kernel;

/* The state after so many moments. It makes the next undoing start there. */
typedef struct {
    ArenaImage *image; /* NULL if there is none */
    size_t moments;
    Footing footing;
    Kernel kernels[LANGUAGE_COUNT];
} Checkpoint;

typedef struct {
    Arena arena; /* the moments and their text, and `origin` */
    Footing origin;
    VEC(Moment) moments;
    size_t forgotten; /* requests from before the origin */
    size_t carried;   /* the first moments only repeat those requests' imports */
    Checkpoint checkpoint;
    bool outdated; /* the state has seen more than the moments hold */

    /* Since session_begin(). */
    bool open;
    size_t moments_before;
    Footing before;

    char loss[160]; /* for the next report, or empty */
} History;
