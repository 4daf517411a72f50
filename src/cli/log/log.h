/* The parts of `stile log`. */
#pragma once

#include "audit/review/filter.h"
#include "audit/review/walk.h"
#include "cli/cli.h"

int log_show_command(int argc, char **argv);
int log_stats_command(int argc, char **argv);
int log_verify_command(int argc, char **argv);

/* A log that a command is reading. */
typedef struct {
    LogWalk walk;
    LogLine line;
    Arena scratch;     /* lasts until the next line */
    StrVec unfinished; /* runs, whose start stands for them */
    bool named;        /* by the user, who then expects it to exist */
} LogInput;

#define LOG_OPTION(path)                                                                           \
    {                                                                                              \
        "log", "FILE", "The same as giving FILE", .text = (path)                                   \
    }

/* The operand or `path`; or else the log that would be written from here. If there is none, the
 * walk's `error` is ENOENT. */
void log_open(LogInput *input, const Args *args, Str path);
/* Closes the log at its end. Fails if it cannot be read. */
bool log_next_line(LogInput *input);
/* Passes over records that the filter refuses and the starts of runs that ended, and warns of lines
 * that are not records. */
bool log_next_record(LogInput *input, const LogFilter *filter);

/* Parses a command line that has the filtering options beside its own, and opens the log. */
Args log_open_filtered(LogInput *input, LogFilter *filter, Usage usage, int argc, char **argv);
