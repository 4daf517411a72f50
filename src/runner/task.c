/* A ledger has one line for each run: the format's version, and milliseconds. Lines are appended
 * whole, so runs need no lock. */
#include "runner/task.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/sha256.h"
#include "os/file.h"

#define VERSION_PREFIX "v1 "

Str task_ledger(Arena *arena, Str task)
{
    Str state = str_of(getenv("XDG_STATE_HOME"));
    if (str_at(state, 0) != '/')
        state = str_concat(arena, str_of(getenv("HOME")), STR("/.local/state"));
    return str_format(arena, "%.*s/stile/tasks/%s", STR_ARG(state), sha256_of(task).hex);
}

int task_spent(Arena *arena, Str ledger, uint64_t *milliseconds)
{
    Str lines = {0};
    int fd, error = file_open(ledger.ptr, OPEN_LOG, &fd);
    error = error ? error : file_read_fd(arena, fd, 64 * MIB, &lines);
    file_close(fd);
    for (*milliseconds = 0; !error && lines.len;) {
        Str line = str_cut(&lines, '\n');
        int64_t run;
        if (!str_take(&line, STR(VERSION_PREFIX)) || !str_to_int(line, &run) || run < 0 ||
            __builtin_add_overflow(*milliseconds, run, milliseconds))
            error = EBADMSG;
    }
    return error;
}

int task_charge(Str ledger, uint64_t milliseconds)
{
    char line[32];
    snprintf(line, sizeof line, VERSION_PREFIX "%" PRIu64 "\n", milliseconds);
    int fd, error = file_open(ledger.ptr, OPEN_LOG, &fd);
    error = error ? error : file_write_fd(fd, str_of(line));
    file_close(fd);
    return error;
}
