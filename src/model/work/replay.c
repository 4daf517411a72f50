#include "model/work/replay.h"

typedef struct {
    Analysis *analysis;
    Holders holders;
    Truth sureness; /* of the last deed's hold on what it took */
} Replay;

static bool is_on_disk(const Holder *holder)
{
    return !holder->stash && !holder->committed;
}

static bool is_taken(Replay *replay, const Event *deed, const Holder *holder, Str *named)
{
    bool by_git = deed->repository.len;
    bool is_reset =
        holder->is_untracked_now && deed->kind == EVENT_DISCARD && deed->states & STATE_STAGED;
    if (!is_on_disk(holder) || (!by_git && holder->in_index_only) ||
        (by_git && !(holder->state & deed->states) && !is_reset) ||
        (by_git && !deed->nested && !str_equal(holder->repository, deed->repository)))
        return false;
    Truth truth = scope_takes(replay->analysis, &deed->scope, holder->path, named);
    if (truth != TRUTH_NO)
        replay->sureness = truth;
    return truth != TRUTH_NO;
}

static Holder holder_at(Analysis *analysis, Str path)
{
    Holder holder = {path, .is_new = true};
    /* A name that we do not know is taken for an ordinary one in its folder. */
    Str base = pattern_base(path);
    Str known = base.len == path.len ? path : path_join(analysis->arena, base, STR("_"));
    disk_repository(analysis->disk, path_parent(known), &holder.repository);
    holder.state = disk_standing(analysis->disk, known);
    if (holder.state == STATE_CLEAN) {
        holder.state = STATE_EDITED;
        holder.is_new = false;
    }
    budget_spend(analysis->budget, 20);
    return holder;
}

/* These return whether the holder lasts. */
static bool remove_file(Holder *holder)
{
    return holder->in_index_only = holder->state == STATE_STAGED;
}

static bool transfer(Replay *replay, const Event *deed, size_t index, Str named)
{
    Arena *arena = replay->analysis->arena;
    Holder old = replay->holders.items[index];
    Str path = deed->kind == EVENT_PACK
                   ? deed->path
                   : pattern_carry(arena, deed->scope.pattern, deed->path, named, old.path);
    if (str_equal(path, old.path))
        return true;
    PUSH(arena, &replay->holders, holder_at(replay->analysis, path));
    /* What a move only may take, we take to be in both places. */
    return deed->kind != EVENT_MOVE || replay->sureness != TRUTH_YES ||
           remove_file(&replay->holders.items[index]);
}

static bool change_taken(Replay *replay, const Event *deed, size_t index, Str named)
{
    Holder *holder = &replay->holders.items[index];
    switch (deed->kind) {
    case EVENT_REMOVE:
        return remove_file(holder);
    case EVENT_COPY:
    case EVENT_MOVE:
    case EVENT_PACK:
        return transfer(replay, deed, index, named);
    case EVENT_DISCARD:
        return false;
    case EVENT_STAGE:
        holder->state = STATE_STAGED;
        return true;
    case EVENT_UNSTAGE:
    case EVENT_UNTRACK:
        holder->is_untracked_now = deed->kind == EVENT_UNTRACK && !holder->is_new;
        holder->is_new |= deed->kind == EVENT_UNTRACK;
        holder->state = holder->is_new ? STATE_UNTRACKED : STATE_EDITED;
        return !holder->in_index_only;
    case EVENT_COMMIT:
        holder->committed = deed->position + 1;
        return true;
    case EVENT_STASH:
        holder->stash = 1;
        return true;
    default:
        return true;
    }
}

static bool change_stashed(Replay *replay, const Event *deed, size_t index)
{
    Holder *holder = &replay->holders.items[index], restored = *holder;
    bool chosen = deed->stash < 0 || holder->stash == deed->stash + 1;
    restored.stash = 0;
    if (deed->kind == EVENT_STASH)
        holder->stash += deed->since == deed->position;
    else if (deed->kind == EVENT_DROP && holder->stash > deed->stash + 1)
        holder->stash--;
    else if (deed->kind == EVENT_APPLY && chosen && !deed->of_stash)
        PUSH(replay->analysis->arena, &replay->holders, restored);
    else if (deed->kind == EVENT_APPLY && chosen && holder->state & deed->states)
        PUSH(replay->analysis->arena, &replay->holders, holder_at(replay->analysis, deed->path));
    return deed->kind != EVENT_DROP || !chosen;
}

static bool lasts(Replay *replay, const Event *deed, size_t index)
{
    Holder *holder = &replay->holders.items[index];
    bool same_repository = str_equal(holder->repository, deed->repository);
    holder->is_untracked_now &= deed->kind != EVENT_COMMIT;
    Str named;
    if (holder->committed)
        return deed->kind != EVENT_UNCOMMIT || !same_repository || holder->committed <= deed->since;
    if (holder->stash)
        return !same_repository || change_stashed(replay, deed, index);
    return !deed->scope.pattern.len || deed->kind == EVENT_NARROW ||
           !is_taken(replay, deed, holder, &named) || change_taken(replay, deed, index, named);
}

