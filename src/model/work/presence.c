/* What is at a path: the code's own deeds, over what the disk says. */
#include "model/paths.h"
#include "model/work/threat.h"

const Event *presence_write(Analysis *analysis, Str path)
{
    const Event *write = journal_find(analysis, path, EVENT_WRITE);
    const Event *origin = write ? journal_origin(analysis, path) : NULL;
    return origin && origin->position > write->position ? NULL : write;
}

DiskKind presence_kind(Analysis *analysis, Str path)
{
    if (!text_is_known(path))
        return DISK_UNKNOWN;
    const Event *origin = journal_origin(analysis, path);
    const Event *write = journal_find(analysis, path, EVENT_WRITE);
    const Event *amend = journal_find(analysis, path, EVENT_AMEND);
    DiskKind kind = disk_status(analysis->disk, path).kind;
    if (origin && (origin->kind == EVENT_FOLDER || origin->kind == EVENT_CLONE))
        return path_within(origin->path, path) ? DISK_FOLDER : DISK_UNKNOWN;
    if (origin && (origin->kind == EVENT_REMOVE || !pattern_takes(origin->path, path, true)))
        kind = DISK_MISSING;
    else if (origin && kind != DISK_FOLDER)
        return str_equal(origin->path, path) && text_is_known(origin->scope.pattern) &&
                       disk_status(analysis->disk, origin->scope.pattern).kind == DISK_FILE
                   ? DISK_FILE
                   : DISK_UNKNOWN;
    return kind == DISK_MISSING && (write || amend) ? DISK_UNKNOWN : kind;
}

DiskKind work_kind(Analysis *analysis, const Process *process, Str path)
{
    return threat_is_visible(analysis, process->remote) ? presence_kind(analysis, path)
                                                        : DISK_UNKNOWN;
}

/* Whether the disk shows nothing that the pattern could name, and no link on the way there. */
static bool is_absent(Analysis *analysis, Str pattern)
{
    Str base = pattern_base(pattern);
    DiskKind kind = disk_status(analysis->disk, base).kind;
    DiskEntries entries = {0};
    if (kind == DISK_FOLDER && base.len < pattern.len && !text_has_open_hole(pattern) &&
        disk_list(analysis->disk, base, &entries) == LOOK_DONE) {
        FileScope scope = {pattern};
        for (size_t i = 0; i < entries.count; i++) {
            Str path = path_join(analysis->arena, base, entries.items[i].name);
            if (pattern_takes(pattern, path, false) || scope_enters(&scope, path))
                return false;
        }
    } else if (kind != DISK_MISSING || str_contains(pattern, STR("/.."))) {
        return false;
    }
    for (;
         !path_within(analysis->place.home, base) && !path_within(analysis->place.workspace, base);
         base = path_parent(base))
        if (disk_status(analysis->disk, base).kind == DISK_LINK)
            return false;
    return true;
}

static bool was_moved_to(Analysis *analysis, Str pattern)
{
    const Event *deed;
    for (size_t at = SIZE_MAX; (deed = journal_back(analysis, &at));)
        if (deed->kind == EVENT_MOVE && patterns_meet(deed->path, pattern) &&
            disk_status(analysis->disk, pattern_base(deed->scope.pattern)).kind != DISK_MISSING)
            return true;
    return false;
}

static bool is_in_clone(Analysis *analysis, Str path)
{
    const Event *origin = journal_origin(analysis, path);
    return origin && origin->kind == EVENT_CLONE && path_within(path, origin->path);
}

bool work_is_new(Analysis *analysis, const Effect *effect)
{
    Str path = effect->path, base = pattern_base(path);
    bool in_git = str_contains(path, STR("/.git"));
    if (effect->remote || (!in_git && !paths_outside(analysis, path)))
        return false;
    if (!analysis->disk)
        return in_git && is_in_clone(analysis, path);
    if (effect->kind != EFFECT_WRITE && !path_within(base, analysis->place.workspace) &&
        !journal_origin(analysis, base) && !journal_find(analysis, path, EVENT_WRITE) &&
        !journal_find(analysis, path, EVENT_AMEND))
        return false;
    return (is_absent(analysis, path) && !was_moved_to(analysis, path)) ||
           (in_git && is_in_clone(analysis, path));
}
