#include "scan/files/input.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/limits.h"
#include "extract/rewrite.h"

enum { READ_BYTES = 128 * KIB, ZIP_BUFFER_BYTES = 64 * KIB, GZIP_WINDOW = 16 + MAX_WBITS };

static size_t stop(Input *input, int error, const char *problem)
{
    input->ended = true;
    input->error = error;
    input->problem = problem;
    return 0;
}

/* Gives fewer than `wanted` only at the end. */
static size_t read_raw(Input *input, void *to, size_t wanted)
{
    size_t got = 0;
    if (input->fd < 0) {
        got = wanted < input->memory.len ? wanted : input->memory.len;
        if (got)
            memcpy(to, input->memory.ptr, got);
        input->memory = str_skip(input->memory, got);
    }
    while (input->fd >= 0 && got < wanted) {
        ssize_t count = read(input->fd, (char *)to + got, wanted - got);
        if (count < 0 && errno != EINTR)
            return stop(input, errno, NULL);
        if (count == 0)
            break;
        got += count > 0 ? (size_t)count : 0;
    }
    input->consumed += got;
    return got;
}

static size_t read_zipped(Input *input, char *to, size_t wanted)
{
    z_stream *zip = &input->zip;
    zip->next_out = (unsigned char *)to;
    zip->avail_out = (unsigned)wanted;
    while (zip->avail_out && !input->ended) {
        if (zip->avail_in == 0) {
            zip->next_in = input->zip_buffer;
            zip->avail_in = (unsigned)read_raw(input, input->zip_buffer, ZIP_BUFFER_BYTES);
        }
        if (input->error || (zip->avail_in == 0 && !input->in_member))
            break;
        int status = inflate(zip, Z_NO_FLUSH);
        input->in_member = status != Z_STREAM_END;
        if (status == Z_STREAM_END)
            inflateReset(zip); /* another member may follow */
        else if (status == Z_MEM_ERROR)
            stop(input, ENOMEM, NULL);
        else if (status != Z_OK)
            stop(input, 0,
                 status == Z_BUF_ERROR ? "the gzip data ends too early"
                                       : "the gzip data is damaged");
    }
    input->produced += wanted - zip->avail_out;
    if (input->produced > LIMIT_GZIP_FREE_BYTES &&
        input->produced / LIMIT_GZIP_RATIO > input->consumed)
        stop(input, 0, "the gzip data expands more than 200 times; unzip it first");
    return wanted - zip->avail_out;
}

/* Reads the first bytes, which say whether the rest is zipped. */
static size_t read_first(Input *input, char *to, size_t wanted)
{
    input->started = true;
    size_t got = read_raw(input, to, 2);
    if (!str_equal((Str){to, got}, STR("\x1F\x8B")))
        return got < 2 ? got : got + read_raw(input, to + got, wanted - got);
    input->zip_buffer = malloc(ZIP_BUFFER_BYTES);
    if (!input->zip_buffer || inflateInit2(&input->zip, GZIP_WINDOW) != Z_OK)
        return stop(input, ENOMEM, NULL);
    input->zipped = true;
    input->zip.next_in = memcpy(input->zip_buffer, to, got);
    input->zip.avail_in = (unsigned)got;
    return read_zipped(input, to, wanted);
}

static bool reserve(Input *input, Chunk *chunk, size_t more)
{
    if (chunk->data && chunk->capacity - chunk->len >= more)
        return true;
    size_t capacity = chunk->len + chunk->len / 2 + more + 1;
    char *data = realloc(chunk->data, capacity);
    if (!data)
        return stop(input, ENOMEM, NULL);
    chunk->data = data;
    chunk->capacity = capacity;
    return true;
}

/* Appends to the chunk, and returns what is new. */
static Str read_more(Input *input, Chunk *chunk)
{
    if (input->ended || !reserve(input, chunk, READ_BYTES))
        return (Str){0};
    char *to = chunk->data + chunk->len;
    size_t got = !input->started ? read_first(input, to, READ_BYTES)
                 : input->zipped ? read_zipped(input, to, READ_BYTES)
                                 : read_raw(input, to, READ_BYTES);
    input->ended |= got < READ_BYTES;
    chunk->len += got;
    return (Str){to, got};
}

Str input_peek(Input *input)
{
    if (!input->started)
        read_more(input, &input->ahead);
    return (Str){input->ahead.data, input->ahead.len};
}

static void replace_contents(Input *input, Chunk *chunk, Str bytes)
{
    chunk->len = 0;
    if (bytes.ptr && bytes.len && reserve(input, chunk, bytes.len)) {
        memcpy(chunk->data, bytes.ptr, bytes.len);
        chunk->len = bytes.len;
    }
}

static void start_chunk(Input *input, Chunk *chunk)
{
    replace_contents(input, chunk, input_peek(input));
    input->ahead.len = 0;
    chunk->line = input->ahead.line + 1;
    chunk->ordinal = input->ahead.ordinal;
    chunk->too_long = false;
}

static void skip_long_line(Input *input, Chunk *chunk)
{
    Str more;
    do {
        chunk->len = 0;
        more = read_more(input, chunk);
    } while (more.len && str_find_byte(more, '\n') == NOT_FOUND);
    take_line(&more);
    replace_contents(input, &input->ahead, more);
    input->ahead.line++;
    input->ahead.ordinal++;
    chunk->len = 0;
    chunk->too_long = true;
}

bool input_next_lines(Input *input, Chunk *chunk)
{
    start_chunk(input, chunk);
    for (Str more = {chunk->data, chunk->len};
         !input->ended && str_find_byte(more, '\n') == NOT_FOUND;) {
        if (chunk->len > LIMIT_DOCUMENT_BYTES) {
            skip_long_line(input, chunk);
            return true;
        }
        more = read_more(input, chunk);
    }
    Str text = {chunk->data, chunk->len};
    if (!input->ended) {
        chunk->len = str_find_last_byte(text, '\n') + 1;
        replace_contents(input, &input->ahead, str_skip(text, chunk->len));
    }
    for (Str rest = {chunk->data, chunk->len}; rest.len;) {
        Str line = take_line(&rest);
        input->ahead.line += str_ends(line, STR("\n"));
        input->ahead.ordinal += str_trim(line).len > 0;
    }
    return chunk->len > 0;
}

bool input_read_all(Input *input, Chunk *chunk)
{
    start_chunk(input, chunk);
    while (!input->ended && chunk->len <= LIMIT_DOCUMENT_BYTES)
        read_more(input, chunk);
    return chunk->len <= LIMIT_DOCUMENT_BYTES;
}

void input_close(Input *input)
{
    if (input->zipped)
        inflateEnd(&input->zip);
    free(input->zip_buffer);
    free(input->ahead.data);
}
