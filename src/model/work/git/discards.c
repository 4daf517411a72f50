/* Git's commands that throw away changes in the work tree. */
#include "model/work/doubts.h"
#include "model/work/git/call.h"

/* `work` is empty where the disk could not say. */
Effect *git_report(const GitCall *call, Str work)
{
    const Value *target = call->operation->target;
    Effect *effect = emit(call->analysis, call->process, call->site, EFFECT_ACTION);
    effect->name = STR("git.discard");
    effect->text = target ? value_summary(call->arena, value_as_text(call->arena, target)) : work;
    effect->work = work;
    effect->unsaved = work.len;
    return effect;
}

/* Without the disk: whether a file in any state, wherever the deed reaches, could be lost. */
static bool could_lose(const GitCall *call, const Event *deed)
{
    static const unsigned states[] = {STATE_EDITED, STATE_STAGED | STATE_CLEAN, STATE_UNTRACKED,
                                      STATE_IGNORED};
    Str base = pattern_base(deed->scope.pattern);
    if (!call->root.len || !base.len)
        return true;
    Event anywhere = *deed;
    anywhere.scope = (FileScope){base, true};
    Str path = path_join(call->arena, base, text_of_mark(HOLE_INPUT));
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        DiskFile file = {path, call->root, states[i]};
        if (replay_loses(call->analysis, file, &anywhere, &(Holder){0}))
            return true;
    }
    return false;
}

bool git_weigh(const GitCall *call, const Event *deed, const FileScope *scope, unsigned states,
               Loss *loss)
{
    DiskFiles files = {0};
    Census census = {SEEK_WORK, states, call->nested, call->skips_new_folders};
    Look look =
        call->known ? replay_candidates(call->analysis, census, scope, &files) : LOOK_UNKNOWN;
    loss->spent |= look == LOOK_SPENT;
    for (size_t i = 0; i < files.count; i++)
        if (!(call->only_nested && str_equal(files.items[i].repository, call->root)) &&
            replay_loses(call->analysis, files.items[i], deed, &(Holder){0}))
            loss_add(call->analysis, loss, files.items[i]);
    return look != LOOK_UNKNOWN;
}

void git_conclude(const GitCall *call, Loss *loss, bool in_doubt)
{
    Str work = loss_describe(call->analysis, loss);
    if (work.len || (in_doubt && call->operation->blind))
        git_report(call, work);
}

/* `git checkout X` takes X for a commit if it can. */
static bool is_revision(const GitCall *call, const Value *word, bool has_more)
{
    Str text;
    bool found = false;
    if (!value_known_text(word, &text))
        return has_more && !text_has_glob(value_summary(call->arena, word));
    if (call->known)
        disk_has_revision(call->analysis->disk, call->root, text, &found);
    if (found || git_last(call, EVENT_BRANCH, text))
        return true;
    Str path = path_resolve(call->arena, call->cwd, text);
    return has_more && str_at(text, 0) != ':' && !text_has(text, '*') &&
           (!call->known || disk_status(call->analysis->disk, path).kind == DISK_MISSING) &&
           !str_is(text, ".");
}

/* Git's own names for changed files, cut out of its report by means that we did not follow. */
static void assume_reported(const GitCall *call, FileScope *scope)
{
    if (str_equal(scope->pattern, text_of_mark(HOLE_OUTPUT)) &&
        journal_of(call->analysis)->asked_git && call->known && !doubt_witness(call->analysis))
        scope->pattern = call->root;
}

/* A discard of some of a listing's entries is presumed to be of the changed ones. */
static bool weigh_picked(const GitCall *call, const Event *deed)
{
    Analysis *analysis = call->analysis;
    DiskFiles files = {0}, lost = {0};
    if (!text_has(deed->scope.pattern, GLOB_PICKED) || !call->known ||
        replay_candidates(analysis, (Census){SEEK_WORK, deed->states}, &deed->scope, &files) !=
            LOOK_DONE)
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (replay_loses(analysis, files.items[i], deed, &(Holder){0}))
            PUSH(call->arena, &lost, files.items[i]);
    if (lost.count)
        doubt_raise(analysis, git_report(call, (Str){0}), lost, true);
    return true;
}

void git_discard(GitCall *call)
{
    Values paths = call->operation->paths;
    const Value *revision = call->operation->revision;
    bool from_revision = revision && paths.count && is_revision(call, revision, paths.count > 1);
    if (from_revision) {
        paths = (Values){paths.items + 1, paths.count - 1};
        call->states |= STATE_STAGED;
        if (!paths.count)
            return;
    }
    FileScopes scopes = git_scopes(call, paths);
    Loss loss = {0};
    bool in_doubt = false;
    for (size_t i = 0; i < scopes.count; i++) {
        Event deed = git_event(call, EVENT_DISCARD, scopes.items[i]);
        /* A file that is asked for by name comes from that commit, tracked here or not. */
        if (from_revision &&
            disk_status(call->analysis->disk, deed.scope.pattern).kind == DISK_FILE)
            deed.states |= STATE_UNTRACKED;
        unsigned states =
            deed.states |
            (call->nested && deed.states & STATE_UNTRACKED ? STATE_UNPUSHED | STATE_EDITED : 0);
        deed.states |= states & STATE_UNPUSHED;
        assume_reported(call, &deed.scope);
        if (!doubt_try(call->analysis, call->site, &deed) && !weigh_picked(call, &deed) &&
            (!git_weigh(call, &deed, &deed.scope, states, &loss) ||
             text_has_open_hole(deed.scope.pattern)))
            in_doubt |= could_lose(call, &deed);
        if (!in_doubt) /* or a later discard would seem to have nothing left to lose */
            git_note(call, deed);
    }
    git_conclude(call, &loss, in_doubt);
}

void git_discard_printed(const GitCall *call, EventKind kind)
{
    const Events *events = &journal_of(call->analysis)->events;
    size_t end = events->count;
    const Event *last = end ? events->items[end - 1] : NULL;
    if (!last || last->kind != kind || last->set_aside || !str_equal(last->repository, call->root))
        return;
    Loss loss = {0};
    for (size_t i = last->since; i < end; i++) {
        Event deed = git_event(call, EVENT_DISCARD, events->items[i]->scope);
        /* An archive that is unpacked in another folder lands beside the files. */
        if (!deed.scope.pattern.len ||
            (kind == EVENT_SHOW && !path_within(pattern_base(deed.scope.pattern), call->cwd)))
            continue;
        deed.states = events->items[i]->states & STATE_EDITED;
        git_weigh(call, &deed, &deed.scope, deed.states, &loss);
        git_note(call, deed);
    }
    git_conclude(call, &loss, false);
}
