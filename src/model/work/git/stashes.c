/* Dropping stashes: those on the disk, and those that the code has made. */
#include "model/work/git/call.h"

/* 0 for the newest; -1 if it is unknown. */
static int64_t stash_number(const GitCall *call)
{
    Str text = STR("0");
    int64_t number;
    if (call->operation->paths.count && !value_known_text(call->operation->paths.items[0], &text))
        return -1;
    str_take(&text, STR("refs/"));
    if (str_take(&text, STR("stash@{")))
        text = str_cut(&text, '}');
    return str_is(text, "stash") ? 0 : str_to_int(text, &number) && number >= 0 ? number : -1;
}

/* The stashes as they stand by now, newest last. */
typedef struct {
    const Event *made; /* NULL for one that was on the disk */
    Str message;
    bool applied;
} Stash;

typedef VEC(Stash) Stashes;

static void restack(const GitCall *call, Stashes *stashes, const Event *deed)
{
    if (deed->kind == EVENT_STASH && deed->since == deed->position)
        PUSH(call->arena, stashes, (Stash){deed});
    if (deed->kind == EVENT_DROP && deed->stash < 0)
        stashes->count = 0;
    if (deed->stash < 0 || (uint64_t)deed->stash >= stashes->count)
        return;
    Stash *chosen = &stashes->items[stashes->count - 1 - (size_t)deed->stash];
    chosen->applied |= deed->kind == EVENT_APPLY;
    if (deed->kind == EVENT_DROP) {
        memmove(chosen, chosen + 1, (size_t)deed->stash * sizeof *chosen);
        stashes->count--;
    }
}

/* Git makes no stash if there is nothing to put in it, and a drop then takes an older one. */
static bool is_empty_stash(const GitCall *call, const Event *deed)
{
    DiskFiles files = {0};
    bool has_written = false;
    for (size_t i = 0; i < deed->position; i++)
        has_written |= journal_of(call->analysis)->events.items[i]->kind == EVENT_WRITE;
    budget_spend(call->analysis->budget, deed->position / 16);
    return call->known && !has_written &&
           census_take(call->analysis, (Census){SEEK_WORK, deed->states}, &deed->scope, &files) ==
               LOOK_DONE &&
           !files.count;
}

static Stashes stashes_now(const GitCall *call, bool *known)
{
    StrVec messages = {0};
    Stashes stashes = {0};
    *known = call->known && disk_stashes(call->analysis->disk, call->root, &messages) == LOOK_DONE;
    /* Without the disk, two stand for however many there are. */
    for (size_t i = *known ? messages.count : 2; i-- > 0;)
        PUSH(call->arena, &stashes, (Stash){.message = *known ? messages.items[i] : (Str){0}});
    const Events *deeds = &journal_of(call->analysis)->deeds;
    budget_spend(call->analysis->budget, deeds->count / 8);
    for (size_t i = 0; i < deeds->count; i++) {
        const Event *deed = deeds->items[i];
        if (!deed->set_aside && str_equal(deed->repository, call->root) &&
            (deed->kind != EVENT_STASH || !is_empty_stash(call, deed)))
            restack(call, &stashes, deed);
    }
    return stashes;
}

static void weigh_drop(const GitCall *call, const Event *deed)
{
    int64_t number = deed->stash;
    bool known;
    Stashes stashes = stashes_now(call, &known);
    Loss loss = {0};
    StrVec messages = {0};
    bool in_doubt = !known && (number < 0 || (uint64_t)number >= stashes.count);
    for (size_t i = 0; i < stashes.count; i++) {
        const Stash *stash = &stashes.items[stashes.count - 1 - i];
        if ((number >= 0 && i != (uint64_t)number) || (stash->applied && !(stash->made && known)))
            continue;
        if (!known)
            in_doubt = true;
        else if (stash->made)
            git_weigh(call, deed, &(FileScope){call->root, true}, stash->made->states, &loss);
        else
            PUSH(call->arena, &messages, stash->message);
    }
    if (messages.count == 1)
        git_report(call, str_format(call->arena, "the stash \"%.*s\"", STR_ARG(messages.items[0])));
    else if (messages.count)
        git_report(call, str_format(call->arena, "%zu stashes", messages.count));
    else
        git_conclude(call, &loss, in_doubt);
}

void git_apply_stash(const GitCall *call)
{
    Event deed = git_event(call, EVENT_APPLY, (FileScope){0});
    deed.stash = stash_number(call);
    git_note(call, deed);
}

void git_show_stash(const GitCall *call)
{
    Event diff = git_event(call, EVENT_DIFF, (FileScope){0});
    diff.stash = stash_number(call);
    diff.of_stash = true;
    if (diff.stash >= 0)
        git_note(call, diff);
}

void git_drop_stashes(const GitCall *call, bool all)
{
    int64_t number = all ? -1 : stash_number(call);
    Event deed = git_event(call, EVENT_DROP, (FileScope){0});
    deed.stash = number;
    /* A pop drops only what it has applied. */
    if (call->operation->blind)
        weigh_drop(call, &deed);
    git_note(call, deed);
}
