/* Unsaved work, and what the code does to it.
 *
 * File operations and git's commands are noted in a journal, which costs nothing on the disk. Only
 * when one could destroy something is the disk asked what is unsaved there, and the journal
 * replayed over each such file, to see whether its last copy goes. Paths here are canonical, and
 * may hold globs and holes. */
#pragma once

#include "model/files.h"

/* == For interpreters == */

/* How far the journal has come. */
size_t work_mark(const Analysis *analysis);

typedef struct {
    size_t start, end;
} WorkStretch;

/* An empty stretch, from here. */
WorkStretch work_stretch(const Analysis *analysis);
/* Extends the stretch to here and sets it aside, for an arm that runs only where that did not, or
 * where it failed: a copy made in one arm saves nothing in the other. */
void work_set_aside(Analysis *analysis, WorkStretch *stretch);
void work_bring_back(Analysis *analysis, WorkStretch stretch);
/* Says which stretch runs at the same time as what comes next, as a pipeline's earlier stages do.
 * Returns the stretch that it replaces. */
WorkStretch work_overlap(Analysis *analysis, WorkStretch stretch);

/* What came after the mark has succeeded, if the code that comes next runs at all. */
void work_succeeded(Analysis *analysis, size_t mark);

/* == Trials: further analyses, in which listings give the name of one unsaved file. == */

/* How many an analysis calls for. */
size_t work_trials(const Analysis *analysis);
/* Makes a fresh analysis one of them; and when that is done, corrects the first one's effects. */
void work_begin_trial(Analysis *trial, const Analysis *first, size_t number);
void work_end_trial(const Analysis *trial, Analysis *first);
/* In a trial, these put that name in place of globs: in words that a shell would expand, and in a
 * model's result if the model has listed a folder. */
const Value *work_expand(Analysis *analysis, const Process *process, const Value *value);
const Value *work_listing(Analysis *analysis, const Process *process, const Value *value);
void work_list(Analysis *analysis, Str folder, bool recursive);

/* == For file operations. Those that take an effect say in it what would be lost. == */

/* What is at a path by now: DISK_UNKNOWN unless the disk and the journal settle it. */
DiskKind work_kind(Analysis *analysis, const Process *process, Str path);

/* Whether an effect touches nothing that was there before the code ran. Only paths outside the
 * workspace and in `.git` are looked at, since nothing hangs on it elsewhere. */
bool work_is_new(Analysis *analysis, const Effect *effect);

/* Whether the disk shows a secret in a file of a kind that only sometimes holds one. */
bool work_shows_secret(Analysis *analysis, Str path);

void work_note(Analysis *analysis, const Process *process, Str path, FileNote note);
void work_write(Analysis *analysis, Effect *write, const Value *contents, unsigned flags);
/* With a `model`, what that folder has too is kept. `except` holds paths to leave alone. */
void work_delete(Analysis *analysis, Effect *deletion, Str model, StrVec except, unsigned flags);
/* `write` is the effect on the copy's own name. */
void work_copy(Analysis *analysis, Effect *write, Str from, StrVec except, unsigned flags);
/* The files go into an archive, or, if that is empty, away. Returns whether a secret is among them.
 */
bool work_pack(Analysis *analysis, const Process *process, Str path, StrVec except, Str archive);

/* Whether a file or folder on the disk passes the tests by which a search picks among a pattern's
 * matches. */
typedef Truth WorkPicker(Analysis *analysis, const void *context, Str path);
/* From now on, that pattern stands only for what passes. */
void work_narrow(Analysis *analysis, Str pattern, WorkPicker *picks, const void *context);

/* == For git. docs/models.md describes the operations and what they take. == */

typedef struct {
    Str operation;
    Values paths;                   /* pathspecs, or the names of branches or of a stash */
    Values except;                  /* as in a .gitignore */
    StrVec files;                   /* which kinds */
    const Value *revision, *target; /* may be NULL */
    bool blind;                     /* report it even where the disk is unknown */
} GitOperation;

#define GIT_OPERATIONS                                                                             \
    "discard stage unstage untrack commit stash apply-stash drop-stash clear-stashes "             \
    "drop-commits branch switch keep-commits push clone init show diff list rewrite "              \
    "show-stash unapply extract"
#define GIT_FILE_KINDS "edited staged untracked ignored top-level nested submodules"

void work_git(Analysis *analysis, const Process *process, Site site, const GitOperation *operation);
