/* Packed data is a series of members or frames, each of which says what it is and where it ends. */
#include "scan/files/unpack.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "os/file.h"

#define GZIP_MAGIC STR("\x1F\x8B")
#define ZIP_MEMBER STR("PK\3\4")

enum {
    BUFFER_BYTES = 192 * KIB, /* room for the longest header of a zip member */
    GZIP_WINDOW = 16 + MAX_WBITS,
    ZIP_HEADER_BYTES = 30,
    ZIP_DEFLATE = 8,
};

/* A frame, or one to skip, as parallel compressors put first. */
static bool is_zstd(Str head)
{
    return str_starts(head, STR("\x28\xB5\x2F\xFD")) ||
           ((str_at(head, 0) & 0xF0) == 0x50 && str_starts(str_skip(head, 1), STR("\x2A\x4D\x18")));
}

bool is_packed(Str head)
{
    return str_starts(head, GZIP_MAGIC) || is_zstd(head);
}

static void fail(Unpacker *from, const char *fault)
{
    if (from->state != UNPACK_END && !from->error)
        (void)snprintf(from->problem, sizeof from->problem, "the %s data %s", from->packing, fault);
    from->state = UNPACK_END;
}

static size_t read_raw(Unpacker *from, char *to, size_t wanted)
{
    size_t got = 0;
    if (from->fd < 0) {
        got = wanted < from->memory.len ? wanted : from->memory.len;
        if (got)
            memcpy(to, from->memory.ptr, got);
        from->memory = str_skip(from->memory, got);
    }
    for (size_t more = 1; from->fd >= 0 && got < wanted && more && !from->error;) {
        from->error = file_read_some(from->fd, to + got, wanted - got, &more);
        got += from->error ? 0 : more;
    }
    from->consumed += got;
    return got;
}

/* Whether that many bytes are pending, after reading more if need be. */
static bool fill(Unpacker *from, size_t wanted)
{
    size_t kept = from->pending.len;
    if (kept < wanted) {
        memmove(from->buffer, from->pending.ptr, kept);
        kept += read_raw(from, from->buffer + kept, BUFFER_BYTES - kept);
        from->pending = (Str){from->buffer, kept};
    }
    return kept >= wanted;
}

static void start_deflate(Unpacker *from, int window)
{
    inflateEnd(&from->zlib);
    from->state = UNPACK_DEFLATE;
    from->error = inflateInit2(&from->zlib, window) == Z_OK ? from->error : ENOMEM;
}

static size_t short_at(Str bytes, size_t at)
{
    return (unsigned char)str_at(bytes, at) | (size_t)(unsigned char)str_at(bytes, at + 1) << 8;
}

static void start_zip_member(Unpacker *from)
{
    fill(from, ZIP_HEADER_BYTES);
    size_t name_end = ZIP_HEADER_BYTES + short_at(from->pending, 26);
    size_t end = name_end + short_at(from->pending, 28);
    if (!fill(from, end + 1)) {
        fail(from, "ends too early");
        return;
    }
    Str name = str_slice(from->pending, ZIP_HEADER_BYTES, name_end);
    from->discarding = !str_starts(name, STR("samples/")) && !str_is(name, "header.json");
    if (short_at(from->pending, 8) == ZIP_DEFLATE)
        start_deflate(from, -MAX_WBITS);
    from->pending = str_skip(from->pending, end);
}

/* Returns true where a line must end. */
static bool start_next(Unpacker *from)
{
    bool is_zip = from->is_inspect_log;
    fill(from, 4);
    if (is_zip && str_starts(from->pending, ZIP_MEMBER)) {
        start_zip_member(from);
        bool ends_line = !from->discarding && from->has_line;
        from->has_line |= !from->discarding;
        return ends_line;
    }
    if (str_starts(from->pending, GZIP_MAGIC)) {
        start_deflate(from, GZIP_WINDOW);
    } else if (is_zstd(from->pending)) {
        from->zstd = from->zstd ? from->zstd : ZSTD_createDStream();
        from->error = from->zstd ? from->error : ENOMEM;
        from->state = UNPACK_ZSTD;
    } else if (is_zip ? str_starts(from->pending, STR("PK\1\2")) : !from->pending.len) {
        from->state = UNPACK_END;
    } else {
        fail(from, from->pending.len ? "is damaged" : "ends too early");
    }
    return false;
}

static size_t decode(Unpacker *from, char *to, size_t wanted)
{
    fill(from, 1);
    ZSTD_inBuffer in = {from->pending.ptr, from->pending.len};
    ZSTD_outBuffer out = {to, wanted};
    bool ended, damaged;
    if (from->state == UNPACK_ZSTD) {
        size_t status = ZSTD_decompressStream(from->zstd, &out, &in);
        ended = status == 0;
        damaged = ZSTD_isError(status);
    } else {
        z_stream *zlib = &from->zlib;
        zlib->next_in = (unsigned char *)from->pending.ptr;
        zlib->avail_in = (unsigned)in.size;
        zlib->next_out = (unsigned char *)to;
        zlib->avail_out = (unsigned)wanted;
        int status = inflate(zlib, Z_NO_FLUSH);
        in.pos = in.size - zlib->avail_in;
        out.pos = wanted - zlib->avail_out;
        ended = status == Z_STREAM_END;
        damaged = !ended && status != Z_OK && status != Z_BUF_ERROR;
    }
    from->pending = str_skip(from->pending, in.pos);
    from->produced += out.pos;
    for (size_t i = 0; from->is_inspect_log && i < out.pos; i++) /* some members are indented */
        to[i] = to[i] == '\n' ? ' ' : to[i];
    if (damaged || (!ended && !in.pos && !out.pos))
        fail(from, damaged ? "is damaged" : "ends too early");
    else if (from->produced > LIMIT_GZIP_FREE_BYTES &&
             from->produced / LIMIT_GZIP_RATIO > from->consumed)
        fail(from, "expands more than 200 times; unzip it first");
    else if (ended)
        from->state = UNPACK_BETWEEN;
    return from->discarding ? 0 : out.pos;
}

/* Reads the first bytes, which say whether the rest is packed. Returns them if it is not. */
static size_t start(Unpacker *from, char *to)
{
    Str head = {to, read_raw(from, to, 4)};
    from->packing = str_starts(head, GZIP_MAGIC)                          ? "gzip"
                    : is_zstd(head)                                       ? "zstd"
                    : from->is_inspect_log && str_equal(head, ZIP_MEMBER) ? "zip"
                                                                          : NULL;
    from->is_inspect_log &= str_equal(head, ZIP_MEMBER);
    from->state = from->packing ? UNPACK_BETWEEN : head.len < 4 ? UNPACK_END : UNPACK_PLAIN;
    if (!from->packing)
        return head.len;
    from->buffer = malloc(BUFFER_BYTES);
    if (from->buffer)
        from->pending = (Str){memcpy(from->buffer, to, head.len), head.len};
    else
        from->error = ENOMEM;
    return 0;
}

size_t unpack_read(Unpacker *from, char *to, size_t wanted)
{
    size_t got = from->state == UNPACK_START ? start(from, to) : 0;
    if (from->state == UNPACK_PLAIN)
        return got + read_raw(from, to + got, wanted - got);
    while (got < wanted && from->state != UNPACK_END && !from->error)
        if (from->state != UNPACK_BETWEEN)
            got += decode(from, to + got, wanted - got);
        else if (start_next(from))
            to[got++] = '\n';
    return got;
}

void unpack_close(Unpacker *from)
{
    inflateEnd(&from->zlib);
    ZSTD_freeDStream(from->zstd);
    free(from->buffer);
}
