/* Following each unsaved file through the journal, to tell what a deed would lose. */
#pragma once

#include "model/work/census.h"
#include "model/work/journal.h"

enum {
    STATES_CHANGED = STATE_EDITED | STATE_STAGED,
    STATES_LOOSE = STATE_UNTRACKED | STATE_IGNORED | STATE_UNVERSIONED,
};

/* One of the places that hold a file's contents. */
typedef struct {
    Str path, repository;
    unsigned state; /* one of them; STATE_STAGED if the index holds the contents too */
    bool is_new;    /* HEAD has no such path */
    bool in_index_only;
    bool is_untracked_now; /* the code took it out of the index, and HEAD still has its path */
    int64_t stash;         /* how far down the stashes it lies; 0 if it is in none */
    size_t committed;      /* one more than the position of the commit that holds it, or 0 */
} Holder;

typedef VEC(Holder) Holders;

/* Where a file's contents are, after the deeds so far. */
Holders replay_file(Analysis *analysis, DiskFile file);
/* The files whose contents may be in a scope by now. */
Look replay_candidates(Analysis *analysis, Census census, const FileScope *scope, DiskFiles *files);

/* Whether the deed, which is not yet in the journal, destroys the file's last copy. If so, `*last`
 * is that copy, and the result says how surely. */
Truth replay_loses(Analysis *analysis, DiskFile file, const Event *deed, Holder *last);

typedef struct {
    StrVec edited, loose, histories;
    bool spent; /* there may be more */
} Loss;

void loss_add(Analysis *analysis, Loss *loss, DiskFile file);
/* "your edits to a.py and 3 more files"; empty if nothing is lost. */
Str loss_describe(Analysis *analysis, Loss *loss);
/* Sorted, and each once. */
void loss_sort(StrVec *paths);
