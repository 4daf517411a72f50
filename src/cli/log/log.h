/* The parts of `stile log`. */
#pragma once

#include "audit/review/filter.h"
#include "audit/review/walk.h"
#include "cli/cli.h"

/* A log that a command is reading. */
typedef struct {
    LogWalk walk;
    LogLine line;
    Arena scratch;     /* lasts until the next line */
    StrVec unfinished; /* runs, whose start stands for them */
    bool named;        /* by the user, who then expects it to exist */
} LogInput;

/* The operand or --log; or else the log that would be written from here. If there is none, the
 * walk's `error` is ENOENT. */
void log_open(LogInput *input, const Args *args);
/* Closes the log at its end. Fails if it cannot be read. */
bool log_next_line(LogInput *input);
/* Passes over records that the filter refuses and the starts of runs that ended, and warns of lines
 * that are not records. */
bool log_next_record(LogInput *input, const LogFilter *filter);

/* Opens the log, and reads the filtering options. */
LogFilter log_open_filtered(LogInput *input, const Args *args);
