#include "value/platform.h"

#define MOUNTS "/mnt/"
#define SHARES "/mnt/unc/"

static const char *const names[] = {"", "linux", "macos", "windows"};

const char *platform_name(Platform platform)
{
    return names[platform];
}

Platform platform_from_name(Str name)
{
    for (Platform platform = PLATFORM_LINUX; platform < COUNT_OF(names); platform++)
        if (str_equal_nocase(name, str_of(names[platform])))
            return platform;
    return PLATFORM_UNSTATED;
}

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool has_drive_letter(Str path)
{
    return str_at(path, 1) == ':' && is_alpha(path.ptr[0]);
}

/* `h:/tmp` is more likely a host or a volume. */
static bool starts_at_drive(Str path)
{
    return has_drive_letter(path) &&
           (str_at(path, 2) == '\\' || (str_at(path, 2) == '/' && path.ptr[0] <= 'Z'));
}

/* Whether the first name is one letter. */
static bool starts_with_letter(Str path)
{
    return is_alpha(str_at(path, 0)) && (path.len == 1 || path.ptr[1] == '/');
}

Str path_drive(Str path)
{
    Str rest = path;
    return str_at(path, 1) == 'm' && str_take(&rest, STR(MOUNTS)) && starts_with_letter(rest)
               ? str_slice(path, 0, sizeof MOUNTS)
               : (Str){0};
}

Platform platform_of_path(Platform machine, Str path)
{
    return path_drive(path).len ? PLATFORM_WINDOWS : machine;
}

bool path_is_absolute(Str path)
{
    return str_at(path, 0) == '/' || str_starts(path, STR("\\\\")) ||
           (has_drive_letter(path) && is_separator(str_at(path, 2)));
}

Platform platform_shown_by(Str path)
{
    if (str_at(path, 0) != '/')
        return path_is_absolute(path) ? PLATFORM_WINDOWS : PLATFORM_UNSTATED;
    Str rest = str_skip(path, 1);
    if (str_starts(rest, STR("cygdrive/")) ||
        (is_alpha(str_at(rest, 0)) && str_at(rest, 1) == ':') ||
        (starts_with_letter(rest) && str_starts(str_skip(rest, 1), STR("/Users/"))))
        return PLATFORM_WINDOWS;
    Str top = str_cut(&rest, '/');
    if (str_among(top, "Users Volumes private") || str_starts(path, STR("/var/folders/")))
        return PLATFORM_MACOS;
    return str_among(top, "home root mnt") ? PLATFORM_LINUX : PLATFORM_UNSTATED;
}

static void add_drive(Buf *out, char letter)
{
    buf_format(out, MOUNTS "%c", to_lower(letter));
}

/* What follows `\\`: a device, a distribution of WSL, a drive's own share, or another share. */
static Str take_share(Buf *out, Str rest)
{
    Str after = rest, host = str_lower(out->arena, str_cut(&after, '/'));
    if (str_among(host, "? .")) {
        if (has_drive_letter(after) && after.len > 2) {
            add_drive(out, after.ptr[0]);
            return str_skip(after, 2);
        }
        if (str_equal_nocase(str_slice(after, 0, 4), STR("unc/")))
            return take_share(out, str_skip(after, 4));
        buf_text(out, "/dev/");
        return str_equal_nocase(after, STR("nul")) ? STR("null") : after;
    }
    if (starts_with_letter(host)) { /* Git Bash's way to keep `/c` from being taken for a path */
        add_drive(out, host.ptr[0]);
        return str_skip(rest, 1);
    }
    Str below = after, share = str_cut(&below, '/');
    bool is_drive = str_among(host, "localhost 127.0.0.1") && share.len == 2 &&
                    is_alpha(share.ptr[0]) && share.ptr[1] == '$';
    if (!is_drive && !str_among(host, "wsl$ wsl.localhost")) {
        buf_text(out, SHARES);
        return rest;
    }
    if (is_drive)
        add_drive(out, share.ptr[0]);
    buf_byte(out, '/');
    return below;
}

/* Writes the canonical root, if there is one, and returns the rest. `path` has only slashes. */
static Str take_root(Buf *out, Str cwd, Str path, bool had_backslash)
{
    /* No name holds a colon, so a drive further on was joined to a folder, which it replaces. */
    for (size_t at = path.len; at-- > 0;)
        if (path.ptr[at] == '/' && has_drive_letter(str_skip(path, at + 1)) &&
            str_at(path, at + 3) == '/')
            return take_root(out, cwd, str_skip(path, at + 1), false);
    Str drive = path_drive(cwd), rest = path;
    if (has_drive_letter(path)) {
        bool is_here = drive.len && drive.ptr[drive.len - 1] == to_lower(path.ptr[0]);
        if (is_here && str_at(path, 2) != '/')
            buf_add(out, cwd);
        else
            add_drive(out, path.ptr[0]);
        if (path.len > 2 && path.ptr[2] != '/')
            buf_byte(out, '/');
        return str_skip(path, 2);
    }
    if (!str_take(&rest, STR("/")))
        return path;
    if (str_at(rest, 0) == '/' && rest.len > 1 && rest.ptr[1] != '/')
        return take_share(out, str_skip(rest, 1));
    if (had_backslash) {
        buf_add(out, drive.len ? drive : STR(MOUNTS "c"));
        return path;
    }
    /* As Git Bash and Cygwin name drives. */
    str_take(&rest, STR("cygdrive/"));
    if (starts_with_letter(rest)) {
        add_drive(out, rest.ptr[0]);
        return str_skip(rest, 1);
    }
    return path;
}

/* Windows drops the dots and spaces at the end of a name, and `*.*` is every name. */
static Str as_opened(Str name)
{
    static const char any_name[] = {GLOB_ANY, '.', GLOB_ANY, 0};
    if (str_is(name, any_name))
        return str_slice(name, 0, 1);
    Str kept = str_slice(name, 0, str_find(name, STR("::")));
    while (str_ends(kept, STR(".")) || str_ends(kept, STR(" ")))
        kept.len--;
    return kept.len ? kept : name;
}

Str path_read(Arena *arena, Platform platform, Str cwd, Str path)
{
    if (platform != PLATFORM_WINDOWS && !starts_at_drive(path))
        return path;
    Buf out = {arena};
    Str rest =
        take_root(&out, cwd, str_replace_byte(arena, path, '\\', '/'), str_at(path, 0) == '\\');
    while (rest.len) {
        size_t end = str_find_byte(rest, '/');
        buf_add(&out, as_opened(str_cut(&rest, '/')));
        if (end != NOT_FOUND)
            buf_byte(&out, '/');
    }
    return buf_str(&out);
}

Str path_spelt(Arena *arena, Platform platform, Str path)
{
    if (platform != PLATFORM_WINDOWS)
        return path;
    Str drive = path_drive(path);
    Buf out = {arena};
    if (drive.len) {
        buf_format(&out, "%c:\\", to_lower(drive.ptr[drive.len - 1]) - 'a' + 'A');
        path = str_skip(path, drive.len + 1);
    } else if (str_take(&path, STR(SHARES))) {
        buf_text(&out, "\\\\");
    } else if (str_at(path, 0) == '/') {
        return path;
    }
    buf_add(&out, str_replace_byte(arena, path, '/', '\\'));
    return buf_str(&out);
}
