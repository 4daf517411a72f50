/* Lines from a descriptor as they arrive, in bounded memory. Nothing here jumps. */
#pragma once

#include "base/str.h"

typedef struct {
    Str line;      /* without its line ending or a byte order mark; lasts until the next call */
    bool too_long; /* the line was past the limit, and `line` is empty */
    size_t number; /* from 1 */
    int error;     /* an errno value, once reading has failed */

    int fd;
    uint64_t allowance; /* how many more bytes may be read */
    char *buffer;
    size_t limit, capacity, start, searched, end;
    bool ended;
} LineReader;

LineReader lines_open(int fd, size_t limit);
/* Moves to the next line; the last needs no ending. False at the end, or on an error. */
bool lines_next(LineReader *reader);
/* Does not close the descriptor. */
void lines_release(LineReader *reader);
