/* What a kind of disk provides, and the bounds that all of them work within. */
#pragma once

#include "disk/disk.h"

/* The first three never give up. The others may, through disk_give_up(). */
typedef struct {
    DiskStatus (*status)(Disk *disk, Str path);
    bool (*read)(Disk *disk, Arena *arena, Str path, Str *contents);
    bool (*read_link)(Disk *disk, Arena *arena, Str path, Str *target);
    DiskEntries (*list)(Disk *disk, Str folder);
    void (*survey)(Disk *disk, const DiskSurvey *survey, DiskFiles *files);
    Str (*repository)(Disk *disk, Str path);
    unsigned (*standing)(Disk *disk, Str path);
    Str (*branch)(Disk *disk, Str root);
    StrVec (*stashes)(Disk *disk, Str root);
    bool (*has_revision)(Disk *disk, Str root, Str revision);
    size_t (*orphans)(Disk *disk, Str root, StrVec branches, Str revision);
} DiskSource;

struct Disk {
    const DiskSource *source;
    const Place *place;
    Str real_workspace;
    bool disposable;
    const StatedDisk *stated;
    struct Repository *repositories; /* those opened so far */
    Arena arena;
    size_t effort; /* what is left of LIMIT_DISK_EFFORT */
    jmp_buf *given_up;
    Look shortfall; /* why it gave up */
};

static inline _Noreturn void disk_give_up(Disk *disk, Look why)
{
    disk->shortfall = why;
    longjmp(*disk->given_up, 1);
}

static inline void disk_spend(Disk *disk, size_t effort)
{
    if (effort > disk->effort) {
        disk->effort = 0;
        disk_give_up(disk, LOOK_SPENT);
    }
    disk->effort -= effort;
}

static inline bool survey_wants(const DiskSurvey *survey, Str path, unsigned state, bool is_folder)
{
    return !survey->wants || survey->wants(survey->context, path, state, is_folder);
}

Disk *disk_new(Arena *arena, const DiskSource *source, const Place *place);
