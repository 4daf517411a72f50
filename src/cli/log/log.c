/* How the commands of `stile log` find, read and filter the log. */
#include "cli/log/log.h"

#include <errno.h>

#include "audit/review/runs.h"
#include "base/unicode.h"
#include "os/process.h"

void log_open(LogInput *input, const Args *args)
{
    if (args->operands.count && args->log.len)
        cli_fail("give either --log or a file, not both");
    Str path = args->operands.count ? args->operands.items[0] : args->log;
    *input = (LogInput){.scratch = arena_make(LIMIT_RECORD_MEMORY, cli_arena()->exhausted),
                        .named = path.len > 0};
    /* A --policy here is one to try out, and says nothing of where past records are. */
    if (!input->named)
        path = audit_locate(cli_arena(), cli_load_policy(&(Args){0}), path).path;
    walk_open(&input->walk, str_is(path, "-") ? "/dev/stdin" : path.ptr);
}

bool log_next_line(LogInput *input)
{
    LogWalk *walk = &input->walk;
    arena_release(&input->scratch);
    if (!walk_next(walk)) {
        if (walk->error == ESTALE)
            cli_fail("%s: was rotated away while the log was being read; try again", walk->name);
        if (walk->error)
            cli_fail("%s: %s", walk->name, audit_error_text(walk->error));
        walk_close(walk);
        return false;
    }
    Str text = walk->lines.line;
    input->line =
        walk->lines.too_long ? (LogLine){LINE_FOREIGN} : log_read_line(&input->scratch, text);
    if (input->line.kind == LINE_NEWER)
        cli_fail("%s:%zu: a newer stile wrote this record; upgrade to read it", walk->name,
                 walk->lines.number);
    if (input->line.kind != LINE_FOREIGN || walk->lines.number > 1)
        return true;
    if (str_starts(text, STR("\x1f\x8b")))
        cli_fail("%s: is compressed; use `zcat FILE | stile log … -`", walk->name);
    if (encoding_detect(text) == ENCODING_UTF16LE || encoding_detect(text) == ENCODING_UTF16BE)
        cli_fail("%s: is UTF-16; convert it back with `iconv -f UTF-16 -t UTF-8`", walk->name);
    return true;
}

bool log_next_record(LogInput *input, const LogFilter *filter)
{
    while (log_next_line(input)) {
        const LogLine *line = &input->line;
        if (line->kind == LINE_RECORD && !runs_is_superseded(line->json, input->unfinished) &&
            log_filter_accepts(&input->scratch, filter, line->json))
            return true;
        if (line->kind == LINE_TORN || line->kind == LINE_FOREIGN)
            cli_warn("%s:%zu: skipped %s", input->walk.name, input->walk.lines.number,
                     line->kind == LINE_TORN ? "a torn record" : "a line that is not a record");
    }
    return false;
}

static Str time_option(const Args *args, const char *name, bool last)
{
    Str text = cli_option(args, name);
    Str time = text.len ? log_parse_time(cli_arena(), text, clock_now(), last) : text;
    if (text.len && !time.len)
        cli_fail("--%s takes an age such as 90m or 7d, or a time such as 2026-03-01 or "
                 "2026-03-01T14:30+01:00, not '%s'",
                 name, text.ptr);
    return time;
}

LogFilter log_open_filtered(LogInput *input, const Args *args)
{
    LogFilter filter = {.since = time_option(args, "since", false),
                        .until = time_option(args, "until", true),
                        .verdicts = cli_options(args, "verdict"),
                        .rules = cli_options(args, "rule"),
                        .agents = cli_options(args, "agent"),
                        .tasks = cli_options(args, "task")};
    for (size_t i = 0; i < filter.verdicts.count; i++) {
        Str *verdict = &filter.verdicts.items[i];
        *verdict = str_of(verdict_name((Verdict)cli_choose("verdict", *verdict, "deny ask allow")));
    }
    log_open(input, args);
    if (input->walk.error == ENOENT && !input->named) {
        cli_warn("nothing has been logged in %s yet", input->walk.name);
        input->walk.error = 0;
    }
    input->unfinished = runs_unfinished(cli_arena(), &input->scratch, &input->walk);
    return filter;
}
