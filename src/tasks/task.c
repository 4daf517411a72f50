#include "tasks/task.h"

#include "value/codec.h"
#include "value/edit.h"

const TaskFile *task_file_in(TaskHost *host, Str folder, StrVec names)
{
    const TaskFile *file = NULL;
    for (size_t i = 0; !file && i < names.count; i++)
        file = host->read(host, path_resolve(host->arena, folder, names.items[i]));
    return file;
}

const TaskFile *task_file_above(TaskHost *host, Str folder, StrVec names)
{
    const TaskFile *file = NULL;
    for (; !file && folder.len > 1; folder = path_parent(folder))
        file = task_file_in(host, folder, names);
    return file;
}

StrVec task_glob(TaskHost *host, Str folder, Str pattern)
{
    Arena *arena = host->arena;
    StrVec paths = {0};
    Str path = path_resolve(arena, folder, pattern), wanted = path_name(path);
    if (!text_has(path, '*') && !text_has(path, '?')) {
        PUSH(arena, &paths, path);
        return paths;
    }
    budget_enter(host->budget);
    StrVec parents = task_glob(host, folder, path_parent(path));
    budget_leave(host->budget);
    for (size_t i = 0; i < parents.count; i++) {
        StrVec names = host->list(host, parents.items[i]);
        budget_spend(host->budget, names.count);
        for (size_t j = 0; j < names.count; j++)
            if (text_matches(names.items[j], wanted))
                PUSH(arena, &paths, path_join(arena, parents.items[i], names.items[j]));
    }
    return paths;
}

TaskPlace task_place(const TaskFile *file, Str part, const TaskPlace *caller)
{
    uint32_t start = (uint32_t)(part.ptr - file->text.ptr);
    return (TaskPlace){file, {start, start + (uint32_t)part.len}, caller};
}

Str task_capture(TaskHost *host, TaskPlace place, Str folder, Str code)
{
    Str output = host->run(host, &(TaskCommand){place, LANG_BASH, code, folder, .captured = true});
    return text_strip(output, STR("\n"), SIDE_RIGHT);
}

Str task_variable(TaskHost *host, Str name, Str otherwise)
{
    Str text;
    return host->variable(host, name, &text) ? text : otherwise;
}

Str task_setting(Arena *arena, Str name, Str text)
{
    return str_format(arena, "%.*s=%.*s", STR_ARG(name), STR_ARG(text));
}

Str task_quoted(Arena *arena, StrVec words)
{
    Buf out = {arena};
    for (size_t i = 0; i < words.count; i++) {
        buf_byte(&out, ' ');
        buf_add(&out, codec_shell_quote(arena, words.items[i]));
    }
    return buf_str(&out);
}

void *task_get(const Table *table, Str name)
{
    const Value *value = table_get(table, name);
    return value ? alt_of(value).pointer : NULL;
}

void task_put(Arena *arena, const Table **table, Str name, void *record)
{
    *table = table_set(arena, *table, name, value_of(arena, (Alt){ALT_PRIVATE, .pointer = record}));
}
