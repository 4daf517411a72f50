/* What deletes, writes and copies share: weighing a deed against the files that it reaches. */
#pragma once

#include "model/work/replay.h"

/* Which of the files that a deed destroys are worth a question. Precious ones always are. */
typedef enum {
    CARE_PRECIOUS, /* an ordinary edit */
    CARE_EDITED,   /* of one named file, which may be the code's own scratch */
    CARE_ALL,
} Care;

typedef struct {
    Event deed;
    Care care;
    /* Where each file's replacement comes from, if anywhere; an equal one loses nothing. */
    Str replacement;
    bool only_replaced; /* a file that has none is left alone */
    bool is_sure;       /* whatever the pattern may pick */
} Threat;

static inline bool threat_is_visible(const Analysis *analysis, bool remote)
{
    return analysis->disk && !remote;
}

/* Says in the effect what would be lost. */
void threat_weigh(Analysis *analysis, const Threat *threat, Effect *effect);
/* Whether replacing a precious file is an edit of it, or follows a look at whether it is there.
 * `fresh`: the new text owes nothing to any file. */
bool threat_is_informed(Analysis *analysis, Str path, bool fresh);

/* presence.c. As work_kind(). */
DiskKind presence_kind(Analysis *analysis, Str path);
/* The last write to a path that was not removed or replaced since, or NULL. */
const Event *presence_write(Analysis *analysis, Str path);
