#include "mcp/check.h"

#include "report/fields.h"
#include "report/render.h"

/* One call, with what must be released if the arena runs out. */
typedef struct {
    Arena *arena;
    const McpSetup *setup;
    const McpMessage *message;
    Report *report;
    Str reply;
} McpCheck;

static void answer(void *context)
{
    McpCheck *check = context;
    Arena *arena = check->arena;
    const McpSetup *setup = check->setup;
    const McpMessage *call = check->message;
    Request request = {.code = call->code, .language = call->language};
    SessionOptions session = setup->check;
    if (call->platform &&
        call->platform != (session.place.platform ? session.place.platform : PLATFORM_HOST))
        session = (SessionOptions){{.platform = call->platform}};
    session.prove_safe = true;
    const Report *report = check->report = engine_check(setup->policy, &session, &request);
    AuditEntry entry = {"mcp", mcp_agent(setup, call), setup->task, setup->policy, &request,
                        report};
    Str log_error = audit_check(arena, &setup->log, &entry);
    if (log_error.len)
        setup->on_log_error(log_error);

    Buf text = {arena}, structured = fields_open(arena);
    RenderOptions options = {.name = MCP_INPUT_NAME, .hide_waivers = true};
    bool failed = !report || report->error.len;
    if (failed) {
        render_objections(&text, report, &options);
    } else {
        render_findings(&text, report, &options);
        render_verdict(&text, report, &options);
    }
    fields_of_report(&structured, report);
    json_close(&structured, '}');
    check->reply = mcp_result(arena, call,
                              &(McpResult){buf_str(&text), buf_str(&structured), .failed = failed});
}

Str mcp_check_code(Arena *arena, const McpSetup *setup, const McpMessage *call)
{
    McpCheck check = {arena, setup, call};
    arena_attempt(arena, answer, &check);
    report_free(check.report);
    return check.reply;
}
