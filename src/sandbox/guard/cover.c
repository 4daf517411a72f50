#include "sandbox/guard/cover.h"

#include <errno.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "os/file.h"
#include "os/folder.h"
#include "sandbox/start/errand.h"

/* The canonical paths, without repeats, of those that were bound by an absolute path in our network
 * namespace. The kernel lists these, so no folder has to be searched. */
static StrVec host_sockets(Arena *arena)
{
    StrVec named = {0}, sockets = {0};
    Str table = {0};
    file_read(arena, "/proc/net/unix", 64 * MIB, &table);
    while (table.len) {
        /* Seven numbers, then the name. Every connection repeats its listener's. */
        Str line = str_cut(&table, '\n');
        size_t at = str_find(line, STR(" /"));
        if (at == NOT_FOUND || strs_have(named, str_skip(line, at + 1)))
            continue;
        Str name = str_copy(arena, str_skip(line, at + 1));
        PUSH(arena, &named, name);
        Str real = entry_real_path(arena, name);
        struct stat status;
        if (real.len && stat(real.ptr, &status) == 0 && S_ISSOCK(status.st_mode) &&
            !strs_have(sockets, real))
            PUSH(arena, &sockets, real);
    }
    return sockets;
}

/* One that has gone, or that the sandbox has no right to reach, needs no cover. */
static bool cover_all(const void *context, Doors *doors)
{
    (void)doors;
    const StrVec *paths = context;
    for (size_t i = 0; i < paths->count; i++)
        if (mount("/dev/null", paths->items[i].ptr, NULL, MS_BIND, NULL) != 0 && errno != ENOENT &&
            errno != EACCES)
            return false;
    return true;
}

int cover_sockets(pid_t driver, const Plan *plan)
{
    const SandboxSettings *settings = &plan->job->settings;
    StrVec sockets = host_sockets(plan->arena), inside = {0};
    for (size_t i = 0; i < sockets.count; i++) {
        Str socket = sockets.items[i];
        if (strs_have(settings->read, socket))
            continue;
        if (path_within(socket, plan->git_folder) || path_within_one_of(socket, settings->read))
            PUSH(plan->arena, &inside, socket);
        if (path_within(socket, settings->write))
            PUSH(plan->arena, &inside,
                 str_concat(plan->arena, plan->workspace, str_skip(socket, settings->write.len)));
    }
    return inside.count ? errand_run(driver, NULL, cover_all, &inside, NULL) : 0;
}
