#include "runner/journal.h"

#include <inttypes.h>
#include <unistd.h>

#include "runner/result.h"

static StrVec granted_values(Arena *arena, const SandboxSettings *settings, const RunIo *io)
{
    StrVec values = {0};
    for (size_t i = 0; i < settings->env.count; i++)
        PUSH(arena, &values, sandbox_variable(io, settings->env.items[i]));
    return values;
}

/* `extra` is an open object. */
static Str append(const RunRequest *request, const RunResult *result, Str id, Buf *extra)
{
    if (request->host)
        request->host->log_fields(request->host->context, extra);
    fields_of_settings(extra, &result->settings);
    json_close(extra, '}');
    AuditEntry entry = {.source = request->source ? request->source : "api",
                        .agent = request->agent,
                        .task = request->task,
                        .policy = request->policy,
                        .request = &request->request,
                        .report = result->report,
                        .extra = buf_str(extra),
                        .run = id,
                        .secrets = granted_values(extra->arena, &result->settings, &request->io)};
    return audit_failure(extra->arena, &request->log, audit_append(&request->log, &entry));
}

Str journal_start(const RunRequest *request, RunResult *result, Str *id)
{
    uint64_t random;
    if (!request->log.path.len)
        return (Str){0};
    if (getentropy(&random, sizeof random) != 0)
        return STR("cannot write the audit log: the system has no random numbers");
    *id = str_format(&result->arena, "%016" PRIx64, random);
    Buf extra = {&result->arena};
    json_format(&extra, "{'status':%s", AUDIT_STARTED);
    json_flag_field(&extra, "confirmed", result->confirmed);
    return append(request, result, *id, &extra);
}

Str journal_end(const RunRequest *request, RunResult *result, Str id)
{
    if (!result->report || !request->log.path.len)
        return (Str){0};
    Buf extra = {&result->arena};
    json_open(&extra, '{');
    fields_of_outcome(&extra, result);
    return append(request, result, id, &extra);
}
