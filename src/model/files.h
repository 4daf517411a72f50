/* File operations. Each takes paths as the code wrote them, resolves them against the process's
 * directory and known links, records the effects, and keeps track of what files hold. */
#pragma once

#include "model/analysis.h"

enum {
    FILE_RECURSIVE = 1 << 0,
    FILE_APPEND = 1 << 1,
    FILE_LISTING = 1 << 2, /* reads names only */
    FILE_INTO = 1 << 3,    /* the destination is surely a folder */
    FILE_EXACT = 1 << 4,   /* the destination is surely not a folder to copy into */
    FILE_WHOLE = 1 << 5,   /* a folder would take all that it holds with it, unread */
    FILE_AMEND = 1 << 6,   /* a write that need not replace what is there */
    FILE_FOLDER = 1 << 7,  /* a write that makes a folder */
    FILE_OPEN = 1 << 8,    /* a write that empties the file for what is yet to come */
    FILE_SPARE = 1 << 9,   /* it stops short of destroying anything */
    FILE_FORCE = 1 << 10,  /* it is no ordinary edit, or removal of a scratch file */
};

typedef struct {
    unsigned flags;
    Values except;     /* globs for what is left out, at any depth */
    const Value *like; /* of a delete: what has its equal there is kept. May be NULL. */
} FileOptions;

/* Canonical paths, with links followed. */
const Value *files_resolve(Analysis *analysis, const Process *process, const Value *path);

/* The contents if the code wrote them, else a hole; tainted as the path deserves. */
const Value *files_read(Analysis *analysis, const Process *process, Site site, const Value *path,
                        unsigned flags);
/* `contents` may be NULL. */
void files_write(Analysis *analysis, const Process *process, Site site, const Value *path,
                 const Value *contents, unsigned flags);
void files_chmod(Analysis *analysis, const Process *process, Site site, const Value *path,
                 unsigned flags);
void files_delete(Analysis *analysis, const Process *process, Site site, const Value *path,
                  FileOptions options);
void files_copy(Analysis *analysis, const Process *process, Site site, const Value *from,
                const Value *to, FileOptions options);
void files_move(Analysis *analysis, const Process *process, Site site, const Value *from,
                const Value *to, FileOptions options);
void files_link(Analysis *analysis, const Process *process, Site site, const Value *target,
                const Value *name, FileOptions options);
/* Reads a tree into an archive, or with none (NULL) to send it away. Returns the packed bytes. */
const Value *files_pack(Analysis *analysis, const Process *process, Site site, const Value *from,
                        const Value *archive, FileOptions options);

/* Uses of a file that have no effect of their own, but bear on what a later write would lose. */
typedef enum {
    NOTE_READ,
    NOTE_PROBE, /* a test of whether it exists */
    NOTE_OPEN,  /* it is emptied, to be written later */
} FileNote;

void files_note(Analysis *analysis, const Process *process, const Value *path, FileNote note);

/* The files that the code has written and that a canonical path with globs may name. */
StrVec files_matching(Analysis *analysis, Str path);
/* Without an effect: says what a canonical path holds, as for /dev/fd/63. */
void files_remember(Analysis *analysis, Str path, const Value *contents);
/* Without an effect: what the code wrote to a canonical path, else what the disk holds there, else
 * NULL. */
const Value *files_load(Analysis *analysis, Str path);
