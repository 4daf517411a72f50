/* `stile log show` and `stile log stats`. */
#include <inttypes.h>
#include <stdlib.h>

#include "audit/record.h"
#include "audit/review/show.h"
#include "audit/review/stats.h"
#include "cli/log/log.h"

enum { FLUSH_BYTES = 32 * KIB };

typedef struct {
    LogInput input;
    const Style *style;
    bool json;

    const Policy *policy; /* to judge records again under, if any */
    Report *report;
    uint64_t judged, stricter, milder, incomplete;

    Buf output;
    uint64_t last, held; /* with --last, the latest entries wait in a ring */
    VEC(Buf) ring;
} Show;

static void emit(Show *show, Str entry)
{
    if (!show->last) {
        buf_add(&show->output, entry);
        if (show->output.len >= FLUSH_BYTES) {
            cli_print(buf_str(&show->output));
            show->output.len = 0;
        }
        return;
    }
    if (show->held < show->last)
        PUSH(cli_arena(), &show->ring, (Buf){cli_arena()});
    Buf *slot = &show->ring.items[show->held++ % show->last];
    slot->len = 0;
    buf_add(slot, entry);
}

static void flush(Show *show)
{
    for (uint64_t i = show->held - show->ring.count; i < show->held; i++)
        buf_add(&show->output, buf_str(&show->ring.items[i % show->last]));
    cli_print(buf_str(&show->output));
}

static void add_change(Show *show, Buf *entry)
{
    const LogLine *line = &show->input.line;
    Request request;
    SessionOptions session;
    if (!record_read(entry->arena, line->json, &request, &session)) {
        show->incomplete++;
        return;
    }
    show->report = engine_check(show->policy, &session, &request);
    if (!show->report)
        cli_fail("out of memory");
    Str was = log_judgement(entry->arena, line->json);
    Verdict now = show->report->observed;
    show->judged++;
    if (!str_is(was, verdict_name(now))) {
        bool stricter = now == VERDICT_DENY || str_is(was, "allow");
        ++*(stricter ? &show->stricter : &show->milder);
        if (show->json)
            log_write_change(entry, line, show->report);
        else
            log_show_change(entry, show->style, line, show->report);
    }
    report_free(show->report);
}

static void summarise_changes(const Show *show)
{
    if (show->incomplete)
        cli_warn("not judged again, as they do not hold a whole request: %" PRIu64 " records",
                 show->incomplete);
    if (!show->json)
        cli_print(str_format(cli_arena(),
                             "%" PRIu64 " of %" PRIu64 " verdicts would change: %" PRIu64
                             " stricter, %" PRIu64 " milder\n",
                             show->stricter + show->milder, show->judged, show->stricter,
                             show->milder));
}

int log_show_command(int argc, char **argv)
{
    Str last = {0}, policy = {0};
    const Option options[] = {
        {"last", "N", "Only the latest N of those", .text = &last},
        {"policy", "NAME|FILE", "Only verdicts that this policy would change", .text = &policy},
        {0},
    };
    const Usage usage = {
        .name = "log show",
        .operands = "[FILE]",
        .about = "Lists the audit log's records, oldest first. A record must meet every filter;\n"
                 "repeat one to give it a choice. As JSON, records are printed whole.",
        .examples = "stile log show --last 20\n"
                    "stile log show --since 7d --rule 'git.*' --agent claude\n"
                    "stile log show --policy new-policy.yaml",
        .options = options,
        .formats = "text json",
        .max_operands = 1,
    };
    Show show = {.style = cli_style(STANDARD_OUTPUT), .output = {cli_arena()}};
    LogFilter filter = {0};
    Args args = log_open_filtered(&show.input, &filter, usage, argc, argv);
    int64_t count = 0;
    if (last.len && (!str_to_int(last, &count) || count <= 0))
        cli_fail("--last takes a number above zero, not '%s'", last.ptr);
    show.last = (uint64_t)count;
    show.json = str_is(args.format, "json");
    show.policy = policy.len ? cli_load_policy(&(Args){.policy = policy}) : NULL;

    while (log_next_record(&show.input, &filter)) {
        Buf entry = {&show.input.scratch};
        if (show.policy)
            add_change(&show, &entry);
        else if (show.json)
            log_write(&entry, &show.input.line);
        else
            log_show(&entry, show.style, &show.input.line);
        if (entry.len)
            emit(&show, buf_str(&entry));
    }
    flush(&show);
    if (show.policy)
        summarise_changes(&show);
    return 0;
}

int log_stats_command(int argc, char **argv)
{
    const Usage usage = {
        .name = "log stats",
        .operands = "[FILE]",
        .about = "Counts the audit log's verdicts, agents and runs, and ranks the rules by the\n"
                 "number of records that they fired in.",
        .examples = "stile log stats --since 30d\nstile log stats --agent codex --format json",
        .formats = "text json",
        .max_operands = 1,
    };
    LogInput input;
    LogFilter filter = {0};
    Args args = log_open_filtered(&input, &filter, usage, argc, argv);
    LogStats stats = {cli_arena()};
    while (log_next_record(&input, &filter))
        stats_add(&stats, &input.scratch, input.line.json);
    Buf out = {cli_arena()};
    (str_is(args.format, "json") ? stats_write : stats_render)(&out, &stats);
    cli_print(buf_str(&out));
    return 0;
}
