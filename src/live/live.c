/* All of a session but its steps. */
#include "live/live.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/limits.h"
#include "live/state.h"
#include "sandbox/system.h"

Live *live_new(const RunRequest *base)
{
    uint64_t random = 0;
    Live *live = getentropy(&random, sizeof random) == 0 ? malloc(sizeof *live) : NULL;
    if (!live)
        return NULL;
    *live = (Live){*base, arena_make(SIZE_MAX / 2, NULL)};
    snprintf(live->id, sizeof live->id, "%016" PRIx64, random);
    return live;
}

void live_free(Live *live)
{
    if (!live)
        return;
    live_close(live);
    arena_release(&live->arena);
    free(live);
}

Str live_start(Live *live)
{
    return live_ready(live);
}

Str live_restart(Live *live)
{
    Str error = live_ready(live);
    if (!error.len)
        live_clear(live);
    return error;
}

static Str fail_on_file(Live *live, const char *verb, Str path, int error)
{
    const char *reason = error == EXDEV    ? "it is not the path of a file in the workspace"
                         : error == ELOOP  ? "it is a link"
                         : error == EINVAL ? "it is not a regular file"
                         : error == EFBIG  ? "it does not fit the `disk` limit"
                                           : error_text(error);
    return live_fail(live, "cannot %s '%.*s': %s", verb,
                     STR_ARG(str_slice(path, 0, LIMIT_SHOWN_VALUE)), reason);
}

/* Filling the workspace would end the sandbox. */
static bool fits(const Live *live, size_t bytes)
{
    struct statvfs space;
    return bytes <= live->settled.limits.disk &&
           (fstatvfs(live->keeper->ports.workspace, &space) != 0 ||
            bytes + 128 * KIB <= (uint64_t)space.f_bavail * space.f_frsize);
}

Str live_upload(Live *live, Str path, Str contents)
{
    Str failure = live_ready(live);
    if (failure.len)
        return failure;
    Str relative = live_relative(live, path);
    int error = !relative.len               ? EXDEV
                : !fits(live, contents.len) ? EFBIG
                                            : sandbox_put(live->keeper->box, relative, contents);
    return error ? fail_on_file(live, "upload", path, error) : (Str){0};
}

Str live_download(Live *live, Arena *arena, Str path, Str *contents)
{
    Str failure = live_ready(live);
    if (failure.len)
        return failure;
    Str relative = live_relative(live, path);
    int error = relative.len ? workspace_read(arena, live->keeper->ports.workspace, relative,
                                              live->settled.limits.disk, contents)
                             : EXDEV;
    return error ? fail_on_file(live, "download", path, error) : (Str){0};
}
