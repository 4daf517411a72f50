/* One of git's operations under way. */
#pragma once

#include "model/work/replay.h"

typedef struct {
    Analysis *analysis;
    Arena *arena;
    const Process *process;
    Site site;
    const GitOperation *operation;
    Str cwd;
    Str root;     /* of the work tree; the directory, if that is unknown */
    bool known;   /* the disk shows the repository */
    bool fresh;   /* the code cloned it, so it holds nothing of the user's */
    bool initial; /* the code made it of files that were there */
    unsigned states;
    bool nested, only_nested, skips_new_folders;
} GitCall;

typedef VEC(FileScope) FileScopes;

/* pathspecs.c. With no pathspec, the whole work tree. */
FileScopes git_scopes(const GitCall *call, Values pathspecs);
/* operations.c */
/* An event of the call's repository, on its kinds of file. */
Event git_event(const GitCall *call, EventKind kind, FileScope scope);
void git_note(const GitCall *call, Event event);
/* The last such deed in the call's repository, of that name if one is given; or NULL. */
const Event *git_last(const GitCall *call, EventKind kind, Str name);

/* discards.c */
void git_discard(GitCall *call);
/* Discards the edits to the files that git has just printed, in events of that kind. */
void git_discard_printed(const GitCall *call, EventKind kind);
/* Adds what the deed loses among the files of `scope`. False if the disk cannot say. */
bool git_weigh(const GitCall *call, const Event *deed, const FileScope *scope, unsigned states,
               Loss *loss);
/* Reports a loss; and with `in_doubt`, the lack of any knowledge, if the operation says so. */
void git_conclude(const GitCall *call, Loss *loss, bool in_doubt);
Effect *git_report(const GitCall *call, Str work);

/* stashes.c */
void git_apply_stash(const GitCall *call);
void git_show_stash(const GitCall *call);
void git_drop_stashes(const GitCall *call, bool all);

/* branches.c */
void git_push(const GitCall *call);
void git_drop_commits(const GitCall *call);
void git_note_branches(const GitCall *call, EventKind kind);

/* staging.c: reports the secrets that the call would put in the index, or commit from it. */
void git_check_staging(const GitCall *call, const FileScope *scope, bool commits);
