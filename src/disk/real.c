/* The real disk, and the survey of a tree in it: the index says what is tracked, and a walk finds
 * the rest. */
#include "base/limits.h"
#include "disk/git/git.h"

enum {
    STATES_TRACKED = STATE_EDITED | STATE_STAGED | STATE_ADDED | STATE_CLEAN,
    STATES_WALKED = STATE_UNTRACKED | STATE_IGNORED | STATE_UNVERSIONED | STATE_UNPUSHED,
};

typedef struct {
    Disk *disk;
    const DiskSurvey *survey;
    DiskFiles *files;
    unsigned depth;
} Surveyor;

/* What holds in one folder. */
typedef struct {
    Repository *repository; /* or NULL */
    const IgnoreLevel *rules;
    bool ignored;
} Surroundings;

static void survey_repository(Surveyor *surveyor, Repository *repository, Str path);

static void report(Surveyor *surveyor, const Repository *repository, Str path, unsigned state)
{
    Arena *arena = &surveyor->disk->arena;
    if (state & surveyor->survey->wanted)
        PUSH(arena, surveyor->files,
             (DiskFile){text_from_bytes(arena, path), repository ? repository->root : (Str){0},
                        state});
}

static void descend(Surveyor *surveyor)
{
    if (++surveyor->depth > LIMIT_DISK_DEPTH)
        disk_give_up(surveyor->disk, LOOK_SPENT);
}

static void survey_tracked(Surveyor *surveyor, Repository *repository, Str relative)
{
    const DiskSurvey *survey = surveyor->survey;
    Arena *arena = repository->arena;
    Index *index = index_of(repository);
    IndexEntry *only = index_find(index, relative);
    IndexRange range = only ? (IndexRange){0, 1} : index_below(index, relative);
    if (survey->wanted & (STATE_STAGED | STATE_ADDED))
        changes_mark_staged(repository);
    bool compares = survey->wanted & (STATE_EDITED | STATE_CLEAN);

    VEC(IndexEntry *) chosen = {0};
    Buf path = {arena};
    buf_add(&path, path_join(arena, repository->root, STR("")));
    for (size_t i = range.start, start = path.len; i < range.end; i++, path.len = start) {
        IndexEntry *entry = only ? only : &index->entries.items[i];
        uint32_t kind = index_mode(entry) & MODE_KIND;
        disk_spend(repository->disk, i % 8 == 0);
        buf_add(&path, entry->path);
        if (kind == MODE_FOLDER ||
            (kind == MODE_SUBMODULE ? !survey->nested : !compares && !entry->state) ||
            !survey_wants(survey, buf_str(&path), STATE_CLEAN, kind == MODE_SUBMODULE))
            continue;
        if (kind != MODE_SUBMODULE) {
            PUSH(arena, &chosen, entry);
            continue;
        }
        Repository *inner =
            entry->path.len ? repository_at(repository->disk, buf_str(&path)) : NULL;
        if (inner)
            survey_repository(surveyor, inner, inner->root);
    }
    changes_mark_edited(repository, chosen.items, chosen.count);
    for (size_t i = 0; i < chosen.count; i++) {
        const IndexEntry *entry = chosen.items[i];
        unsigned state = entry->state;
        state |= entry->present && !(state & STATE_EDITED) ? STATE_CLEAN : 0;
        if (state & survey->wanted)
            report(surveyor, repository, path_join(arena, repository->root, entry->path), state);
    }
}

/* Of a path that the index lacks. */
static unsigned standing_in(Surroundings around, Str path, bool is_folder)
{
    if (!around.repository)
        return STATE_UNVERSIONED;
    Str relative = repository_relative(around.repository, path);
    return around.ignored || ignore_matches(around.repository, around.rules, relative, is_folder)
               ? STATE_IGNORED
               : STATE_UNTRACKED;
}

/* What holds in the folder that `path` lies in. */
static Surroundings surroundings_of(Repository *repository, Str path)
{
    Surroundings around = {repository, repository ? ignore_outermost(repository) : NULL};
    Str relative = repository ? repository_relative(repository, path) : (Str){0};
    for (size_t end = 0; end < relative.len && !around.ignored; end++) {
        if (end && relative.ptr[end] != '/')
            continue;
        Str folder = str_slice(relative, 0, end);
        around.ignored = end && ignore_matches(repository, around.rules, folder, true);
        around.rules = ignore_enter(repository, around.rules, folder);
    }
    return around;
}

static void walk_entry(Surveyor *surveyor, Surroundings around, Str path, DiskKind kind);

static void walk_folder(Surveyor *surveyor, Surroundings around, Str path, bool is_tracked)
{
    Disk *disk = surveyor->disk;
    DiskEntries entries = access_folder(disk, path);
    for (size_t i = 0; i < entries.count; i++) {
        Str name = entries.items[i].name;
        Repository *inner = !is_tracked && str_is(name, ".git") ? repository_at(disk, path) : NULL;
        if (inner) {
            if (surveyor->survey->nested)
                survey_repository(surveyor, inner, path);
            return;
        }
        if (around.repository && !around.ignored && str_is(name, ".gitignore"))
            around.rules = ignore_enter(around.repository, around.rules,
                                        repository_relative(around.repository, path));
    }
    descend(surveyor);
    for (size_t i = 0; i < entries.count; i++)
        if (!str_is(entries.items[i].name, ".git"))
            walk_entry(surveyor, around, path_join(&disk->arena, path, entries.items[i].name),
                       entries.items[i].kind);
    surveyor->depth--;
}

