#include "mcp/check.h"

#include "report/fields.h"
#include "report/render.h"

Buf mcp_open_report(Arena *arena)
{
    Buf out = {arena};
    json_open(&out, '{');
    json_int_field(&out, "schema", REPORT_SCHEMA);
    return out;
}

static Str answer(Arena *arena, const McpSetup *setup, const McpMessage *call,
                  const Request *request, const Report *report)
{
    AuditEntry entry = {"mcp", mcp_agent(setup, call), setup->task, setup->policy, request, report};
    int error =
        report && audit_wants(setup->policy, report) ? audit_append(&setup->log, &entry) : 0;
    if (error)
        setup->on_log_error(str_format(arena, "cannot write the audit log %s: %s",
                                       setup->log.path.ptr, audit_error_text(error)));

    Buf text = {arena}, structured = mcp_open_report(arena);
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
    return mcp_result(arena, call,
                      &(McpResult){buf_str(&text), buf_str(&structured), .failed = failed});
}

Str mcp_check_code(Arena *arena, const McpSetup *setup, const McpMessage *call)
{
    Request request = {.code = call->code, .language = call->language};
    SessionOptions options = setup->check;
    options.prove_safe = true;
    if (call->platform &&
        call->platform != (options.place.platform ? options.place.platform : PLATFORM_HOST))
        options = (SessionOptions){{.platform = call->platform}, .prove_safe = true};
    Report *const report = engine_check(setup->policy, &options, &request);
    jmp_buf exhausted, *outer = arena->exhausted;
    arena->exhausted = &exhausted;
    if (setjmp(exhausted)) {
        report_free(report);
        longjmp(*(arena->exhausted = outer), 1);
    }
    Str reply = answer(arena, setup, call, &request, report);
    arena->exhausted = outer;
    report_free(report);
    return reply;
}
