/* What git's commands save and discard. The models in rules/ say which operation each one is. */
#include "model/work/doubts.h"
#include "model/work/git/call.h"

/* In the order of GIT_OPERATIONS. */
typedef enum {
    GIT_DISCARD,
    GIT_STAGE,
    GIT_UNSTAGE,
    GIT_UNTRACK,
    GIT_COMMIT,
    GIT_STASH,
    GIT_APPLY_STASH,
    GIT_DROP_STASH,
    GIT_CLEAR_STASHES,
    GIT_DROP_COMMITS,
    GIT_BRANCH,
    GIT_SWITCH,
    GIT_KEEP_COMMITS,
    GIT_PUSH,
    GIT_CLONE,
    GIT_INIT,
    GIT_SHOW,
    GIT_DIFF,
    GIT_LIST,
    GIT_REWRITE,
    GIT_SHOW_STASH,
    GIT_UNAPPLY,
    GIT_EXTRACT,
} GitVerb;

static bool names_kind(const GitOperation *operation, const char *kind)
{
    for (size_t i = 0; i < operation->files.count; i++)
        if (str_is(operation->files.items[i], kind))
            return true;
    return false;
}

/* A folder that the code made holds none of the user's files, unless it moved some. */
static bool is_own_folder(Analysis *analysis, Str path)
{
    const Event *deed;
    for (size_t at = SIZE_MAX; (deed = journal_back(analysis, &at));)
        if (deed->kind == EVENT_MOVE)
            return false;
    return text_has(path, HOLE_TEMP) || disk_status(analysis->disk, path).kind == DISK_MISSING;
}

static bool copies_repository(Analysis *analysis, const Event *deed)
{
    if (deed->kind != EVENT_COPY || deed->scope.except.count)
        return false;
    Str store = path_join(analysis->arena, deed->scope.pattern, STR(".git"));
    return disk_status(analysis->disk, store).kind == DISK_FOLDER &&
           is_own_folder(analysis, deed->path);
}

static void locate(GitCall *call)
{
    Analysis *analysis = call->analysis;
    const Table *environment = call->process->environment;
    call->root = call->cwd;
    if (call->process->remote || table_get(environment, STR("GIT_DIR")) ||
        table_get(environment, STR("GIT_WORK_TREE")) ||
        table_get(environment, STR("GIT_INDEX_FILE"))) {
        call->root = (Str){0};
        return;
    }
    const Event *deed;
    Str root = {0};
    if (disk_status(analysis->disk, call->cwd).kind == DISK_FOLDER)
        disk_repository(analysis->disk, call->cwd, &root);
    for (size_t at = SIZE_MAX; (deed = journal_back(analysis, &at));) {
        if (path_within(call->cwd, deed->path) &&
            (deed->kind == EVENT_CLONE || (deed->kind == EVENT_INIT && !root.len) ||
             copies_repository(analysis, deed))) {
            call->root = deed->path;
            call->initial = deed->kind == EVENT_INIT;
            call->fresh = !call->initial || is_own_folder(analysis, deed->path);
            return;
        }
    }
    call->known = root.len;
    call->root = root.len ? root : text_has_open_hole(call->cwd) ? root : call->cwd;
}

Event git_event(const GitCall *call, EventKind kind, FileScope scope)
{
    return (Event){kind,
                   .scope = scope,
                   .states = call->states,
                   .repository = call->root,
                   .nested = call->nested,
                   .since = work_mark(call->analysis)};
}

void git_note(const GitCall *call, Event event)
{
    if (call->root.len)
        journal_add(call->analysis, event);
}

static void note_each(const GitCall *call, EventKind kind, FileScopes scopes)
{
    size_t first = work_mark(call->analysis);
    for (size_t i = 0; i < scopes.count; i++) {
        Event event = git_event(call, kind, scopes.items[i]);
        event.since = first;
        git_note(call, event);
    }
}

const Event *git_last(const GitCall *call, EventKind kind, Str name)
{
    const Event *deed;
    for (size_t at = SIZE_MAX; (deed = journal_back(call->analysis, &at));)
        if (deed->kind == kind && str_equal(deed->repository, call->root) &&
            (!name.len || str_equal(deed->path, name)))
            break;
    return deed;
}

/* For the rules on paths. What it would lose is another operation's to say. */
static void rewrite(const GitCall *call)
{
    FileScopes scopes = git_scopes(call, call->operation->paths);
    for (size_t i = 0; i < scopes.count; i++) {
        Effect *effect = emit(call->analysis, call->process, call->site, EFFECT_WRITE);
        effect->path = scopes.items[i].pattern;
        effect->recursive = true;
    }
}

static void list(const GitCall *call)
{
    const DiskFile *witness = doubt_witness(call->analysis);
    FileScopes scopes = git_scopes(call, call->operation->paths);
    bool shows = false;
    for (size_t i = 0; i < scopes.count; i++)
        shows |= witness->state & call->states &&
                 scope_takes(call->analysis, &scopes.items[i], witness->path, &(Str){0});
    doubt_list(call->analysis, call->cwd, true, !shows);
}

