#include "scan/workspace.h"

#include "extract/rewrite.h"
#include "extract/tables.h"

Str folder_as_said(Arena *arena, Str path)
{
    return path_normalise(arena, path_read(arena, platform_shown_by(path), (Str){0}, path));
}

/* Where containers keep the project. */
static Str customary_root(Str path)
{
    for (Str roots = str_of(words_project_roots); roots.len;) {
        Str root = str_cut(&roots, ' ');
        if (path_within(path, root))
            return str_slice(path, 0, root.len);
    }
    return (Str){0};
}

/* A folder in a home that is neither hidden nor one of those that everyone has. */
static Str project_in_home(Str folder)
{
    Str home = path_home_above(folder), rest = str_skip(folder, home.len + 1);
    Str project = {0};
    while (home.len && rest.len) {
        Str name = str_cut(&rest, '/');
        if (str_at(name, 0) == '.' || (!project.len && str_among(name, words_private_folders)))
            return project;
        if (project.len && str_among(name, words_source_folders))
            break;
        if (project.len || !str_among(name, words_shared_folders))
            project = (Str){folder.ptr, offset_in(folder, name) + name.len};
    }
    return project;
}

static Str project_around(Arena *arena, Str folder, bool is_project)
{
    if (!path_is_absolute(folder) || !text_is_known(folder))
        return (Str){0};
    folder = folder_as_said(arena, folder);
    Str root = customary_root(folder);
    return root.len || !is_project ? root : project_in_home(folder);
}

static bool is_shell(const Step *step)
{
    return step->kind == STEP_CODE && language_is_shell(step->language);
}

Str workspace_shown(Arena *arena, const Step *step)
{
    Str path = step->path.text, code = step->code.text;
    Str ending = str_skip(path, str_find_last_byte(path, '.'));
    if (path.len && step->kind != STEP_DELETE)
        return project_around(arena, path_parent(folder_as_said(arena, path)),
                              str_among(ending, words_source_endings));
    if (!is_shell(step))
        return (Str){0};
    Str folder = step->cwd, program = take_word(&code);
    if (str_is(program, "cd")) {
        folder = take_word(&code);
        program = str_is(take_word(&code), "&&") ? take_word(&code) : (Str){0};
    }
    return project_around(arena, folder, str_among(program, words_project_tools));
}

Str workspace_mentioned(Arena *arena, const Step *step)
{
    Str rest = is_shell(step) ? step->code.text : step->path.text, root = {0};
    while (rest.len && !root.len)
        root = project_around(arena, take_word(&rest), false);
    return root;
}

Platform platform_mentioned(const Step *step)
{
    Platform platform = platform_shown_by(step->cwd.len ? step->cwd : step->path.text);
    for (Str rest = is_shell(step) ? step->code.text : (Str){0}; rest.len && !platform;) {
        Str word = take_word(&rest);
        /* Two backslashes are more often an escape than a share. */
        platform = str_at(word, 0) == '\\' ? platform : platform_shown_by(word);
    }
    return platform;
}

bool workspace_is_relied_on(const Step *step)
{
    if (step->kind == STEP_WRITE)
        return !path_is_absolute(step->path.text);
    if (step->kind != STEP_CODE)
        return step->kind == STEP_ARGV;
    for (Str rest = step->code.text; is_shell(step) && rest.len;) {
        Str word = take_word(&rest);
        if (!str_among(word, "2>&1 2>/dev/null") &&
            (text_has(word, '>') || str_among(word, words_placing_commands)))
            return true;
    }
    return !is_shell(step);
}
