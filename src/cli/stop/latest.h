/* Finding a project's latest stop in the audit log, for `why` and `allow`. */
#pragma once

#include "audit/read.h"
#include "cli/cli.h"

enum { STATUS_NO_STOP = 1 };

/* The records of one stopped call; none if there was no stop. */
typedef struct {
    VEC(LogLine) records;
    Str id;        /* empty if it cannot be waived */
    Str workspace; /* the project's; its directory if it has none */
} LatestStop;

/* The operand, if there is one, is the start of the wanted stop's id. With `waivable`, stops
 * without an id are passed over. Says so if there is none. */
LatestStop stop_find_latest(const Args *args, bool waivable);
