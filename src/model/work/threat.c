#include "model/work/threat.h"

#include "base/limits.h"
#include "model/paths.h"
#include "model/work/doubts.h"

static bool is_scratch(Analysis *analysis, Str path)
{
    return !path_within(path, analysis->place.workspace) && paths_inside(analysis, path);
}

static bool is_same_text(Analysis *analysis, Str a, Str b)
{
    Str first, second;
    uint64_t size = disk_status(analysis->disk, a).size;
    if (size != disk_status(analysis->disk, b).size)
        return false;
    budget_spend_bytes(analysis->budget, size < analysis->budget->steps ? size : 0);
    return disk_read(analysis->disk, analysis->arena, a, &first) && text_is_known(first) &&
           disk_read(analysis->disk, analysis->arena, b, &second) && str_equal(first, second);
}

static bool is_left_alone(Analysis *analysis, const Threat *threat, DiskFile file, Str path)
{
    const FileScope *scope = &threat->deed.scope;
    Str named;
    if (!threat->replacement.len || scope_takes(analysis, scope, path, &named) == TRUTH_NO)
        return false;
    Str twin = pattern_carry(analysis->arena, scope->pattern, threat->replacement, named, path);
    if (threat->only_replaced && disk_status(analysis->disk, twin).kind != DISK_FILE)
        return true;
    return !journal_find(analysis, twin, EVENT_WRITE) && is_same_text(analysis, file.path, twin);
}

static bool matters(Analysis *analysis, Care care, DiskFile file, Holder last)
{
    /* Naming one file is a sign that it is scratch only if the code has not just put it there. */
    return care == CARE_ALL || census_is_precious(analysis, file.path) ||
           (care == CARE_EDITED && (file.state & STATE_EDITED || !str_equal(file.path, last.path)));
}

/* Where we cannot tell which files a test picks, it is evidence that none of them is saved. */
static bool could_pick_saved(Analysis *analysis, const FileScope *scope)
{
    DiskFiles saved = {0};
    census_take(analysis, (Census){SEEK_WORK, STATE_CLEAN}, scope, &saved);
    return saved.count;
}

bool threat_is_informed(Analysis *analysis, Str path, bool fresh)
{
    return journal_find(analysis, path, EVENT_PROBE) ||
           (!fresh && journal_find(analysis, path, EVENT_READ));
}

/* One new file that is removed by name is taken for scratch; a list of them is a sweep. */
static void weigh_named(Analysis *analysis, DiskFile file, Loss *loss)
{
    StrVec *named = &journal_of(analysis)->named;
    if (policy_list_has(analysis->policy, analysis->arena, STR("throwaway-files"),
                        path_name(file.path)) ||
        named->count == LIMIT_NAMED_DELETES)
        return;
    PUSH(analysis->arena, named, file.path);
    loss_sort(named);
    if (named->count == LIMIT_NAMED_DELETES)
        loss->loose = *named;
}

void threat_weigh(Analysis *analysis, const Threat *threat, Effect *effect)
{
    const FileScope *scope = &threat->deed.scope;
    Str base = pattern_base(scope->pattern);
    /* Other rules stop a sweep of what lies outside, however much that is. */
    bool outside = !path_within(base, analysis->place.workspace);
    if (doubt_try(analysis, effect->site, &threat->deed) ||
        (outside && !(is_scratch(analysis, base) && journal_of(analysis)->deeds.count)))
        return;
    DiskFiles files = {0}, doubtful = {0};
    Census census = {SEEK_WORK, outside ? 0 : STATE_EDITED | STATES_LOOSE | STATE_UNPUSHED, true};
    Loss loss = {.spent = replay_candidates(analysis, census, scope, &files) == LOOK_SPENT};
    bool is_likely = false;
    bool is_picked = journal_of(analysis)->has_listed
                         ? text_has_glob(scope->pattern)
                         : text_has(scope->pattern, GLOB_PICKED) && !scope->picks;
    for (size_t i = 0; i < files.count; i++) {
        DiskFile file = files.items[i];
        Holder last;
        Truth lost = replay_loses(analysis, file, &threat->deed, &last);
        if (lost == TRUTH_NO || is_scratch(analysis, file.path) ||
            is_left_alone(analysis, threat, file, last.path))
            continue;
        if (!matters(analysis, threat->care, file, last)) {
            if (effect->kind == EFFECT_DELETE)
                weigh_named(analysis, file, &loss);
        } else if (threat->is_sure || (lost == TRUTH_YES && !is_picked)) {
            loss_add(analysis, &loss, file);
        } else {
            is_likely |= lost == TRUTH_YES;
            PUSH(analysis->arena, &doubtful, file);
        }
    }
    effect->work = loss_describe(analysis, &loss);
    effect->unsaved = effect->work.len;
    if (!effect->unsaved && doubtful.count)
        doubt_raise(analysis, effect, doubtful, is_likely || !could_pick_saved(analysis, scope));
}

void work_delete(Analysis *analysis, Effect *deletion, Str model, StrVec except, unsigned flags)
{
    deletion->is_new = work_is_new(analysis, deletion);
    if (!threat_is_visible(analysis, deletion->remote) || flags & FILE_SPARE)
        return;
    Str path = deletion->path;
    bool is_forced = flags & FILE_FORCE;
    FileScope scope = journal_scope(analysis, path, flags & FILE_RECURSIVE, deletion->from);
    scope.except = except;
    scope.skips_dots &= !is_forced;
    bool is_named = text_is_known(path) && !is_forced &&
                    (!scope.recursive || presence_kind(analysis, path) == DISK_FILE);
    Threat threat = {{EVENT_REMOVE, .scope = scope},
                     is_named ? CARE_EDITED : CARE_ALL,
                     model,
                     .is_sure = is_forced};
    threat_weigh(analysis, &threat, deletion);
    if (!model.len)
        journal_add(analysis, threat.deed);
}
