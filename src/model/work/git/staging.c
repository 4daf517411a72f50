/* Secrets on their way into a commit. */
#include "model/files.h"
#include "model/work/git/call.h"

typedef struct {
    const GitCall *call;
    const FileScope *scope;
    StrVec paths;
} Staging;

/* By the .gitignore files that the survey could not go by: those that the code has written, and
 * all of a repository that is yet to be made. One whose text is unknown may ignore anything. */
static bool is_newly_ignored(const GitCall *call, Str path)
{
    Analysis *analysis = call->analysis;
    for (Str folder = path_parent(path); path_within(folder, call->root) && folder.len > 1;
         folder = path_parent(folder)) {
        Str file = path_join(call->arena, folder, STR(".gitignore"));
        const Value *rules =
            call->initial || table_get(analysis->files, file) ? files_load(analysis, file) : NULL;
        FOR_ALTS (alt, rules ? rules : value_text(call->arena, STR(""))) {
            budget_spend_bytes(analysis->budget, alt->text.len);
            if (text_has_open_hole(alt->text) ||
                disk_would_ignore(alt->text, str_skip(path, folder.len + 1)))
                return true;
        }
    }
    return false;
}

/* The .gitignore at the top, if the code has rewritten or removed it; else empty. */
static Str changed_rules(const GitCall *call)
{
    Str file = path_join(call->arena, call->root, STR(".gitignore"));
    const Event *last = journal_origin(call->analysis, file);
    bool changed =
        table_get(call->analysis->files, file) || (last && !path_within(file, last->path));
    return changed ? file : (Str){0};
}

/* Whether that is what ignored a file, which it may no longer do. */
static bool is_newly_exposed(const GitCall *call, Str path)
{
    Str before;
    return disk_read(call->analysis->disk, call->arena, changed_rules(call), &before) &&
           disk_would_ignore(before, str_skip(path, call->root.len + 1));
}

static void consider(Staging *staging, Str path, unsigned state)
{
    const GitCall *call = staging->call;
    if (state & (STATE_UNTRACKED | STATE_UNVERSIONED) ||
        (state == STATE_IGNORED && is_newly_exposed(call, path)))
        state = is_newly_ignored(call, path) ? STATE_IGNORED : STATE_UNTRACKED;
    if (state & call->states &&
        scope_takes(call->analysis, staging->scope, path, &(Str){0}) == TRUTH_YES)
        PUSH(call->arena, &staging->paths, path);
}

/* What the code itself wrote from a secret, or under a secret's name. */
static void consider_written(Staging *staging, Str path, const Value *contents)
{
    Analysis *analysis = staging->call->analysis;
    budget_spend(analysis->budget, 1);
    const Event *origin = journal_origin(analysis, path);
    if (!path_within(path, staging->call->root) || !text_is_known(path) ||
        (origin && origin->kind != EVENT_COPY && !path_within(path, origin->path)) ||
        !(contents->taint.kinds & TAINT_PLAINTEXT ||
          (journal_find(analysis, path, EVENT_WRITE) && census_is_secret(analysis, path))))
        return;
    unsigned state = disk_standing(analysis->disk, path);
    consider(staging, path, state == STATE_CLEAN ? STATE_EDITED : state);
}

static void find_on_disk(Staging *staging, bool commits)
{
    const GitCall *call = staging->call;
    Analysis *analysis = call->analysis;
    unsigned states = call->states & ~(unsigned)STATE_STAGED;
    states |= (commits ? STATE_STAGED : 0) | (call->initial && !commits ? STATE_UNVERSIONED : 0);
    if (states & STATE_UNTRACKED && changed_rules(call).len)
        states |= STATE_IGNORED;
    DiskFiles files = {0};
    /* What earlier staging adds to a commit was reported then. */
    Look look = (commits ? census_take : replay_candidates)(
        analysis, (Census){SEEK_SECRETS, states}, staging->scope, &files);
    if (look == LOOK_SPENT)
        emit_gap(analysis, call->process, call->site, "budget",
                 STR("there are too many files to search for secrets"));
    for (size_t i = 0; i < files.count; i++) {
        Holders holders = replay_file(analysis, files.items[i]);
        for (size_t j = 0; j < holders.count; j++) {
            Holder holder = holders.items[j];
            if (!holder.stash && !holder.committed && (commits || holder.state != STATE_STAGED))
                consider(staging, holder.path, holder.state);
        }
    }
    for (TableScan file = {analysis->files}; table_next(&file);)
        consider_written(staging, file.name, file.value);
}

void git_check_staging(const GitCall *call, const FileScope *scope, bool commits)
{
    Analysis *analysis = call->analysis;
    Staging staging = {call, scope};
    if (call->known || call->initial)
        find_on_disk(&staging, commits);
    else if (text_is_known(path_name(scope->pattern)) && census_is_secret(analysis, scope->pattern))
        PUSH(call->arena, &staging.paths, scope->pattern);
    if (!staging.paths.count)
        return;
    loss_sort(&staging.paths);
    Effect *effect = emit(analysis, call->process, call->site, EFFECT_ACTION);
    effect->name = STR("secret.stage");
    effect->text = census_name(analysis, staging.paths);
}
