/* The lines of `stile session`: one request in, and one answer out. */
#pragma once

#include "live/live.h"
#include "os/lines.h"

typedef struct {
    Live *live;
    int output;
    int cancel_fd; /* interrupts a step once it is readable */
    int error;     /* an errno value, once writing has failed */
} Conversation;

/* Answers the reader's present line, unless that is blank. Never jumps. */
void conversation_take(Conversation *conversation, const LineReader *reader);
