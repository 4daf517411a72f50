#include "value/path.h"

static Str without_trailing_slashes(Str path)
{
    while (path.len > 1 && path.ptr[path.len - 1] == '/')
        path.len--;
    return path;
}

Str path_name(Str path)
{
    path = without_trailing_slashes(path);
    return str_skip(path, str_find_last_byte(path, '/') + 1);
}

Str path_parent(Str path)
{
    path = without_trailing_slashes(path);
    return without_trailing_slashes(str_slice(path, 0, str_find_last_byte(path, '/') + 1));
}

Str path_head(Str path)
{
    if (text_is_unknown(path))
        return path;
    Str head = str_slice(path, 0, str_find_last_byte(path, '/') + 1);
    Str trimmed = without_trailing_slashes(head);
    return str_is(trimmed, "/") ? head : trimmed;
}

/* Applies `..` to the path so far; false if it has to stay. */
static bool climb(Buf *tidy)
{
    Str path = {tidy->ptr, tidy->len};
    Str name = path_name(path);
    if (str_is(path, "/"))
        return true;
    if (path.len == 0 || str_is(name, "..") || text_has_open_hole(name))
        return false;
    tidy->len = path_parent(path).len;
    return true;
}

static Str tidied(Arena *arena, Str path, bool climbs)
{
    Buf tidy = {arena};
    if (str_at(path, 0) == '/')
        buf_byte(&tidy, '/');
    for (Str rest = path; rest.len;) {
        Str name = str_cut(&rest, '/');
        if (name.len == 0 || str_is(name, ".") || (climbs && str_is(name, "..") && climb(&tidy)))
            continue;
        if (tidy.len && tidy.ptr[tidy.len - 1] != '/')
            buf_byte(&tidy, '/');
        buf_add(&tidy, name);
    }
    return tidy.len ? buf_str(&tidy) : STR(".");
}

Str path_normalise(Arena *arena, Str path)
{
    return tidied(arena, path, true);
}

Str path_pure(Arena *arena, Str path)
{
    return tidied(arena, path, false);
}

Str path_join(Arena *arena, Str folder, Str name)
{
    if (folder.len == 0 || str_at(name, 0) == '/')
        return name;
    Buf joined = {arena};
    buf_add(&joined, folder);
    if (!str_ends(folder, STR("/")))
        buf_byte(&joined, '/');
    buf_add(&joined, name);
    return buf_str(&joined);
}

Str path_resolve(Arena *arena, Str cwd, Str path)
{
    return path_normalise(arena,
                          is_open_hole(str_at(path, 0)) ? path : path_join(arena, cwd, path));
}

Str path_expand_user(Arena *arena, Str home, Str path)
{
    if (!str_take(&path, STR("~")))
        return path;
    Str user = str_slice(path, 0, str_at(path, 0) == '\\' ? 0 : str_find_byte(path, '/'));
    if (user.len && !str_equal(user, path_name(home)))
        home = str_is(user, "root") ? STR("/root") : str_concat(arena, STR("/home/"), user);
    return str_concat(arena, home, str_skip(path, user.len));
}

bool path_within(Str path, Str folder)
{
    return folder.len && str_starts(path, folder) &&
           (path.len == folder.len || path.ptr[folder.len] == '/' || str_is(folder, "/"));
}

bool path_within_one_of(Str path, StrVec folders)
{
    for (size_t i = 0; i < folders.count; i++)
        if (path_within(path, folders.items[i]))
            return true;
    return false;
}

bool path_within_any_case(Str path, Str folder)
{
    return folder.len && (path.len == folder.len || str_at(path, folder.len) == '/') &&
           str_equal_nocase(str_slice(path, 0, folder.len), folder);
}

Place place_copy(Arena *arena, const Place *place)
{
    return (Place){str_copy(arena, place->workspace), str_copy(arena, place->cwd),
                   str_copy(arena, place->home), str_copy(arena, place->tmpdir), place->platform};
}

Str place_home(Arena *arena, const Place *place, Platform platform)
{
    if (platform != PLATFORM_WINDOWS || place->platform == platform)
        return place->home;
    Str above = path_home_above(place->workspace);
    return path_drive(above).len ? above
                                 : path_join(arena, STR("/mnt/c/Users"), path_name(place->home));
}

Str path_home_above(Str path)
{
    if (path_within(path, STR("/root")))
        return STR("/root");
    Str rest = str_skip(path, path_drive(path).len + 1), top = str_cut(&rest, '/');
    if (!rest.len || !(str_is(top, "home") || str_equal_nocase(top, STR("Users"))))
        return (Str){0};
    Str user = str_cut(&rest, '/');
    return (Str){path.ptr, (size_t)(user.ptr - path.ptr) + user.len};
}
