/* The entry points, to which a look that falls short jumps back. */
#include <stdlib.h>

#include "base/limits.h"
#include "disk/source.h"

Disk *disk_new(Arena *arena, const DiskSource *source, const Place *place)
{
    Disk *disk = NEW(arena, Disk);
    *disk = (Disk){source, place, .arena = arena_make(LIMIT_DISK_MEMORY, NULL),
                   .effort = LIMIT_DISK_EFFORT};
    return disk;
}

void disk_make_disposable(Disk *disk)
{
    disk->disposable = true;
}

void disk_close(Disk *disk)
{
    if (disk)
        arena_release(&disk->arena);
}

static bool can_see(const Disk *disk, Str path)
{
    return disk && str_at(path, 0) == '/' && text_is_known(path) && !text_has(path, '\0');
}

DiskStatus disk_status(Disk *disk, Str path)
{
    return can_see(disk, path) ? disk->source->status(disk, path) : (DiskStatus){DISK_UNKNOWN};
}

bool disk_read(Disk *disk, Arena *arena, Str path, Str *contents)
{
    return can_see(disk, path) && disk->source->read(disk, arena, path, contents);
}

bool disk_read_link(Disk *disk, Arena *arena, Str path, Str *target)
{
    return can_see(disk, path) && disk->source->read_link(disk, arena, path, target);
}

/* The body of a function that returns a Look. Running out of memory counts as a spent look. */
#define ATTEMPT(disk, path, ...)                                                                   \
    jmp_buf given_up;                                                                              \
    if (!can_see(disk, path))                                                                      \
        return LOOK_UNKNOWN;                                                                       \
    (disk)->given_up = (disk)->arena.exhausted = &given_up;                                        \
    (disk)->shortfall = LOOK_SPENT;                                                                \
    if (setjmp(given_up))                                                                          \
        return (disk)->shortfall;                                                                  \
    __VA_ARGS__;                                                                                   \
    return LOOK_DONE

static int compare_entries(const void *a, const void *b)
{
    return str_compare(((const DiskEntry *)a)->name, ((const DiskEntry *)b)->name);
}

static DiskEntries list_sorted(Disk *disk, Str folder)
{
    DiskEntries entries = disk->source->list(disk, folder);
    for (size_t i = 0; i < entries.count; i++)
        entries.items[i].name = text_from_bytes(&disk->arena, entries.items[i].name);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    return entries;
}

Look disk_list(Disk *disk, Str folder, DiskEntries *entries)
{
    ATTEMPT(disk, folder, *entries = list_sorted(disk, folder));
}

Look disk_survey(Disk *disk, const DiskSurvey *survey, DiskFiles *files)
{
    if (can_see(disk, survey->path) && disk->disposable)
        return LOOK_DONE;
    ATTEMPT(disk, survey->path, disk->source->survey(disk, survey, files));
}

Look disk_repository(Disk *disk, Str path, Str *root)
{
    ATTEMPT(disk, path, *root = disk->source->repository(disk, path));
}

static Look find_standing(Disk *disk, Str path, unsigned *state)
{
    ATTEMPT(disk, path, *state = disk->source->standing(disk, path));
}

unsigned disk_standing(Disk *disk, Str path)
{
    unsigned state = 0;
    find_standing(disk, path, &state);
    return state;
}

Look disk_branch(Disk *disk, Str root, Str *name)
{
    ATTEMPT(disk, root, *name = disk->source->branch(disk, root));
}

Look disk_stashes(Disk *disk, Str root, StrVec *messages)
{
    ATTEMPT(disk, root, *messages = disk->source->stashes(disk, root));
}

Look disk_has_revision(Disk *disk, Str root, Str revision, bool *found)
{
    ATTEMPT(disk, root, *found = disk->source->has_revision(disk, root, revision));
}

Look disk_orphans(Disk *disk, Str root, StrVec branches, Str revision, size_t *count)
{
    ATTEMPT(disk, root, *count = disk->source->orphans(disk, root, branches, revision));
}
