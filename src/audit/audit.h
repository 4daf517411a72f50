/* Writing the audit log: JSON Lines, redacted and hash-chained. Any number of processes and threads
 * may append at once. */
#pragma once

#include "engine/engine.h"

enum { AUDIT_SCHEMA = 1 };

/* The `status` of the record that is written as a run starts. */
#define AUDIT_STARTED "started"

typedef struct {
    Str path;              /* NUL-terminated; empty to log nothing */
    uint64_t rotate_bytes; /* 0 for the default */
    uint64_t keep;         /* how many rotated files; 0 keeps all */
} AuditLog;

/* The log at `path` if that is not empty, else the policy's, else the user's under
 * $XDG_STATE_HOME. This one may jump. */
AuditLog audit_locate(Arena *arena, const Policy *policy, Str path);

typedef struct {
    const char *source; /* "check", "run", "hook", "mcp" or "api" */
    Str agent, task;
    const Policy *policy;
    const Request *request;
    const Report *report;
    /* A JSON object, or empty: its members, such as a run's grants, limits and outcome, join the
     * record. Their strings are redacted here. */
    Str extra;
    Str run;        /* an id that the two records of a run share, or empty */
    StrVec secrets; /* values to remove, besides those that look like secrets */
} AuditEntry;

/* Whether the report stops the code, or would but for observe mode. */
static inline bool audit_is_stop(const Report *report)
{
    return report->observed != VERDICT_ALLOW || report->verdict != VERDICT_ALLOW;
}

/* Whether a check is logged: a stop, the use of a waiver, a match of a rule on trial, or any at all
 * under `log.allowed`. */
bool audit_wants(const Policy *policy, const Report *report);

/* Both return 0 or an errno value, never jump, and do nothing for an empty path. */
/* Creates the log if need be, and finds out whether a record could be added now. */
int audit_probe(const AuditLog *log);
int audit_append(const AuditLog *log, const AuditEntry *entry);
/* The bytes of all the log's files, and how many there are. */
uint64_t audit_size(const AuditLog *log, size_t *files);
/* What such a value means for a log. */
const char *audit_error_text(int error);

/* These two may jump. They give "cannot write the audit log …", or nothing if all went well. */
Str audit_failure(Arena *arena, const AuditLog *log, int error);
/* Appends the entry if it has a report that audit_wants(). */
Str audit_check(Arena *arena, const AuditLog *log, const AuditEntry *entry);
