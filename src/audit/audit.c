/* Where the log is, and the way in for a new record. */
#include "audit/audit.h"

#include <errno.h>
#include <stdlib.h>

#include "audit/record.h"
#include "audit/store.h"
#include "base/limits.h"

static Str default_path(Arena *arena)
{
    Str state = str_of(getenv("XDG_STATE_HOME"));
    if (str_at(state, 0) == '/')
        return str_concat(arena, state, STR("/stile/audit.jsonl"));
    /* With no home this is under the root: failing there is better than a log that is lost. */
    return str_concat(arena, str_of(getenv("HOME")), STR("/.local/state/stile/audit.jsonl"));
}

AuditLog audit_locate(Arena *arena, const Policy *policy, Str path)
{
    const LogSettings *settings = &policy_settings(policy)->log;
    path = path.len ? path : settings->path;
    return (AuditLog){path.len ? str_copy(arena, path) : default_path(arena),
                      settings->rotate_bytes, settings->keep};
}

static int append(Arena *arena, const AuditLog *log, const AuditEntry *entry)
{
    jmp_buf exhausted;
    *arena = arena_make(LIMIT_RECORD_MEMORY, &exhausted);
    if (setjmp(exhausted))
        return ENOMEM;
    Buf record = {arena};
    json_open(&record, '{');
    record_write(&record, entry);
    if (record.len + STORE_SPARE_BYTES > LIMIT_RECORD_BYTES)
        return EFBIG;
    buf_format(&record, "%*s", STORE_SPARE_BYTES, "");
    record.len -= STORE_SPARE_BYTES;
    return store_append(log, &record);
}

int audit_append(const AuditLog *log, const AuditEntry *entry)
{
    if (!log->path.len)
        return 0;
    if (!entry->report)
        return ENOMEM;
    Arena arena;
    int error = append(&arena, log, entry);
    arena_release(&arena);
    return error;
}

const char *audit_error_text(int error)
{
    const char *text = error == ESPIPE      ? "Not a regular file"
                       : error == ETIMEDOUT ? "Another process keeps it locked"
                                            : strerror(error);
    return text ? text : "Unknown error";
}

bool audit_wants(const Policy *policy, const Report *report)
{
    bool wanted = audit_is_stop(report) || policy_settings(policy)->log.allowed;
    for (size_t i = 0; i < report->findings.count; i++)
        wanted |= report->findings.items[i].waived_by.len || report->findings.items[i].trial.len;
    return wanted;
}

Str audit_failure(Arena *arena, const AuditLog *log, int error)
{
    return error ? str_format(arena, "cannot write the audit log %s: %s", log->path.ptr,
                              audit_error_text(error))
                 : (Str){0};
}

Str audit_check(Arena *arena, const AuditLog *log, const AuditEntry *entry)
{
    bool wanted = entry->report && audit_wants(entry->policy, entry->report);
    return audit_failure(arena, log, wanted ? audit_append(log, entry) : 0);
}
