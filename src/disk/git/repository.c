/* Finding a work tree's git folders. */
#include "disk/git/git.h"

/* A path that a small file gives, relative to `base`. Empty if there is no such file. */
static Str pointed_to(Disk *disk, Str file, Str prefix, Str base)
{
    Str text;
    if (!access_file(disk, file, &text) || !str_take(&text, prefix))
        return (Str){0};
    return path_resolve(&disk->arena, base, str_trim(text));
}

Repository *repository_at(Disk *disk, Str folder)
{
    Arena *arena = &disk->arena;
    for (Repository *known = disk->repositories; known; known = known->next) {
        disk_spend(disk, 1);
        if (str_equal(known->root, folder))
            return known;
    }
    disk_spend(disk, 2);
    Str own = path_join(arena, folder, STR(".git"));
    DiskKind kind = access_status(disk, own).kind;
    if (kind == DISK_UNKNOWN)
        disk_give_up(disk, LOOK_UNKNOWN);
    if (kind == DISK_FILE)
        own = pointed_to(disk, own, STR("gitdir:"), folder);
    if (kind == DISK_MISSING || !own.len ||
        access_status(disk, path_join(arena, own, STR("HEAD"))).kind == DISK_MISSING)
        return NULL;

    Str common = pointed_to(disk, path_join(arena, own, STR("commondir")), STR(""), own);
    Repository *repository = NEW(arena, Repository);
    *repository = (Repository){disk,
                               arena,
                               str_copy(arena, folder),
                               own,
                               common.len ? common : own,
                               .next = disk->repositories};
    config_load(repository);
    return disk->repositories = repository;
}

Repository *repository_around(Disk *disk, Str path)
{
    for (;; path = path_parent(path)) {
        Repository *repository = repository_at(disk, path);
        bool is_top = disk->real_workspace.len && str_equal(path, disk->place->workspace);
        if (repository || is_top || path.len <= 1)
            return repository;
    }
}

Str repository_relative(const Repository *repository, Str path)
{
    return str_skip(path, repository->root.len + (repository->root.len > 1));
}
