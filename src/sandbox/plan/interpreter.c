#include "sandbox/plan/interpreter.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "sandbox/system.h"
#include "value/path.h"

enum { MAX_HOPS = 16, NEWEST_MINOR = 30 };

static Str below(Arena *arena, Str folder, const char *name)
{
    return str_copy(arena, path_join(arena, folder, str_of(name)));
}

static bool holds(Arena *arena, Str folder, const char *name)
{
    return access(below(arena, folder, name).ptr, F_OK) == 0;
}

static Str start_of(Arena *arena, Str path)
{
    char buffer[1024];
    return str_copy(arena, read_into(AT_FDCWD, path.ptr, buffer, sizeof buffer));
}

Str link_target(Arena *arena, Str path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path.ptr, target, sizeof target);
    return length > 0 ? str_copy(arena, (Str){target, (size_t)length}) : (Str){0};
}

static Str current_folder(Arena *arena)
{
    char folder[PATH_MAX];
    return str_copy(arena, str_of(getcwd(folder, sizeof folder) ? folder : "/"));
}

/* The version that pyenv would choose here. */
static Str pyenv_version(Arena *arena, Str root)
{
    Str versions = str_of(getenv("PYENV_VERSION"));
    if (versions.len)
        return str_cut(&versions, ':');
    for (Str folder = current_folder(arena); folder.len > 1 && !versions.len;
         folder = path_parent(folder))
        versions = start_of(arena, below(arena, folder, ".python-version"));
    if (!versions.len)
        versions = start_of(arena, below(arena, root, "version"));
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

static Str choose(Arena *arena, Str choice)
{
    StrVec candidates = {0};
    if (str_find_byte(choice, '/') != NOT_FOUND) {
        PUSH(arena, &candidates, path_resolve(arena, current_folder(arena), choice));
    } else if (choice.len) {
        candidates = programs_on_path(arena, str_copy(arena, choice).ptr, (Str){0});
    } else {
        static const char *const active[] = {"VIRTUAL_ENV", "CONDA_PREFIX"};
        for (size_t i = 0; i < COUNT_OF(active); i++)
            if (str_at(str_of(getenv(active[i])), 0) == '/')
                PUSH(arena, &candidates, below(arena, str_of(getenv(active[i])), "bin/python3"));
        StrVec on_path = programs_on_path(arena, "python3", (Str){0});
        for (size_t i = 0; i < on_path.count; i++)
            PUSH(arena, &candidates, on_path.items[i]);
        PUSH(arena, &candidates, STR("/usr/bin/python3"));
    }
    for (size_t i = 0; i < candidates.count; i++) {
        Str path = str_copy(arena, path_normalise(arena, candidates.items[i]));
        path = access(path.ptr, X_OK) == 0 ? past_shim(arena, path) : (Str){0};
        if (path.len)
            return path;
    }
    return (Str){0};
}

/* The `python3.N` under PREFIX/lib that holds `name`. */
static Str library_with(Arena *arena, Str prefix, const char *name)
{
    for (int minor = NEWEST_MINOR; minor > 0; minor--)
        if (holds(arena, prefix, str_format(arena, "lib/python3.%d/%s", minor, name).ptr))
            return str_format(arena, "python3.%d", minor);
    return (Str){0};
}

static bool is_shown(const Interpreter *python, Str path)
{
    for (size_t i = 0; i < python->mounts.count; i++)
        if (path_within(path, python->mounts.items[i]))
            return true;
    return path_within(path, STR("/usr")) || path_within(path, STR("/bin")) ||
           path_within(path, STR("/etc/alternatives"));
}

/* Shows an installation part by part, as its prefix may be a project or ~/.local. False if the
 * program is not in one. */
static bool show_installation(Arena *arena, Interpreter *python, Str program)
{
    static const char *const parts[] = {"bin", "lib", "lib64", "include", "pyvenv.cfg"};
    static const char *const conda_parts[] = {"share", "ssl", "etc/fonts", "conda-meta"};
    Str prefix = path_parent(path_parent(program));
    if (!holds(arena, prefix, "pyvenv.cfg") && !library_with(arena, prefix, "os.py").len)
        return false;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        PUSH(arena, &python->mounts, below(arena, prefix, parts[i]));
    if (holds(arena, prefix, "conda-meta"))
        for (size_t i = 0; i < COUNT_OF(conda_parts); i++)
            PUSH(arena, &python->mounts, below(arena, prefix, conda_parts[i]));
    return true;
}

/* Makes every step from `program` to the real file visible, and returns that file. */
static Str show_program(Arena *arena, Interpreter *python, Str program)
{
    for (int hop = 0; hop < MAX_HOPS; hop++) {
        bool shown = is_shown(python, program) || show_installation(arena, python, program);
        Str target = link_target(arena, program);
        if (!target.len) {
            if (!shown)
                PUSH(arena, &python->mounts, program);
            break;
        }
        if (!shown)
            PUSH(arena, &python->links, (Link){program, target});
        program = str_copy(arena, path_resolve(arena, path_parent(program), target));
    }
    return program;
}

/* An environment made with --copies has no link to the installation that it came from. */
static void show_venv_base(Arena *arena, Interpreter *python)
{
    for (Str lines = start_of(arena, below(arena, python->venv, "pyvenv.cfg")); lines.len;) {
        Str value = str_cut(&lines, '\n');
        if (!str_is(str_trim(str_cut(&value, '=')), "home"))
            continue;
        Str base = below(arena, str_trim(value), "python3");
        if (base.ptr[0] == '/' && access(base.ptr, X_OK) == 0 && !python->links.count)
            show_program(arena, python, base);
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

Interpreter interpreter_find(Arena *arena, Str choice)
{
    Interpreter python = {choose(arena, choice)};
    if (!python.path.len)
        return python;
    Str prefix = path_parent(path_parent(python.path));
    Str real = path_name(show_program(arena, &python, python.path));
    if (str_starts(real, STR("python3.")))
        python.library = real;
    if (holds(arena, prefix, "pyvenv.cfg")) {
        python.venv = prefix;
        python.library = library_with(arena, prefix, "site-packages");
        show_venv_base(arena, &python);
    } else {
        python.user_site = find_user_site(arena, python.library);
    }
    return python;
}
