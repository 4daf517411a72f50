#include "sandbox/plan/interpreter.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/folder.h"
#include "sandbox/system.h"
#include "value/path.h"

static Str start_of(Arena *arena, Str path)
{
    char buffer[1024];
    return str_copy(arena, read_into(AT_FDCWD, path.ptr, buffer, sizeof buffer));
}

/* The version that pyenv would choose here. */
static Str pyenv_version(Arena *arena, Str root)
{
    Str versions = str_of(getenv("PYENV_VERSION"));
    if (versions.len)
        return str_cut(&versions, ':');
    for (Str folder = folder_current(arena); folder.len > 1 && !versions.len;
         folder = path_parent(folder))
        versions = start_of(arena, path_below(arena, folder, ".python-version"));
    if (!versions.len)
        versions = start_of(arena, path_below(arena, root, "version"));
    return str_trim(str_cut(&versions, '\n'));
}

/* A script is a version manager's shim, which needs the real home. Gives what pyenv's stands for,
 * and the empty string for others. */
static Str past_shim(Arena *arena, Str program)
{
    if (!str_starts(start_of(arena, program), STR("#!")))
        return program;
    Str root = path_parent(path_parent(program));
    Str version = pyenv_version(arena, root), name = path_name(program);
    Str real = str_format(arena, "%.*s/versions/%.*s/bin/%.*s", STR_ARG(root), STR_ARG(version),
                          STR_ARG(name));
    /* A project's .python-version must not choose what is mounted. */
    bool plain = is_word(str_at(version, 0)) && str_find_byte(version, '/') == NOT_FOUND;
    return plain && access(real.ptr, X_OK) == 0 ? real : (Str){0};
}

/* The nearest. One that is a link to an environment elsewhere is taken at its own place. */
static Str project_python(const Shown *shown, Str start)
{
    static const char *const names[] = {".venv", "venv", "env"};
    Arena *arena = shown->arena;
    if (path_within(str_of(getenv("VIRTUAL_ENV")), shown->granted))
        return (Str){0};
    for (Str folder = start; path_within(folder, shown->granted); folder = path_parent(folder)) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            Str venv = entry_real_path(arena, path_below(arena, folder, names[i]));
            if (venv.len && folder_holds(arena, venv, "pyvenv.cfg"))
                return path_below(arena, venv, "bin/python3");
        }
    }
    return (Str){0};
}

static Str choose(const Shown *shown, Str choice, Str start)
{
    Arena *arena = shown->arena;
    StrVec candidates = {0};
    if (str_find_byte(choice, '/') != NOT_FOUND) {
        PUSH(arena, &candidates, path_resolve(arena, folder_current(arena), choice));
    } else if (choice.len) {
        candidates = programs_on_path(arena, str_copy(arena, choice).ptr, (Str){0});
    } else {
        static const char *const active[] = {"VIRTUAL_ENV", "CONDA_PREFIX"};
        PUSH(arena, &candidates, project_python(shown, start));
        for (size_t i = 0; i < COUNT_OF(active); i++)
            if (str_at(str_of(getenv(active[i])), 0) == '/')
                PUSH(arena, &candidates,
                     path_below(arena, str_of(getenv(active[i])), "bin/python3"));
        StrVec on_path = programs_on_path(arena, "python3", (Str){0});
        for (size_t i = 0; i < on_path.count; i++)
            PUSH(arena, &candidates, on_path.items[i]);
        PUSH(arena, &candidates, STR("/usr/bin/python3"));
    }
    for (size_t i = 0; i < candidates.count; i++) {
        Str path = str_copy(arena, path_normalise(arena, candidates.items[i]));
        path = candidates.items[i].len && access(path.ptr, X_OK) == 0 ? past_shim(arena, path)
                                                                      : (Str){0};
        if (path.len)
            return path;
    }
    return (Str){0};
}

/* An environment made with --copies has no link to the installation that it came from. */
static void show_venv_base(Shown *shown, Str venv)
{
    Arena *arena = shown->arena;
    for (Str lines = start_of(arena, path_below(arena, venv, "pyvenv.cfg")); lines.len;) {
        Str value = str_cut(&lines, '\n');
        if (!str_is(str_trim(str_cut(&value, '=')), "home") || str_at(str_trim(value), 0) != '/')
            continue;
        Str base = entry_real_path(arena, path_below(arena, str_trim(value), "python3"));
        Str prefix = path_parent(path_parent(base));
        if (base.len && !shown_has(shown, base) && python_library_with(arena, prefix, "os.py").len)
            shown_add_installation(shown, prefix);
    }
}

static Str find_user_site(Arena *arena, Str library)
{
    Str home = str_of(getenv("HOME"));
    Str site =
        str_format(arena, "%.*s/.local/lib/%.*s/site-packages", STR_ARG(home), STR_ARG(library));
    bool used = str_at(home, 0) == '/' && library.len && !getenv("PYTHONNOUSERSITE");
    return used && access(site.ptr, X_OK) == 0 ? site : (Str){0};
}

SandboxPython python_find(Shown *shown, Str choice, Str start)
{
    Arena *arena = shown->arena;
    SandboxPython python = {choose(shown, choice, start)};
    Str real = python.path.len ? path_name(shown_add_program(shown, python.path)) : python.path;
    if (!real.len)
        return (SandboxPython){0};
    Str prefix = path_parent(path_parent(python.path));
    if (str_starts(real, STR("python3.")))
        python.library = real;
    if (folder_holds(arena, prefix, "pyvenv.cfg")) {
        python.venv = prefix;
        python.library = python_library_with(arena, prefix, "site-packages");
        show_venv_base(shown, prefix);
    } else {
        python.user_site = find_user_site(arena, python.library);
    }
    return python;
}
