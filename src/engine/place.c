/* The context that paths are judged in. */
#include <limits.h>
#include <stdlib.h>

#include "engine/check.h"
#include "os/folder.h"

/* Freeing one of these would free everything that matters. */
static bool is_too_broad(Str folder, Str home)
{
    return path_within(home, folder) ||
           str_among(folder, "/bin /boot /dev /etc /home /lib /lib32 /lib64 /libx32 /opt /proc "
                             "/root /run /sbin /srv /sys /usr /var /Users") ||
           str_among(path_parent(folder), "/home /Users");
}

static Str canonical(Arena *arena, Str path)
{
    return path.len ? path_resolve(arena, STR("/"), text_from_bytes(arena, path)) : path;
}

Place place_settle(Arena *arena, const Place *given)
{
    Place place = {canonical(arena, given->workspace), canonical(arena, given->cwd),
                   canonical(arena, given->home), canonical(arena, given->tmpdir)};
    if (place.home.len == 0)
        place.home = STR("/home/user");
    if (place.cwd.len == 0)
        place.cwd = place.workspace.len ? place.workspace : STR("/workspace");
    if (place.workspace.len == 0)
        place.workspace = place.cwd;
    if (is_too_broad(place.workspace, place.home) && !str_is(place.workspace, "/tmp"))
        place.workspace = (Str){0};
    if (is_too_broad(place.tmpdir, place.home))
        place.tmpdir = (Str){0};
    return place;
}

static Str enclosing_work_tree(Arena *arena, Str cwd, Str home)
{
    for (Str folder = cwd; !is_too_broad(folder, home); folder = path_parent(folder))
        if (entry_exists(path_join(arena, folder, STR(".git")).ptr))
            return folder;
    return cwd;
}

void place_discover(Arena *arena, Place *place)
{
    Str here = folder_current(arena);
    here = here.len ? here : STR("/");
    if (place->home.len == 0)
        place->home = str_of(getenv("HOME"));
    if (place->tmpdir.len == 0)
        place->tmpdir = str_of(getenv("TMPDIR"));
    Str *fields[] = {&place->workspace, &place->cwd, &place->home, &place->tmpdir};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i]->len)
            *fields[i] = path_resolve(arena, here, *fields[i]);

    if (place->cwd.len == 0)
        place->cwd =
            !place->workspace.len || path_within(here, place->workspace) ? here : place->workspace;
    if (place->workspace.len == 0)
        place->workspace =
            enclosing_work_tree(arena, place->cwd, place->home.len ? place->home : STR("/"));
}
