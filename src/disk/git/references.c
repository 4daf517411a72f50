/* Branches, tags and stashes, loose or packed. */
#include <stdlib.h>

#include "base/limits.h"
#include "disk/git/git.h"

static int compare_names(const void *a, const void *b)
{
    return str_compare(((const GitReference *)a)->name, ((const GitReference *)b)->name);
}

static GitReference *find_in(const GitReferences *sorted, Str name)
{
    return sorted->count ? bsearch(&(GitReference){name}, sorted->items, sorted->count,
                                   sizeof(GitReference), compare_names)
                         : NULL;
}

static void sort(GitReferences *references)
{
    if (references->count)
        qsort(references->items, references->count, sizeof(GitReference), compare_names);
}

/* False if there is no such file. */
static bool read_file(Repository *repository, Str name, Str *text)
{
    if (repository->has_reftable)
        git_damaged(repository);
    Str folder =
        text_has(name, '/') || str_is(name, "packed-refs") ? repository->common : repository->own;
    return !str_contains(name, STR("..")) && str_at(name, 0) != '/' &&
           access_file(repository->disk, path_join(repository->arena, folder, name), text);
}

static const GitReferences *packed_of(Repository *repository)
{
    if (repository->packed)
        return repository->packed;
    GitReferences *packed = NEW(repository->arena, GitReferences);
    Str rest = {0};
    read_file(repository, STR("packed-refs"), &rest);
    while (rest.len) {
        Str line = str_trim(str_cut(&rest, '\n'));
        GitReference reference = {str_skip(line, 2 * repository->id_size + 1)};
        if (object_id_parse(repository, line, &reference.id))
            PUSH(repository->arena, packed, reference);
    }
    sort(packed);
    return repository->packed = packed;
}

bool references_read(Repository *repository, Str name, ObjectId *id)
{
    Str text;
    for (unsigned hops = 0; read_file(repository, name, &text); hops++) {
        if (!str_take(&text, STR("ref:")) || hops == LIMIT_LINK_HOPS)
            return object_id_parse(repository, text, id);
        name = str_trim(text);
    }
    const GitReference *found = find_in(packed_of(repository), name);
    if (found)
        *id = found->id;
    return found;
}

Str references_current(Repository *repository)
{
    Str text;
    bool attached = read_file(repository, STR("HEAD"), &text) && str_take(&text, STR("ref:"));
    return attached ? str_trim(text) : (Str){0};
}

GitReferences references_all(Repository *repository)
{
    Arena *arena = repository->arena;
    const GitReferences *packed = packed_of(repository);
    GitReferences all = {0};
    StrVec folders = {0};
    PUSH(arena, &folders, STR("refs"));
    while (folders.count) {
        Str folder = folders.items[--folders.count];
        DiskEntries entries =
            access_folder(repository->disk, path_join(arena, repository->common, folder));
        for (size_t i = 0; i < entries.count; i++) {
            GitReference reference = {path_join(arena, folder, entries.items[i].name)};
            Str text;
            if (entries.items[i].kind == DISK_FOLDER)
                PUSH(arena, &folders, reference.name);
            else if (read_file(repository, reference.name, &text) &&
                     object_id_parse(repository, text, &reference.id))
                PUSH(arena, &all, reference);
        }
    }
    sort(&all);
    size_t loose_count = all.count;
    for (size_t i = 0; i < packed->count; i++)
        if (!find_in(&(GitReferences){all.items, loose_count}, packed->items[i].name))
            PUSH(arena, &all, packed->items[i]);
    return all;
}

StrVec references_stashes(Repository *repository)
{
    StrVec messages = {0};
    Str log = {0};
    read_file(repository, STR("logs/refs/stash"), &log);
    while ((log = str_trim(log)).len) {
        size_t start = str_find_last_byte(log, '\n') + 1;
        Str line = str_skip(log, start);
        str_cut(&line, '\t');
        PUSH(repository->arena, &messages, text_from_bytes(repository->arena, line));
        log.len = start;
    }
    if (!messages.count && references_read(repository, STR("refs/stash"), &(ObjectId){0}))
        PUSH(repository->arena, &messages, STR(""));
    return messages;
}
