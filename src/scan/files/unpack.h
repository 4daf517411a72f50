/* A file's bytes, with gzip and zstd undone. Nothing here jumps. */
#pragma once

#include <zlib.h>
#include <zstd.h>

#include "base/str.h"

/* Start one with `fd`, or with -1 and `memory`. */
typedef struct {
    int fd;
    Str memory;
    bool is_inspect_log; /* a zip archive, whose header and samples are given a line each */

    enum {
        UNPACK_START,
        UNPACK_PLAIN,
        UNPACK_BETWEEN,
        UNPACK_DEFLATE,
        UNPACK_ZSTD,
        UNPACK_END
    } state;
    const char *packing; /* its name */
    bool discarding, has_line;
    char *buffer;
    Str pending; /* in the buffer */
    z_stream zlib;
    ZSTD_DStream *zstd;
    uint64_t consumed, produced;

    int error;        /* an errno value */
    char problem[96]; /* the contents are damaged, or past a limit */
} Unpacker;

bool is_packed(Str head);
/* Gives fewer than `wanted` only at the end. */
size_t unpack_read(Unpacker *from, char *to, size_t wanted);
/* Leaves `fd` open. */
void unpack_close(Unpacker *from);