static void walk_entry(Surveyor *surveyor, Surroundings around, Str path, DiskKind kind)
{
    const DiskSurvey *survey = surveyor->survey;
    bool is_folder = kind == DISK_FOLDER, is_tracked = false;
    if (!is_folder && kind != DISK_FILE && kind != DISK_LINK)
        return;
    if (around.repository) {
        const Index *index = index_of(around.repository);
        Str relative = repository_relative(around.repository, path);
        const IndexEntry *entry = index_find(index, relative);
        if (entry && (!is_folder || index_mode(entry) == MODE_SUBMODULE))
            return;
        IndexRange below = is_folder ? index_below(index, relative) : (IndexRange){0};
        is_tracked = below.start < below.end;
    }
    unsigned state = standing_in(around, path, is_folder);
    around.ignored = state == STATE_IGNORED;
    bool may_hold = is_folder && (survey->nested || !around.ignored);
    if (!(may_hold || state & survey->wanted) ||
        !survey_wants(survey, path, is_tracked ? STATE_CLEAN : state, is_folder))
        return;
    if (is_folder)
        walk_folder(surveyor, around, path, is_tracked);
    else
        report(surveyor, around.repository, path, state);
}

static void survey_repository(Surveyor *surveyor, Repository *repository, Str path)
{
    const DiskSurvey *survey = surveyor->survey;
    Str relative = repository_relative(repository, path);
    descend(surveyor);
    if (survey->wanted & STATES_TRACKED || survey->nested)
        survey_tracked(surveyor, repository, relative);
    if (survey->wanted & STATES_WALKED && relative.len)
        walk_entry(surveyor, surroundings_of(repository, path), path,
                   access_status(surveyor->disk, path).kind);
    else if (survey->wanted & STATES_WALKED)
        walk_folder(surveyor, surroundings_of(repository, path), path, true);
    /* A submodule's or a linked work tree's history is kept elsewhere. */
    if (survey->wanted & STATE_UNPUSHED && path_within(repository->common, path) &&
        survey_wants(survey, repository->common, STATE_UNPUSHED, false) &&
        (repository->has_reftable || history_is_unpushed(repository)))
        report(surveyor, repository, repository->common, STATE_UNPUSHED);
    surveyor->depth--;
}

static void survey_real(Disk *disk, const DiskSurvey *survey, DiskFiles *files)
{
    Surveyor surveyor = {disk, survey, files};
    Str path = str_copy(&disk->arena, survey->path);
    DiskKind kind = access_status(disk, path).kind;
    if (kind == DISK_UNKNOWN)
        disk_give_up(disk, LOOK_UNKNOWN);
    /* Only the index can hold something of a path that is gone. */
    if ((kind == DISK_MISSING && !(survey->wanted & STATE_STAGED)) ||
        str_contains(path, STR("/.git/")) || str_ends(path, STR("/.git")))
        return;
    Repository *repository =
        repository_around(disk, kind == DISK_FOLDER ? path : path_parent(path));
    if (repository)
        survey_repository(&surveyor, repository, path);
    else
        walk_entry(&surveyor, (Surroundings){0}, path, kind);
}

static Str root_of(Disk *disk, Str path)
{
    const Repository *repository = repository_around(disk, path);
    return repository ? repository->root : (Str){0};
}

static unsigned standing_of(Disk *disk, Str path)
{
    Repository *repository = repository_around(disk, path_parent(path));
    if (repository && index_find(index_of(repository), repository_relative(repository, path)))
        return STATE_CLEAN;
    return standing_in(surroundings_of(repository, path), path, false);
}

static Repository *require_repository(Disk *disk, Str root)
{
    Repository *repository = repository_at(disk, root);
    if (!repository)
        disk_give_up(disk, LOOK_UNKNOWN);
    return repository;
}

static Str branch_of(Disk *disk, Str root)
{
    Str name = references_current(require_repository(disk, root));
    str_take(&name, STR("refs/heads/"));
    return text_from_bytes(&disk->arena, name);
}

static StrVec stashes_of(Disk *disk, Str root)
{
    return references_stashes(require_repository(disk, root));
}

static bool has_revision(Disk *disk, Str root, Str revision)
{
    return history_resolve(require_repository(disk, root), revision, &(ObjectId){0});
}

static size_t count_orphans(Disk *disk, Str root, StrVec branches, Str revision)
{
    return history_orphans(require_repository(disk, root), branches, revision);
}

Disk *disk_open(Arena *arena, const Place *place, Str real_workspace)
{
    static const DiskSource source = {access_status, access_text,  access_link,  access_folder,
                                      survey_real,   root_of,      standing_of,  branch_of,
                                      stashes_of,    has_revision, count_orphans};
    Disk *disk = disk_new(arena, &source, place);
    disk->real_workspace = real_workspace;
    return disk;
}
