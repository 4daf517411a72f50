#include "sandbox/guard/git.h"

#include <stdlib.h>

#include "base/limits.h"
#include "os/file.h"
#include "os/folder.h"

enum { INCLUDE_DEPTH = 4, MOST_INCLUDES = 64 };

typedef struct {
    Arena *arena;
    Str rest, section;
    Str key, value; /* the key is lower-case, and has no subsection */
    bool doubtful;  /* git might read the text otherwise */
} SettingsReader;

static size_t name_length(Str text)
{
    size_t length = 0;
    while (is_word(str_at(text, length)) || str_at(text, length) == '-')
        length++;
    return length;
}

/* Takes `[name]` or `[name "subsection"]`. A setting may follow on the line. */
static void take_section(SettingsReader *reader, Str *line)
{
    *line = str_skip(*line, 1);
    reader->section = str_lower(reader->arena, str_slice(*line, 0, name_length(*line)));
    *line = str_skip(*line, reader->section.len);
    if (str_take(line, STR(" \"")))
        str_cut(line, '"');
    if (!str_take(line, STR("]"))) {
        reader->doubtful = true;
        str_cut(line, ']');
    }
    *line = str_trim(*line);
}

static Str unquoted(Arena *arena, Str text)
{
    Buf value = {arena};
    bool quoted = false;
    for (size_t i = 0; i < text.len && (quoted || (text.ptr[i] != '#' && text.ptr[i] != ';'));
         i++) {
        if (text.ptr[i] == '"')
            quoted = !quoted;
        else if (text.ptr[i] != '\\' || ++i < text.len)
            buf_byte(&value, text.ptr[i]);
    }
    return str_copy(arena, str_trim(buf_str(&value)));
}

static bool next_setting(SettingsReader *reader)
{
    while (reader->rest.len) {
        Str line = str_trim(str_cut(&reader->rest, '\n'));
        reader->doubtful |= text_has(line, '\\') || text_has(line, '\0');
        while (str_at(line, 0) == '[')
            take_section(reader, &line);
        if (!line.len || line.ptr[0] == '#' || line.ptr[0] == ';')
            continue;
        Str name = str_lower(reader->arena, str_slice(line, 0, name_length(line)));
        line = str_trim(str_skip(line, name.len));
        reader->doubtful |= line.len && !str_take(&line, STR("="));
        reader->key = str_format(reader->arena, "%.*s.%s", STR_ARG(reader->section), name.ptr);
        reader->value = unquoted(reader->arena, line);
        return true;
    }
    return false;
}

static Str contents_of(Arena *arena, Str folder, const char *name)
{
    Str text = {0}, path = str_copy(arena, path_join(arena, folder, str_of(name)));
    if (file_read_regular(arena, path.ptr, LIMIT_POLICY_BYTES, &text) != 0)
        return (Str){0};
    str_take(&text, STR("\xEF\xBB\xBF"));
    return text;
}

static void gather(Arena *arena, Str file, const char *key, int depth, StrVec *values,
                   StrVec *files)
{
    SettingsReader reader = {arena, contents_of(arena, STR("/"), str_copy(arena, file).ptr)};
    while (next_setting(&reader)) {
        if (str_is(reader.key, key))
            PUSH(arena, values, reader.value);
        if (!str_among(reader.key, "include.path includeif.path") || files->count == MOST_INCLUDES)
            continue;
        Str included = path_resolve(arena, path_parent(file),
                                    path_expand_user(arena, str_of(getenv("HOME")), reader.value));
        PUSH(arena, files, included);
        if (depth < INCLUDE_DEPTH && str_is(reader.key, "include.path"))
            gather(arena, included, key, depth + 1, values, files);
    }
}

StrVec git_setting_values(Arena *arena, Str file, const char *key, StrVec *files)
{
    StrVec values = {0};
    gather(arena, file, key, 0, &values, files ? files : &(StrVec){0});
    return values;
}

Str git_user_setting(Arena *arena, const char *key)
{
    Str home = str_of(getenv("HOME")), settings = str_of(getenv("XDG_CONFIG_HOME"));
    if (str_at(settings, 0) != '/')
        settings = str_concat(arena, home, STR("/.config"));
    StrVec values = {0}, files = {0};
    gather(arena, str_concat(arena, settings, STR("/git/config")), key, 0, &values, &files);
    gather(arena, str_concat(arena, home, STR("/.gitconfig")), key, 0, &values, &files);
    return values.count ? values.items[values.count - 1] : (Str){0};
}

bool git_settings_are_plain(Arena *arena, const Policy *policy, Str text)
{
    SettingsReader reader = {arena, text};
    while (next_setting(&reader))
        if (!policy_list_has(policy, arena, STR("git-plain-settings"), reader.key))
            return false;
    return !reader.doubtful;
}

static Str real_below(Arena *arena, Str folder, Str path)
{
    return path.len ? entry_real_path(arena, path_join(arena, folder, path)) : path;
}

Str git_common_folder(Arena *arena, Str work_tree)
{
    Str pointer = str_copy(arena, path_join(arena, work_tree, STR(".git")));
    EntryStatus status;
    if (entry_own_status(pointer.ptr, &status) != 0)
        return (Str){0};
    if (status.type == ENTRY_IS_FOLDER)
        return pointer;
    Str named = str_trim(contents_of(arena, work_tree, ".git"));
    Str own = str_take(&named, STR("gitdir: ")) ? real_below(arena, work_tree, named) : (Str){0};
    if (!own.len || path_within(own, work_tree))
        return own;

    Str back = real_below(arena, own, str_trim(contents_of(arena, own, "gitdir")));
    Str common = real_below(arena, own, str_trim(contents_of(arena, own, "commondir")));
    if (str_equal(back, pointer) && str_is(path_name(path_parent(own)), "worktrees") &&
        str_equal(common, path_parent(path_parent(own))))
        return common;
    StrVec trees =
        git_setting_values(arena, path_join(arena, own, STR("config")), "core.worktree", NULL);
    bool is_submodule = trees.count && str_equal(real_below(arena, own, trees.items[0]), work_tree);
    return is_submodule ? own : (Str){0};
}

static bool is_named(Str name, const char *words)
{
    for (Str rest = str_of(words); rest.len;)
        if (str_equal_nocase(str_cut(&rest, ' '), name))
            return true;
    return false;
}

/* A submodule's name may have slashes, so below `modules` any folder could be a repository's. */
GitPart git_part(Str path)
{
    Str name = str_cut(&path, '/');
    bool nested = is_named(name, "modules worktrees");
    for (;; name = str_cut(&path, '/')) {
        if (is_named(name, "hooks"))
            return !path.len                                                ? GIT_HOOKS
                   : str_ends(path, STR(".sample")) && !text_has(path, '/') ? GIT_SAMPLE
                                                                            : GIT_CONTROL;
        if (!nested || !path.len)
            break;
    }
    if (!path.len && is_named(name, "config"))
        return GIT_SETTINGS;
    if (!path.len && is_named(name, "config.worktree commondir gitdir"))
        return GIT_CONTROL;
    return nested ? GIT_WAY : GIT_DATA;
}
