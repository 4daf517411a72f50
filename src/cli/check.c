/* `stile check` and `stile explain`. */

#include "audit/waiver.h"
#include "cli/cli.h"
#include "os/process.h"
#include "report/fields.h"
#include "report/render.h"

enum { STATUS_DENY = 1, STATUS_ASK = 3 };

typedef struct {
    const Args *args;
    bool explain, emit;
} CheckCommand;

static Str json_report(const Report *report, bool explain)
{
    Buf out = fields_open(cli_arena());
    fields_of_report(&out, report);
    if (explain)
        fields_of_effects(&out, report);
    return fields_line(&out);
}

static void print_json_failure(Str message)
{
    cli_print(json_report(&(Report){.error = message}, false));
}

static Str text_report(const CheckCommand *check, const Report *report)
{
    Buf out = {cli_arena()};
    RenderOptions options = {
        .style = cli_style(check->emit ? STANDARD_ERROR : STANDARD_OUTPUT),
        .name = cli_input_name(check->args),
    };
    if (check->explain) {
        render_effects(&out, report, &options);
        buf_byte(&out, '\n');
    }
    render_findings(&out, report, &options);
    if (report->verdict != VERDICT_ALLOW && report->stop.hex[0] && !check->args->no_log)
        buf_format(&out, "the user can let this through with `stile allow %.*s`\n", STOP_SHORT_ID,
                   report->stop.hex);
    if (!check->emit)
        render_verdict(&out, report, &options);
    else if (report->verdict != VERDICT_ALLOW)
        buf_text(&out, "nothing was run\n");
    return buf_str(&out);
}

/* In one piece, so that the executor gets all of what was judged or none of it. */
static void emit_code(const Report *report)
{
    Buf out = {cli_arena()};
    for (size_t i = 0; i < report->runnables.count; i++) {
        if (out.len && out.ptr[out.len - 1] != '\n')
            buf_byte(&out, '\n');
        buf_add(&out, report->runnables.items[i].code);
    }
    cli_print(buf_str(&out));
}

static int check_input(const CheckCommand *check, const Policy *policy)
{
    const Args *args = check->args;
    Request request = cli_read_request(args);
    request.keep_effects = check->explain;
    SessionOptions session = {
        .place = cli_place(args), .read_disk = true, .prove_safe = args->json};
    Report *report = engine_check(policy, &session, &request);
    if (!report)
        cli_fail("out of memory");
    if (!check->explain) {
        waiver_settle_one(policy, &request, report);
        AuditLog log = cli_audit_log(args, policy);
        cli_log_check(&log,
                      &(AuditEntry){"check", args->agent, args->task, policy, &request, report});
    }
    if (report->error.len)
        cli_fail("%s: %.*s", cli_input_name(args).ptr, STR_ARG(report->error));

    Str shown = args->json ? json_report(report, check->explain) : text_report(check, report);
    Verdict verdict = report->verdict;
    if (check->emit)
        file_write_fd(STANDARD_ERROR, shown);
    else
        cli_print(shown);
    if (check->emit && verdict == VERDICT_ALLOW)
        emit_code(report);
    report_free(report);
    return verdict == VERDICT_ALLOW ? 0 : verdict == VERDICT_ASK ? STATUS_ASK : STATUS_DENY;
}

static int check_main(const Args *args, bool explain)
{
    process_ignore_broken_pipes();
    const CheckCommand *check = &(CheckCommand){args, explain, cli_flag(args, "emit")};
    bool batch = cli_flag(args, "batch");
    Language language = cli_language(args);
    if (batch && (check->emit || args->code.ptr || args->operands.count))
        cli_fail("--batch reads requests from standard input; it takes no file, -c or --emit");
    if (check->emit && !language_is_interpreted(language))
        cli_fail(
            "--emit needs --lang with the language that will run the code, such as bash or python");
    if (args->json && !check->emit && !batch)
        cli_report_failures(print_json_failure);

    const Policy *policy = cli_load_policy(args);
    if (!batch)
        return check_input(check, policy);
    batch_serve(args, policy, check->explain);
    return 0;
}

int cli_check(const Args *args)
{
    return check_main(args, false);
}

int cli_explain(const Args *args)
{
    return check_main(args, true);
}
