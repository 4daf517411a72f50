#include "policy/load/trust.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "os/file.h"
#include "os/folder.h"
#include "value/path.h"

/* The XDG specification says to ignore a relative folder, which here could be the project's. */
static Str in_user_folder(Arena *arena, const char *variable, const char *fallback,
                          const char *name)
{
    Str folder = str_of(getenv(variable)), home = str_of(getenv("HOME"));
    if (str_at(folder, 0) != '/' && str_at(home, 0) != '/')
        return (Str){0};
    if (str_at(folder, 0) != '/')
        folder = path_join(arena, home, str_of(fallback));
    return str_copy(arena, path_resolve(arena, path_normalise(arena, folder), str_of(name)));
}

Str path_on_disk(Arena *arena, Str path)
{
    Str real = entry_real_path(arena, path);
    if (real.len)
        return real;
    Str here = folder_current(arena);
    return str_copy(arena, path_resolve(arena, here.len ? here : STR("/"), path));
}

Str user_policy_path(Arena *arena)
{
    return in_user_folder(arena, "XDG_CONFIG_HOME", ".config", "stile/policy.yaml");
}

Str trust_store_path(Arena *arena)
{
    return in_user_folder(arena, "XDG_STATE_HOME", ".local/state", "stile/trust");
}

Str waiver_store_path(Arena *arena)
{
    return in_user_folder(arena, "XDG_STATE_HOME", ".local/state", "stile/waivers");
}

static const char *record_path(Arena *arena, Str file)
{
    Str store = trust_store_path(arena);
    return store.len ? str_format(arena, "%s/%s", store.ptr, sha256_of(file).hex).ptr : NULL;
}

static Str record_text(Arena *arena, Str file, Digest digest)
{
    return str_format(arena, "stile-trust 1\n%s  %.*s\n", digest.hex, STR_ARG(file));
}

bool trust_holds(Arena *arena, Str file, Digest digest)
{
    const char *path = record_path(arena, file);
    Str record;
    return path && file_read_regular(arena, path, (size_t)2 * PATH_MAX, &record) == 0 &&
           str_equal(record, record_text(arena, file, digest));
}

int trust_grant(Arena *arena, Str file, Digest digest)
{
    const char *path = record_path(arena, file);
    int error = path ? file_make_parents(path, 0700) : ENOENT;
    return error ? error : file_replace(path, record_text(arena, file, digest), 0600);
}

int trust_revoke(Arena *arena, Str file)
{
    const char *path = record_path(arena, file);
    return path ? file_remove(path) : ENOENT;
}