static void replay_deed(Replay *replay, const Event *deed)
{
    Holders *holders = &replay->holders;
    size_t before = holders->count, kept = 0;
    budget_spend(replay->analysis->budget, before);
    for (size_t i = 0; i < holders->count; i++)
        if (i >= before || lasts(replay, deed, i))
            holders->items[kept++] = holders->items[i];
    holders->count = kept;
}

Holders replay_file(Analysis *analysis, DiskFile file)
{
    Replay replay = {analysis};
    Holder first = {file.path, file.repository,
                    file.state & STATE_EDITED   ? STATE_EDITED
                    : file.state & STATE_STAGED ? STATE_STAGED
                                                : file.state,
                    .is_new = file.state & (STATE_ADDED | STATES_LOOSE)};
    first.in_index_only = first.state == STATE_STAGED && !(file.state & STATE_CLEAN);
    /* Room for two, where a growing array would start with more. */
    replay.holders = (Holders){NEW_ARRAY(analysis->arena, Holder, 2), 1, 2};
    replay.holders.items[0] = first;
    const Journal *journal = journal_of(analysis);
    for (size_t i = 0; i < journal->deeds.count && replay.holders.count; i++)
        if (!journal->deeds.items[i]->set_aside && !journal->deeds.items[i]->fails)
            replay_deed(&replay, journal->deeds.items[i]);
    return replay.holders;
}

Truth replay_loses(Analysis *analysis, DiskFile file, const Event *deed, Holder *last)
{
    Replay replay = {analysis, replay_file(analysis, file), TRUTH_YES};
    if (!replay.holders.count)
        return TRUTH_NO;
    *last = replay.holders.items[0];
    replay_deed(&replay, deed);
    return replay.holders.count ? TRUTH_NO : replay.sureness;
}

Look replay_candidates(Analysis *analysis, Census census, const FileScope *scope, DiskFiles *files)
{
    VEC(const FileScope *) sources = {0};
    PUSH(analysis->arena, &sources, scope);
    const Event *deed;
    for (size_t at = SIZE_MAX; (deed = journal_back(analysis, &at));) {
        bool meets = false;
        bool carries =
            deed->kind == EVENT_COPY || deed->kind == EVENT_MOVE || deed->kind == EVENT_PACK;
        budget_spend(analysis->budget, carries ? sources.count / 8 : 0);
        for (size_t i = 0; carries && i < sources.count && !meets; i++)
            meets = patterns_meet(deed->path, sources.items[i]->pattern);
        if (meets)
            PUSH(analysis->arena, &sources, &deed->scope);
        /* A file may have come to be in one of the states from another. */
        if (deed->kind == EVENT_STAGE || deed->kind == EVENT_UNSTAGE || deed->kind == EVENT_UNTRACK)
            census.states |= deed->states;
    }
    Look look = census_take(analysis, census, scope, files);
    Census moved = {census.sought, STATE_EDITED | STATES_LOOSE | STATE_UNPUSHED, true};
    for (size_t i = 1; i < sources.count; i++)
        if (census_take(analysis, moved, sources.items[i], files) == LOOK_SPENT)
            look = LOOK_SPENT;
    return look;
}

void loss_add(Analysis *analysis, Loss *loss, DiskFile file)
{
    bool is_edit = file.state & STATES_CHANGED && !(file.state & STATE_ADDED);
    PUSH(analysis->arena,
         file.state == STATE_UNPUSHED ? &loss->histories
         : is_edit                    ? &loss->edited
                                      : &loss->loose,
         file.path);
}

void loss_sort(StrVec *paths)
{
    strs_sort(*paths);
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++)
        if (!kept || !str_equal(paths->items[i], paths->items[kept - 1]))
            paths->items[kept++] = paths->items[i];
    paths->count = kept;
}

Str loss_describe(Analysis *analysis, Loss *loss)
{
    Buf text = {analysis->arena};
    loss_sort(&loss->edited);
    loss_sort(&loss->loose);
    loss_sort(&loss->histories);
    if (loss->edited.count)
        buf_format(&text, "your edits to %s", census_name(analysis, loss->edited).ptr);
    if (loss->loose.count)
        buf_format(&text, "%s%s, which git has no copy of", text.len ? ", and " : "",
                   census_name(analysis, loss->loose).ptr);
    if (loss->histories.count && !text.len)
        buf_format(&text, "the unpushed commits in %s",
                   census_name(analysis, (StrVec){loss->histories.items, 1}).ptr);
    if (loss->spent && !text.len)
        buf_text(&text, "more files than stile can search for unsaved work");
    return buf_str(&text);
}
