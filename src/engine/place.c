/* The context that paths are judged in. */
#include <limits.h>
#include <stdlib.h>

#include "engine/check.h"
#include "os/folder.h"
#include "policy/fit/fit.h"

/* Freeing one of these would free everything that matters. */
static bool is_too_broad(Str folder, Str home)
{
    return path_within(home, folder) ||
           str_among(folder, "/bin /boot /dev /etc /home /lib /lib32 /lib64 /libx32 /opt /proc "
                             "/root /run /sbin /srv /sys /usr /var /Users") ||
           str_among(path_parent(folder), "/home /Users");
}

/* The same, by the platform's own list. Under WSL, a whole drive of data may be a workspace. */
static bool is_platforms_own(Arena *arena, const Policy *policy, const Place *place, Str folder)
{
    if (!folder.len || platform_of_path(place->platform, folder) == PLATFORM_LINUX)
        return false;
    if (place->platform == PLATFORM_WINDOWS && path_drive(folder).len == folder.len)
        return true;
    Matcher matcher = {arena, policy, &(RegexCache){0}};
    PathSubject subject = path_subject(folder, place, true, false);
    return path_home_above(folder).len == folder.len ||
           fit_covers(&matcher, &policy_list(policy, STR("system-folders"))->patterns, &subject) >=
               FIT_SOME;
}

static Str canonical(Arena *arena, const Policy *policy, const Place *place, Str path)
{
    if (!path.len)
        return path;
    Platform spelling = platform_shown_by(path) == PLATFORM_WINDOWS && path.ptr[0] != '/'
                            ? PLATFORM_WINDOWS
                            : place->platform;
    path = path_read(arena, spelling, (Str){0}, text_from_bytes(arena, path));
    return policy_respell(policy, arena, place, path_resolve(arena, STR("/"), path));
}

/* For a machine that was not described. */
static const Place usual_places[] = {
    [PLATFORM_LINUX] = {STR_INIT("/workspace"), .home = STR_INIT("/home/user")},
    [PLATFORM_MACOS] = {STR_INIT("/workspace"), .home = STR_INIT("/Users/user")},
    [PLATFORM_WINDOWS] = {STR_INIT("/mnt/c/workspace"), .home = STR_INIT("/mnt/c/Users/user")},
};

Place place_settle(Arena *arena, const Policy *policy, const Place *given)
{
    Place place = {.platform = given->platform ? given->platform : PLATFORM_HOST};
    place.home = canonical(arena, policy, &place, given->home);
    place.workspace = canonical(arena, policy, &place, given->workspace);
    place.cwd = canonical(arena, policy, &place, given->cwd);
    place.tmpdir = canonical(arena, policy, &place, given->tmpdir);
    const Place *usual = &usual_places[place.platform];
    if (place.cwd.len == 0)
        place.cwd = place.workspace.len ? place.workspace : usual->workspace;
    if (place.workspace.len == 0)
        place.workspace = place.cwd;
    if (place.home.len == 0 && place.platform != PLATFORM_LINUX)
        place.home = path_home_above(place.workspace);
    if (place.home.len == 0)
        place.home = usual->home;
    if ((is_too_broad(place.workspace, place.home) && !str_is(place.workspace, "/tmp")) ||
        is_platforms_own(arena, policy, &place, place.workspace))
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
    /* This machine's home says nothing of another's, unless the code is judged right here. */
    bool is_here = !place->platform || place->platform == PLATFORM_HOST ||
                   (!place->workspace.len && !place->cwd.len);
    if (place->home.len == 0 && is_here)
        place->home = str_of(getenv("HOME"));
    if (place->tmpdir.len == 0 && is_here)
        place->tmpdir = str_of(getenv("TMPDIR"));
    Str *fields[] = {&place->workspace, &place->cwd, &place->home, &place->tmpdir};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i]->len)
            *fields[i] =
                path_resolve(arena, here, path_read(arena, place->platform, here, *fields[i]));

    if (place->cwd.len == 0)
        place->cwd =
            !place->workspace.len || path_within(here, place->workspace) ? here : place->workspace;
    if (place->workspace.len == 0)
        place->workspace =
            enclosing_work_tree(arena, place->cwd, place->home.len ? place->home : STR("/"));
}
