/* A request as the log holds it, in both directions. */
#pragma once

#include "audit/audit.h"
#include "base/json.h"

/* Milliseconds since 1970 as RFC 3339 in UTC, always of one length, so that times compare as text.
 */
Str record_time(Arena *arena, int64_t milliseconds);

/* Adds the members of a record, all but its seal, to an open object. */
void record_write(Buf *out, const AuditEntry *entry);
/* What a record asked, so that it can be judged again. False if it does not say in full. */
bool record_read(Arena *arena, const Json *record, Request *request, SessionOptions *session);
