/* What the code has done so far, in order. */
#pragma once

#include "model/work/scope.h"

typedef enum {
    /* Of one path. These leave unsaved work where it is. */
    EVENT_READ,
    EVENT_PROBE,
    EVENT_OPEN,
    EVENT_WRITE,
    EVENT_AMEND,
    EVENT_SHOW, /* git printed a stored file, or an archive of `scope` */
    EVENT_DIFF, /* git printed the edits in `scope` */
    /* The rest are deeds, which a replay goes through. */
    EVENT_FOLDER,
    EVENT_NARROW,
    EVENT_REMOVE,
    EVENT_COPY, /* `scope` to `path` */
    EVENT_MOVE,
    EVENT_PACK,
    EVENT_CLONE, /* a new work tree at `path` */
    EVENT_INIT,
    EVENT_BRANCH, /* a new one, named by `path` */
    EVENT_SWITCH, /* to the branch named by `path` */
    EVENT_KEEP,   /* its commits got another reference, here or on a remote */
    /* These act on the files in `scope` that are in one of `states`. */
    EVENT_DISCARD,
    EVENT_STAGE,
    EVENT_UNSTAGE,
    EVENT_UNTRACK,
    EVENT_COMMIT,
    EVENT_STASH,
    EVENT_APPLY, /* a stash, to the work tree or as a patch at `path` */
    EVENT_DROP,
    EVENT_UNCOMMIT, /* the commits made since `since` are dropped */
} EventKind;

enum { EVENT_FIRST_DEED = EVENT_FOLDER };

typedef struct Event {
    EventKind kind;
    Str path;
    FileScope scope;
    unsigned states;
    Str repository; /* for what git does */
    bool nested;    /* it reaches into other repositories */
    size_t since;   /* for EVENT_UNCOMMIT a position; for EVENT_STASH, its first event's */
    int64_t stash;  /* for EVENT_APPLY and EVENT_DROP: 0 is the newest, and -1 all */
    bool fails;     /* a copy into a folder that is not there, with nothing to check it */
    bool fresh;     /* a write of text that owes nothing to any file */
    bool recalled;  /* a write of what git had stored */
    bool of_stash;  /* a diff of the stash numbered `stash` */

    size_t position;
    unsigned set_aside;
    const struct Event *before; /* the last one for the same path */
} Event;

typedef VEC(Event *) Events;

typedef struct Journal {
    Events events, deeds;
    const Table *latest; /* by path */
    WorkStretch overlap;
    struct Doubts *doubts;
    StrVec named;    /* new files that the code has removed by name */
    bool has_listed; /* so a glob may be what a filter has left of a listing */
    bool asked_git;  /* for the names of changed files */
} Journal;

Journal *journal_of(Analysis *analysis);
const Event *journal_add(Analysis *analysis, Event event);
/* The last event of one path, and the one before another; NULL if there is none. */
const Event *journal_last(Analysis *analysis, Str path);
const Event *journal_before(Analysis *analysis, const Event *event);
/* The last such event of one path. */
const Event *journal_find(Analysis *analysis, Str path, EventKind kind);
/* Counts `*at` down through the deeds that are not set aside. Start it at SIZE_MAX. */
const Event *journal_back(Analysis *analysis, size_t *at);
/* The scope of a pattern, as the code's searches have narrowed it. */
FileScope journal_scope(Analysis *analysis, Str pattern, bool recursive, Language from);
/* The last deed that made or removed what is at `path`, or NULL. */
const Event *journal_origin(Analysis *analysis, Str path);
