/* `stile log show` and `stile log stats`. */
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
    size_t judged, stricter, milder, incomplete;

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
    Report *report = engine_check(show->policy, &session, &request);
    if (!report)
        cli_fail("out of memory");
    Str was = log_judgement(entry->arena, line->json);
    Verdict now = report->observed;
    show->judged++;
    if (!str_is(was, verdict_name(now))) {
        bool stricter = now == VERDICT_DENY || str_is(was, "allow");
        ++*(stricter ? &show->stricter : &show->milder);
        if (show->json)
            log_write_change(entry, line, report);
        else
            log_show_change(entry, show->style, line, report);
    }
    report_free(report);
}

static void summarise_changes(const Show *show)
{
    if (show->incomplete)
        cli_warn("not judged again, as they do not hold a whole request: %zu records",
                 show->incomplete);
    if (!show->json)
        cli_say("%zu of %zu verdicts would change: %zu stricter, %zu milder",
                show->stricter + show->milder, show->judged, show->stricter, show->milder);
}

int cli_log_show(const Args *args)
{
    Show show = {.style = cli_style(STANDARD_OUTPUT),
                 .json = args->json,
                 .output = {cli_arena()},
                 .last = cli_count(args, "last")};
    LogFilter filter = log_open_filtered(&show.input, args);
    show.policy = args->policy.len ? cli_load_policy(args) : NULL;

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

int cli_log_stats(const Args *args)
{
    LogInput input;
    LogFilter filter = log_open_filtered(&input, args);
    LogStats stats = {cli_arena()};
    while (log_next_record(&input, &filter))
        stats_add(&stats, &input.scratch, input.line.json);
    Buf out = {cli_arena()};
    (args->json ? stats_write : stats_render)(&out, &stats);
    cli_print(buf_str(&out));
    return 0;
}
