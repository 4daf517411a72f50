/* Branches: which one the code is on, where it pushes, and the commits that deleting or moving one
 * leaves with no reference. */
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

static const Value *current_branch(const GitCall *call)
{
    Arena *arena = call->arena;
    const Value *unknown = value_hole(arena, HOLE_LOST, (Taint){0});
    const Event *moved = git_last(call, EVENT_SWITCH, (Str){0});
    Str name = moved ? moved->path : (Str){0};
    if (!moved && call->known)
        disk_branch(call->analysis->disk, call->root, &name);
    if (!name.len || !text_is_known(name) || str_is(name, "-"))
        return unknown;
    /* Without the disk, what `git checkout` was given may have been a file. */
    bool is_sure = call->known || git_last(call, EVENT_BRANCH, name);
    return value_join(arena, value_text(arena, str_copy(arena, name)), is_sure ? NULL : unknown);
}

/* NULL if the refspec is not for a branch. */
static const Value *destination_of(const GitCall *call, Str refspec)
{
    Str name = str_skip(refspec, str_find_last_byte(refspec, ':') + 1);
    str_take(&name, STR("+"));
    if (str_among(name, "HEAD @"))
        return current_branch(call);
    if (!str_take(&name, STR("refs/heads/")) && !str_take(&name, STR("heads/")) &&
        str_starts(name, STR("refs/")) && !str_starts(name, STR("refs/*")))
        return NULL;
    bool is_open = !name.len || text_has(name, '*') || text_is_unknown(name) || text_has_glob(name);
    return value_text(call->arena, is_open ? text_of_mark(HOLE_LOST) : name);
}

void git_push(const GitCall *call)
{
    Arena *arena = call->arena;
    const GitOperation *operation = call->operation;
    for (size_t i = 0; i < operation->paths.count; i++) {
        FOR_ALTS (refspec, value_as_text(arena, operation->paths.items[i])) {
            const Value *remote = operation->target ? operation->target : value_none(arena);
            Keyword keywords[] = {{STR("remote"), remote},
                                  {STR("branch"), destination_of(call, refspec->text)}};
            if (!keywords[1].value)
                continue;
            Effect *effect = emit(call->analysis, call->process, call->site, EFFECT_ACTION);
            effect->name = STR("git.push");
            effect->text = value_summary(arena, keywords[1].value);
            effect->keywords = arena_copy(arena, keywords, sizeof keywords);
            effect->keyword_count = COUNT_OF(keywords);
        }
    }
}
