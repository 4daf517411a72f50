/* The lines of a whole log, oldest first: its rotated files, then the current one as it stood when
 * the walk began. Writers are not held up, and nothing here jumps. */
#pragma once

#include "audit/store.h"
#include "os/lines.h"

typedef struct {
    LineReader lines;    /* `line`, `too_long` and `number` are of the present line */
    char name[PATH_MAX]; /* of the file that it is in */
    int error;           /* an errno value; ESTALE if `keep` let a file go before it was read */

    char path[PATH_MAX];
    Rotations unread;
    LockedLog current; /* no longer locked; `fd` is -1 once it is being read, or if there is none */
    bool in_gap;       /* the last rotated file was missing */
} LogWalk;

/* `path` may name a pipe. Sets `error` to ENOENT if there is no log. */
void walk_open(LogWalk *walk, const char *path);
/* False at the end, and on an error. */
bool walk_next(LogWalk *walk);
void walk_close(LogWalk *walk);

/* A second walk over the same lines, to be made before `walk` begins. */
void walk_preview(LogWalk *walk, LogWalk *ahead);
void walk_end_preview(LogWalk *walk, LogWalk *ahead);
