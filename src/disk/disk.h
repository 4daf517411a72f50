/* The analysis's one view of the disk: lazy, bounded, read-only, and without running a program.
 *
 * Paths are canonical and fully known. No function here jumps, except as the caller's own arena
 * may. What is not put in the caller's arena lasts until disk_close(). */
#pragma once

#include "value/path.h"

typedef struct Disk Disk;

typedef enum {
    DISK_UNKNOWN, /* it cannot be seen */
    DISK_MISSING,
    DISK_FILE,
    DISK_FOLDER,
    DISK_LINK,
    DISK_SPECIAL, /* a device, pipe or socket */
} DiskKind;

typedef struct {
    DiskKind kind;
    uint64_t size;
    int64_t modified; /* nanoseconds since 1970 */
} DiskStatus;

typedef struct {
    Str name;
    DiskKind kind;
} DiskEntry;

typedef VEC(DiskEntry) DiskEntries;

typedef enum {
    LOOK_UNKNOWN, /* out of sight, or in a form that we cannot read */
    LOOK_SPENT,   /* there was too much to look at */
    LOOK_DONE,
} Look;

/* How a file stands with git. Only the first three combine. */
enum {
    STATE_EDITED = 1 << 0, /* it differs from the index */
    STATE_STAGED = 1 << 1, /* the index differs from HEAD */
    STATE_ADDED = 1 << 2,  /* staged, and not in HEAD at all */
    STATE_CLEAN = 1 << 3,  /* tracked, and not edited */
    STATE_UNTRACKED = 1 << 4,
    STATE_IGNORED = 1 << 5,
    STATE_UNVERSIONED = 1 << 6, /* in no repository */
    STATE_UNPUSHED = 1 << 7,    /* a `.git` with stashes, or commits that no remote has */
};

/* The real disk. If `real_workspace` is not empty, the code sees that folder as its workspace, and
 * nothing else is visible. Borrows its arguments. */
Disk *disk_open(Arena *arena, const Place *place, Str real_workspace);

/* Makes surveys find nothing, for a disk that is going to be thrown away. */
void disk_make_disposable(Disk *disk);

/* The parts of a repository that exists only in a rule's test. */
#define STATED_KINDS "committed edited staged untracked ignored stashes merged unmerged"
typedef enum {
    STATED_COMMITTED,
    STATED_EDITED,
    STATED_STAGED,
    STATED_UNTRACKED,
    STATED_IGNORED,
    STATED_STASH,    /* named by its message */
    STATED_MERGED,   /* a branch whose commits others have too */
    STATED_UNMERGED, /* a branch with a commit of its own */
} StatedKind;

typedef struct {
    StatedKind kind;
    Str name; /* a file's is relative to the workspace, or starts with `/` or `~/` */
    Str contents;
} StatedPart;

typedef VEC(StatedPart) StatedDisk;

Disk *disk_open_stated(Arena *arena, const Place *place, const StatedDisk *stated);
/* Here and below, `disk` may be NULL, which shows nothing. */
void disk_close(Disk *disk);

/* Of the entry itself, if it is a link. */
DiskStatus disk_status(Disk *disk, Str path);
/* A text file, safe to use as text. One that is too large gives a `lost` hole. */
bool disk_read(Disk *disk, Arena *arena, Str path, Str *contents);
bool disk_read_link(Disk *disk, Arena *arena, Str path, Str *target);
/* Sorted by name. */
Look disk_list(Disk *disk, Str folder, DiskEntries *entries);

typedef struct {
    Str path;
    Str repository; /* the root of its work tree; empty if it has none */
    unsigned state;
} DiskFile;

typedef VEC(DiskFile) DiskFiles;

/* A search for the files at or below `path` that are in one of the `wanted` states. */
typedef struct {
    Str path;
    unsigned wanted;
    bool nested; /* go into submodules and other repositories too */
    /* Spares the search what the caller has no use for; may be NULL. Whatever git tracks is offered
     * as STATE_CLEAN, before it is looked at. It must not start another survey. */
    bool (*wants)(void *context, Str path, unsigned state, bool is_folder);
    void *context;
} DiskSurvey;

/* Appends to `files`, which keeps what was found even if the look falls short. */
Look disk_survey(Disk *disk, const DiskSurvey *survey, DiskFiles *files);

/* The root of the work tree that holds `path`: empty if there is none. */
Look disk_repository(Disk *disk, Str path, Str *root);
/* STATE_CLEAN if git tracks that path, else STATE_IGNORED, STATE_UNTRACKED or STATE_UNVERSIONED as
 * a file made there would be; 0 if unknown. */
unsigned disk_standing(Disk *disk, Str path);
/* Whether a .gitignore with this text ignores a file, given relative to its folder. */
bool disk_would_ignore(Str rules, Str relative);

/* The name of the current branch; empty if HEAD is detached. */
Look disk_branch(Disk *disk, Str root, Str *name);
/* The messages of a repository's stashes, newest first. */
Look disk_stashes(Disk *disk, Str root, StrVec *messages);
/* LOOK_UNKNOWN for a way of naming a commit that we do not follow. */
Look disk_has_revision(Disk *disk, Str root, Str revision, bool *found);
/* How many commits nothing would refer to, were these branches (`HEAD` is the current one) deleted
 * or, with a `revision`, moved there. */
Look disk_orphans(Disk *disk, Str root, StrVec branches, Str revision, size_t *count);
