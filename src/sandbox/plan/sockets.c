#include "sandbox/plan/sockets.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "os/file.h"

static bool holds(const StrVec *paths, Str path)
{
    for (size_t i = 0; i < paths->count; i++)
        if (str_equal(paths->items[i], path))
            return true;
    return false;
}

StrVec host_sockets(Arena *arena)
{
    StrVec named = {0}, sockets = {0};
    Str table = {0};
    file_read(arena, "/proc/net/unix", 64 * MIB, &table);
    while (table.len) {
        /* Seven numbers, then the name. Every connection repeats its listener's. */
        Str line = str_cut(&table, '\n');
        size_t at = str_find(line, STR(" /"));
        if (at == NOT_FOUND || holds(&named, str_skip(line, at + 1)))
            continue;
        Str name = str_copy(arena, str_skip(line, at + 1));
        PUSH(arena, &named, name);
        char real[PATH_MAX];
        struct stat status;
        if (realpath(name.ptr, real) && stat(real, &status) == 0 && S_ISSOCK(status.st_mode) &&
            !holds(&sockets, str_of(real)))
            PUSH(arena, &sockets, str_copy(arena, str_of(real)));
    }
    return sockets;
}
