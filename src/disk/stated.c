/* A disk that a rule's test describes: the workspace is a repository, and nothing else exists. */
#include "disk/source.h"

enum { STATES_TRACKED = STATE_EDITED | STATE_STAGED | STATE_CLEAN };

/* 0 for a part that is no file. */
static unsigned state_of(const StatedPart *part)
{
    static const unsigned states[] = {STATE_CLEAN, STATE_EDITED,
                                      STATE_CLEAN | STATE_STAGED | STATE_ADDED, STATE_UNTRACKED,
                                      STATE_IGNORED};
    return part->kind < COUNT_OF(states) ? states[part->kind] : 0;
}

/* What follows `folder` in the path of the file, if that is at or below it. */
static bool lies_in(const Disk *disk, const StatedPart *file, Str folder, Str *rest)
{
    *rest = file->name;
    Str base = str_take(rest, STR("~/"))     ? disk->place->home
               : str_starts(*rest, STR("/")) ? (Str){0}
                                             : disk->place->workspace;
    str_take(rest, STR("/"));
    if (!state_of(file) || (base.len && !path_within(folder, base)))
        return false;
    folder = str_skip(folder, base.len + 1);
    if (folder.len && !path_within(*rest, folder))
        return false;
    *rest = str_skip(*rest, folder.len + (folder.len > 0));
    return true;
}

static const StatedPart *file_at(const Disk *disk, Str path)
{
    Str rest;
    for (size_t i = 0; i < disk->stated->count; i++)
        if (lies_in(disk, &disk->stated->items[i], path, &rest) && !rest.len)
            return &disk->stated->items[i];
    return NULL;
}

/* Whether a file in one of these states is at or below `path`. */
static bool holds(const Disk *disk, Str path, unsigned states)
{
    Str rest;
    for (size_t i = 0; i < disk->stated->count; i++)
        if (state_of(&disk->stated->items[i]) & states &&
            lies_in(disk, &disk->stated->items[i], path, &rest))
            return true;
    return false;
}

static DiskStatus status_of(Disk *disk, Str path)
{
    const Place *place = disk->place;
    const StatedPart *file = file_at(disk, path);
    if (file)
        return (DiskStatus){DISK_FILE, .size = file->contents.len};
    bool is_folder =
        holds(disk, path, ~0U) || path_within(place->workspace, path) ||
        path_within(place->home, path) ||
        (str_is(path_name(path), ".git") && str_equal(path_parent(path), place->workspace));
    return (DiskStatus){is_folder ? DISK_FOLDER : DISK_MISSING};
}

static bool read_text(Disk *disk, Arena *arena, Str path, Str *contents)
{
    const StatedPart *file = file_at(disk, path);
    if (file)
        *contents = str_copy(arena, file->contents);
    return file;
}

static bool read_link(Disk *disk, Arena *arena, Str path, Str *target)
{
    (void)disk, (void)arena, (void)path, (void)target;
    return false;
}

static DiskEntries list_folder(Disk *disk, Str folder)
{
    DiskEntries entries = {0};
    Str rest;
    for (size_t i = 0; i < disk->stated->count; i++) {
        if (!lies_in(disk, &disk->stated->items[i], folder, &rest) || !rest.len)
            continue;
        Str name = str_cut(&rest, '/');
        bool listed = false;
        for (size_t j = 0; j < entries.count; j++)
            listed |= str_equal(entries.items[j].name, name);
        if (!listed)
            PUSH(&disk->arena, &entries, (DiskEntry){name, rest.len ? DISK_FOLDER : DISK_FILE});
    }
    return entries;
}

static Str root_of(Disk *disk, Str path)
{
    return path_within(path, disk->place->workspace) ? disk->place->workspace : (Str){0};
}

static void survey_stated(Disk *disk, const DiskSurvey *survey, DiskFiles *files)
{
    Arena *arena = &disk->arena;
    Str rest;
    for (size_t i = 0; i < disk->stated->count; i++) {
        const StatedPart *file = &disk->stated->items[i];
        Str path = str_copy(arena, survey->path), root = root_of(disk, path);
        unsigned state = root.len ? state_of(file) : STATE_UNVERSIONED;
        bool tracked = state & STATES_TRACKED;
        bool wanted = state & survey->wanted && lies_in(disk, file, path, &rest);
        for (; wanted && rest.len; path = path_join(arena, path, str_cut(&rest, '/')))
            wanted = tracked || str_equal(path, root) ||
                     survey_wants(survey, path,
                                  holds(disk, path, STATES_TRACKED) ? STATE_CLEAN : state, true);
        if (wanted && survey_wants(survey, path, tracked ? STATE_CLEAN : state, false))
            PUSH(arena, files, (DiskFile){path, root, state});
    }
}

static unsigned standing_of(Disk *disk, Str path)
{
    Str root = root_of(disk, path);
    const StatedPart *file = file_at(disk, path);
    const StatedPart *rules = file_at(disk, path_join(&disk->arena, root, STR(".gitignore")));
    if (!root.len)
        return STATE_UNVERSIONED;
    if (file)
        return state_of(file) & STATES_TRACKED ? STATE_CLEAN : state_of(file);
    return rules && disk_would_ignore(rules->contents, str_skip(path, root.len + 1))
               ? STATE_IGNORED
               : STATE_UNTRACKED;
}

static Str branch_of(Disk *disk, Str root)
{
    (void)disk, (void)root;
    return STR("main");
}

static StrVec stashes_of(Disk *disk, Str root)
{
    (void)root;
    StrVec messages = {0};
    for (size_t i = 0; i < disk->stated->count; i++)
        if (disk->stated->items[i].kind == STATED_STASH)
            PUSH(&disk->arena, &messages, disk->stated->items[i].name);
    return messages;
}

static bool is_stated(const Disk *disk, StatedKind kind, Str name)
{
    for (size_t i = 0; i < disk->stated->count; i++)
        if (disk->stated->items[i].kind == kind && str_equal(disk->stated->items[i].name, name))
            return true;
    return false;
}

static bool has_revision(Disk *disk, Str root, Str revision)
{
    (void)root;
    return str_starts(revision, STR("HEAD")) || is_stated(disk, STATED_MERGED, revision) ||
           is_stated(disk, STATED_UNMERGED, revision);
}

static size_t count_orphans(Disk *disk, Str root, StrVec branches, Str revision)
{
    (void)root;
    size_t count = 0;
    for (size_t i = 0; i < branches.count; i++)
        count += is_stated(disk, STATED_UNMERGED, branches.items[i]) &&
                 !str_equal(branches.items[i], revision);
    return count;
}

Disk *disk_open_stated(Arena *arena, const Place *place, const StatedDisk *stated)
{
    static const DiskSource source = {status_of,     read_text,    read_link,    list_folder,
                                      survey_stated, root_of,      standing_of,  branch_of,
                                      stashes_of,    has_revision, count_orphans};
    Disk *disk = disk_new(arena, &source, place);
    disk->stated = stated;
    return disk;
}
