/* One piece of code, sent to a live interpreter and followed to its end. */
#pragma once

#include "live/keeper.h"
#include "live/live.h"

typedef enum { UNINTERRUPTED, INTERRUPTED_LATE, INTERRUPTED_CANCELLED } Interruption;

typedef struct {
    Keeper *keeper;
    Arena *arena;
    const RunIo *io; /* for `on_output` and `cancel_fd` */
    size_t slot;
    uint64_t number, deadline; /* the latter by clock_milliseconds() */
    Str code;
    LiveStep *step; /* gets the result and the displays */

    /* What became of it. */
    bool answered; /* if not, the interpreter is dead, stuck or garbled, and must be unseated */
    bool whole;    /* it says that the code ran to its end */
    int exit_code;
    Interruption interruption;
} Exchange;

/* Never jumps: running out of memory leaves it unanswered. */
void exchange_run(Exchange *exchange);
