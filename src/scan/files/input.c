#include "scan/files/input.h"

#include <errno.h>
#include <stdlib.h>

#include "base/limits.h"
#include "extract/rewrite.h"

enum { READ_BYTES = 128 * KIB };

static bool reserve(Input *input, Chunk *chunk, size_t more)
{
    if (chunk->data && chunk->capacity - chunk->len >= more)
        return true;
    size_t capacity = chunk->len + chunk->len / 2 + more + 1;
    char *data = realloc(chunk->data, capacity);
    if (!data) {
        input->bytes.error = ENOMEM;
        return false;
    }
    chunk->data = data;
    chunk->capacity = capacity;
    return true;
}

/* Appends to the chunk, and returns what is new. */
static Str read_more(Input *input, Chunk *chunk)
{
    input->ended = input->ended || !reserve(input, chunk, READ_BYTES);
    if (input->ended)
        return (Str){0};
    char *to = chunk->data + chunk->len;
    size_t got = unpack_read(&input->bytes, to, READ_BYTES), back = chunk->len > 0;
    input->started = true;
    input->ended = got < READ_BYTES;
    chunk->len += got;
    if (!input->by_lines)
        return (Str){to, got};
    mend_returns(to - back, got + back); /* the byte before may prove to have ended a line */
    return (Str){to - back, got + back};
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
    if (!input->by_lines && chunk->len)
        mend_returns(chunk->data, chunk->len);
    input->by_lines = true;
    for (Str more = {chunk->data, chunk->len};
         !input->ended && str_find_byte(more, '\n') == NOT_FOUND;) {
        if (chunk->len > LIMIT_DOCUMENT_BYTES) {
            skip_long_line(input, chunk);
            return true;
        }
        more = read_more(input, chunk);
    }
    /* Other threads wait meanwhile, so this is one pass. */
    for (Str rest = {chunk->data, chunk->len}; rest.len;) {
        Str line = take_line(&rest);
        bool is_whole = str_ends(line, STR("\n"));
        if (!is_whole && !input->ended) {
            replace_contents(input, &input->ahead, line);
            chunk->len -= line.len;
            break;
        }
        input->ahead.line += is_whole;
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
    unpack_close(&input->bytes);
    free(input->ahead.data);
}
