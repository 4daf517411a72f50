#include "os/lines.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 64 << 10 };

LineReader lines_open(int fd, size_t limit)
{
    return (LineReader){.fd = fd, .limit = limit, .allowance = UINT64_MAX};
}

void lines_release(LineReader *reader)
{
    free(reader->buffer);
    reader->buffer = NULL;
}

/* Moves the unfinished line to the front, or forgets it if it is too long already. */
static bool make_room(LineReader *reader)
{
    size_t pending = reader->end - reader->start;
    reader->too_long |= pending > reader->limit;
    if (reader->too_long)
        pending = 0;
    if (pending && reader->start)
        memmove(reader->buffer, reader->buffer + reader->start, pending);
    reader->start = 0;
    reader->searched = reader->end = pending;
    if (pending < reader->capacity)
        return true;

    size_t capacity = reader->capacity ? reader->capacity * 2 : FIRST_CAPACITY;
    char *larger = realloc(reader->buffer, capacity);
    if (!larger) {
        reader->error = ENOMEM;
        return false;
    }
    reader->buffer = larger;
    reader->capacity = capacity;
    return true;
}

static bool fill(LineReader *reader)
{
    if (!make_room(reader))
        return false;
    size_t room = reader->capacity - reader->end;
    ssize_t got = read(reader->fd, reader->buffer + reader->end,
                       room < reader->allowance ? room : (size_t)reader->allowance);
    if (got >= 0) {
        reader->ended = got == 0;
        reader->end += (size_t)got;
        reader->allowance -= (size_t)got;
    } else if (errno == EAGAIN) {
        poll(&(struct pollfd){reader->fd, POLLIN}, 1, -1);
    } else if (errno != EINTR) {
        reader->error = errno;
    }
    return !reader->error;
}

static void take_line(LineReader *reader, size_t end)
{
    Str line = {reader->buffer + reader->start, end - reader->start};
    reader->start = reader->searched = end + (end < reader->end);
    reader->too_long |= line.len > reader->limit;
    str_take(&line, STR("\xEF\xBB\xBF"));
    line.len -= str_ends(line, STR("\r"));
    reader->line = reader->too_long ? (Str){0} : line;
    reader->number++;
}

bool lines_next(LineReader *reader)
{
    reader->too_long = false;
    do {
        Str unsearched = str_skip((Str){reader->buffer, reader->end}, reader->searched);
        size_t newline = str_find_byte(unsearched, '\n');
        if (newline != NOT_FOUND) {
            take_line(reader, reader->searched + newline);
            return true;
        }
        if (reader->ended) {
            bool unfinished = reader->start < reader->end || reader->too_long;
            if (unfinished)
                take_line(reader, reader->end);
            return unfinished;
        }
    } while (fill(reader));
    return false;
}