static void note_paths(const GitCall *call, EventKind kind)
{
    Analysis *analysis = call->analysis;
    for (size_t i = 0; i < call->operation->paths.count && !call->process->remote; i++) {
        FOR_ALTS (alt, value_as_text(call->arena, call->operation->paths.items[i])) {
            Str path = path_resolve(call->arena, call->cwd, alt->text);
            /* Git will not clone over what is there. */
            Str store = path_join(call->arena, path, STR(".git"));
            if (work_kind(analysis, call->process, store) <= DISK_MISSING &&
                !text_has_open_hole(path))
                journal_add(analysis, (Event){kind, path});
        }
    }
}

static void stage(const GitCall *call, bool commits)
{
    FileScopes scopes = git_scopes(call, call->operation->paths);
    for (size_t i = 0; i < scopes.count; i++)
        git_check_staging(call, &scopes.items[i], commits);
    note_each(call, commits ? EVENT_COMMIT : EVENT_STAGE, scopes);
}

static void perform(GitCall *call, GitVerb verb)
{
    static const EventKind noted[] = {
        [GIT_UNSTAGE] = EVENT_UNSTAGE,   [GIT_UNTRACK] = EVENT_UNTRACK, [GIT_STASH] = EVENT_STASH,
        [GIT_DIFF] = EVENT_DIFF,         [GIT_BRANCH] = EVENT_BRANCH,   [GIT_SWITCH] = EVENT_SWITCH,
        [GIT_KEEP_COMMITS] = EVENT_KEEP,
    };
    switch (verb) {
    case GIT_DISCARD:
        git_discard(call);
        break;
    case GIT_STAGE:
    case GIT_COMMIT:
        stage(call, verb == GIT_COMMIT);
        break;
    case GIT_UNSTAGE:
    case GIT_UNTRACK:
    case GIT_STASH:
    case GIT_DIFF:
        note_each(call, noted[verb], git_scopes(call, call->operation->paths));
        break;
    case GIT_APPLY_STASH:
        git_apply_stash(call);
        break;
    case GIT_DROP_STASH:
    case GIT_CLEAR_STASHES:
        git_drop_stashes(call, verb == GIT_CLEAR_STASHES);
        break;
    case GIT_DROP_COMMITS:
        git_drop_commits(call);
        break;
    case GIT_BRANCH:
    case GIT_SWITCH:
    case GIT_KEEP_COMMITS:
        git_note_branches(call, noted[verb]);
        break;
    case GIT_PUSH:
        git_push(call);
        break;
    case GIT_SHOW:
        if (call->operation->paths.count)
            note_each(call, EVENT_SHOW, git_scopes(call, call->operation->paths));
        else
            git_note(call, (Event){EVENT_SHOW});
        break;
    case GIT_SHOW_STASH:
        git_show_stash(call);
        break;
    case GIT_UNAPPLY:
    case GIT_EXTRACT:
        git_discard_printed(call, verb == GIT_UNAPPLY ? EVENT_DIFF : EVENT_SHOW);
        break;
    case GIT_LIST:
        list(call);
        break;
    case GIT_REWRITE:
        rewrite(call);
        break;
    case GIT_CLONE:
    case GIT_INIT:
        note_paths(call, verb == GIT_CLONE ? EVENT_CLONE : EVENT_INIT);
        break;
    }
}

void work_git(Analysis *analysis, const Process *process, Site site, const GitOperation *operation)
{
    GitVerb verb = (GitVerb)str_index_among(operation->operation, GIT_OPERATIONS);
    if (verb == GIT_LIST && analysis->disk)
        journal_of(analysis)->asked_git = true;
    /* What only prints is no reason to look for a repository. */
    if ((verb == GIT_LIST && !analysis->trial) || (verb == GIT_DIFF && !analysis->disk))
        return;
    if ((verb == GIT_UNAPPLY || verb == GIT_EXTRACT) && !work_mark(analysis))
        return;
    FOR_EACH (cwd, analysis->arena, process->cwd) {
        Process here = *process;
        here.cwd = cwd;
        GitCall call = {analysis, analysis->arena, &here, site, operation, alt_of(cwd).text};
        call.states = (names_kind(operation, "edited") ? STATE_EDITED : 0) |
                      (names_kind(operation, "staged") ? STATE_STAGED : 0) |
                      (names_kind(operation, "untracked") ? STATE_UNTRACKED : 0) |
                      (names_kind(operation, "ignored") ? STATE_IGNORED : 0);
        call.only_nested = names_kind(operation, "submodules");
        call.nested = call.only_nested || names_kind(operation, "nested");
        call.skips_new_folders = names_kind(operation, "top-level");
        locate(&call);
        if (!call.fresh || verb > GIT_DROP_COMMITS || verb == GIT_STAGE)
            perform(&call, verb);
    }
}
