/* A file's bytes, unpacked, in chunks of whole lines. Nothing here jumps. */
#pragma once

#include "scan/files/unpack.h"

/* Owns `data`, and reuses it from one chunk to the next. */
typedef struct {
    char *data;
    size_t len, capacity;
    uint32_t line;  /* the number of its first line */
    size_t ordinal; /* how many lines before it are not blank */
    bool too_long;  /* it stands for one line that was past the limit */
} Chunk;

/* Start one with `bytes`. */
typedef struct {
    Unpacker bytes;
    bool started, by_lines, ended;
    Chunk ahead; /* read, but not yet given out */
} Input;

/* The start of the contents, which stay to be read. */
Str input_peek(Input *input);
/* False once there is no more. The boundaries depend only on the contents. */
bool input_next_lines(Input *input, Chunk *chunk);
/* All that is left; false if that is past the limit. */
bool input_read_all(Input *input, Chunk *chunk);
/* Leaves `fd` open. */
void input_close(Input *input);
