/* Deleting and moving branches, which loses the commits that nothing else refers to. */
#include "model/work/git/call.h"

/* The branch that `name` stands for by now: HEAD is the one that the code last switched to. */
static Str branch_named(const GitCall *call, Str name)
{
    const Event *moved = str_is(name, "HEAD") ? git_last(call, EVENT_SWITCH, (Str){0}) : NULL;
    return moved ? moved->path : name;
}

static bool exists(const GitCall *call, Str name)
{
    bool found = false;
    if (call->known)
        disk_has_revision(call->analysis->disk, call->root, name, &found);
    return found;
}

void git_note_branches(const GitCall *call, EventKind kind)
{
    for (size_t i = 0; i < call->operation->paths.count; i++) {
        Event event = git_event(call, kind, (FileScope){0});
        event.path =
            branch_named(call, value_summary(call->arena, call->operation->paths.items[i]));
        Str file = path_resolve(call->arena, call->cwd, event.path);
        if (kind == EVENT_BRANCH   ? !text_is_unknown(event.path) && !exists(call, event.path)
            : kind == EVENT_SWITCH ? disk_status(call->analysis->disk, file).kind <= DISK_MISSING ||
                                         exists(call, event.path)
                                   : !text_is_unknown(event.path))
            git_note(call, event);
    }
}

/* A branch that the code made holds only what the code committed to it. */
static void drop_made_branch(const GitCall *call, const Event *made, Loss *loss)
{
    const Event *kept = git_last(call, EVENT_KEEP, (Str){0});
    const Event *commit = git_last(call, EVENT_COMMIT, (Str){0});
    Event deed = git_event(call, EVENT_UNCOMMIT, (FileScope){0});
    deed.since = kept && kept->position > made->position ? kept->position : made->position;
    if (commit && commit->position > deed.since && git_last(call, EVENT_SWITCH, made->path))
        git_weigh(call, &deed, &(FileScope){call->root, true}, STATES_CHANGED, loss);
}

void git_drop_commits(const GitCall *call)
{
    const GitOperation *operation = call->operation;
    Str revision = operation->revision ? value_summary(call->arena, operation->revision) : (Str){0};
    /* Stepping back over the code's own commit leaves it in the reflog, and nothing else behind. */
    bool stays = str_among(revision, "HEAD @") || (str_among(revision, "HEAD~ HEAD~1 HEAD^") &&
                                                   git_last(call, EVENT_COMMIT, (Str){0}));
    StrVec branches = {0};
    Loss loss = {0};
    bool in_doubt = false;
    for (size_t i = 0; i < operation->paths.count; i++) {
        FOR_ALTS (alt, value_as_text(call->arena, operation->paths.items[i])) {
            Str name = branch_named(call, alt->text);
            const Event *made = git_last(call, EVENT_BRANCH, name);
            bool is_head = str_is(alt->text, "HEAD");
            if ((is_head && (stays || made)) || git_last(call, EVENT_KEEP, name))
                continue;
            if (made)
                drop_made_branch(call, made, &loss);
            else if (text_is_known(name))
                PUSH(call->arena, &branches, name);
            else
                in_doubt = true;
        }
    }
    Str start = str_slice(revision, 0, STR("HEAD").len);
    if (str_is(start, "HEAD"))
        revision =
            str_concat(call->arena, branch_named(call, start), str_skip(revision, start.len));
    size_t count = 0;
    if (branches.count)
        in_doubt |= !call->known || disk_orphans(call->analysis->disk, call->root, branches,
                                                 revision, &count) != LOOK_DONE;
    if (count)
        git_report(call, str_format(call->arena, "%zu commit%s that no other branch or remote has",
                                    count, count == 1 ? "" : "s"));
    else
        git_conclude(call, &loss, in_doubt);
}
