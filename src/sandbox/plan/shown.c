#include "sandbox/plan/shown.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/folder.h"
#include "sandbox/system.h"
#include "value/path.h"

enum { MAX_HOPS = 16, NEWEST_MINOR = 30 };

/* What a prefix has, by a name that tells its kind. Settings and credentials lie beside these. */
static const struct {
    const char *mark, *parts;
} layouts[] = {
    {"bin", "bin lib lib64 libexec include share pyvenv.cfg"},
    {"conda-meta", "conda-meta ssl etc/fonts x86_64-conda-linux-gnu aarch64-conda-linux-gnu"},
    {"shims", "shims versions version installs plugins"}, /* pyenv, rbenv, asdf and the like */
    {"pkg/tool", "pkg src go.env VERSION"},               /* Go */
    {"release", "release conf jmods"},                    /* a JDK */
    {"boot", "boot conf/logging"},                        /* Maven */
    {"Cellar", "Cellar opt"},                             /* Homebrew */
    {"nvvm", "nvvm targets"},                             /* CUDA */
};

Str path_below(Arena *arena, Str folder, const char *name)
{
    return str_copy(arena, path_join(arena, folder, str_of(name)));
}

bool folder_holds(Arena *arena, Str folder, const char *name)
{
    return access(path_below(arena, folder, name).ptr, F_OK) == 0;
}

Str python_library_with(Arena *arena, Str prefix, const char *name)
{
    for (int minor = NEWEST_MINOR; minor > 0; minor--)
        if (folder_holds(arena, prefix, str_format(arena, "lib/python3.%d/%s", minor, name).ptr))
            return str_format(arena, "python3.%d", minor);
    return (Str){0};
}

bool shown_has(const Shown *shown, Str path)
{
    Str rest = str_skip(path, 1);
    return path_within_one_of(path, shown->mounts) ||
           str_among(str_cut(&rest, '/'), "usr bin sbin lib lib64") ||
           path_within(path, STR("/etc/alternatives")) ||
           (shown->in_place && path_within(path, shown->granted));
}

/* Such a folder holds much else: the root, a home, ~/.local, or the project's own surroundings. */
static bool is_shared_folder(const Shown *shown, Str folder)
{
    Str home = entry_real_path(shown->arena, str_of(getenv("HOME")));
    Str real = entry_real_path(shown->arena, folder);
    return str_among(real, "/ /dev /etc /home /proc /run /sys /tmp /var /var/tmp") ||
           path_within(home, real) || str_is(path_name(real), ".local") ||
           (shown->granted.len > real.len && path_within(shown->granted, real));
}

bool shown_add(Shown *shown, Str path)
{
    path = str_copy(shown->arena, path);
    if (access(path.ptr, F_OK) != 0)
        return false;
    if (shown_has(shown, path))
        return true;
    if (path_passes_through(shown->arena, path, shown->granted) &&
        !path_within(entry_real_path(shown->arena, path), shown->granted))
        return false;
    if (is_shared_folder(shown, path))
        return false;
    PUSH(shown->arena, &shown->mounts, path);
    return true;
}

void shown_add_installation(Shown *shown, Str prefix)
{
    Arena *arena = shown->arena;
    if (is_shared_folder(shown, prefix)) {
        /* As `./configure --prefix ~/.local` and npm leave theirs. */
        static const char *const parts[] = {"bin", "lib/node_modules"};
        Str python = python_library_with(arena, prefix, "os.py");
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            shown_add(shown, path_below(arena, prefix, parts[i]));
        if (python.len)
            shown_add(shown, path_below(arena, prefix, "lib"));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        for (Str parts = folder_holds(arena, prefix, layouts[i].mark) ? str_of(layouts[i].parts)
                                                                      : (Str){0};
             parts.len;)
            shown_add(shown, path_join(arena, prefix, str_cut(&parts, ' ')));
}

static bool is_python_prefix(Arena *arena, Str prefix)
{
    return folder_holds(arena, prefix, "pyvenv.cfg") ||
           python_library_with(arena, prefix, "os.py").len;
}

Str shown_add_program(Shown *shown, Str program)
{
    Arena *arena = shown->arena;
    bool doubtful = false;
    for (int hop = 0; hop < MAX_HOPS; hop++) {
        Str folder = path_parent(program), prefix = path_parent(folder);
        Str target = entry_link_target(arena, program.ptr);
        doubtful |= path_passes_through(arena, program, shown->granted);
        bool is_installed =
            str_is(path_name(folder), "bin") && (!doubtful || is_python_prefix(arena, prefix));
        if (!shown_has(shown, program) && is_installed &&
            !(target.len && is_shared_folder(shown, prefix)))
            shown_add_installation(shown, prefix);
        if (!target.len)
            return shown_has(shown, program) || (!doubtful && shown_add(shown, program)) ? program
                                                                                         : (Str){0};
        if (!shown_has(shown, program))
            PUSH(arena, &shown->links, (ShownLink){program, target});
        program = str_copy(arena, path_resolve(arena, folder, target));
    }
    return (Str){0};
}
