/* `stile log`, and how its commands find, read and filter the log. */
#include "cli/log/log.h"

#include <errno.h>

#include "audit/record.h"
#include "audit/review/runs.h"
#include "base/limits.h"
#include "base/unicode.h"

void log_open(LogInput *input, const Args *args, Str path)
{
    if (args->operands.count && path.len)
        cli_fail("give either --log or a file, not both");
    path = args->operands.count ? args->operands.items[0] : path;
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

static Str time_option(const char *name, Str text, bool last)
{
    Str time = text.len ? log_parse_time(cli_arena(), text, record_now(), last) : text;
    if (text.len && !time.len)
        cli_fail("--%s takes an age such as 90m or 7d, or a time such as 2026-03-01 or "
                 "2026-03-01T14:30+01:00, not '%s'",
                 name, text.ptr);
    return time;
}

Args log_open_filtered(LogInput *input, LogFilter *filter, Usage usage, int argc, char **argv)
{
    Str path = {0}, since = {0}, until = {0};
    const Option common[] = {
        LOG_OPTION(&path),
        {"since", "TIME", "From this time (UTC) or age: 2026-03-01, 7d", .text = &since},
        {"until", "TIME", "Up to and including this one", .text = &until},
        {"verdict", "VERDICT", "allow, ask or deny", .list = &filter->verdicts},
        {"rule", "ID", "With a finding of this rule; `git.*` works too", .list = &filter->rules},
        {"agent", "NAME", "From this agent", .list = &filter->agents},
        {"task", "ID", "From this task", .list = &filter->tasks},
    };
    usage.options = cli_join_options(common, COUNT_OF(common), usage.options);
    Args args = cli_parse(&usage, argc, argv);

    filter->since = time_option("since", since, false);
    filter->until = time_option("until", until, true);
    for (size_t i = 0; i < filter->verdicts.count; i++) {
        Str *verdict = &filter->verdicts.items[i];
        *verdict = str_of(verdict_name((Verdict)cli_choose("verdict", *verdict, "deny ask allow")));
    }
    log_open(input, &args, path);
    if (input->walk.error == ENOENT && !input->named) {
        cli_warn("nothing has been logged in %s yet", input->walk.name);
        input->walk.error = 0;
    }
    input->unfinished = runs_unfinished(cli_arena(), &input->scratch, &input->walk);
    return args;
}

int cli_log(int argc, char **argv)
{
    static const Subcommand subcommands[] = {
        {"show", "List records, or those that another policy would change", log_show_command},
        {"stats", "Count verdicts, and which rules fire most", log_stats_command},
        {"verify", "Find records that were edited, removed or reordered", log_verify_command},
        {0},
    };
    static const Usage usage = {
        .name = "log",
        .about = "Reads the audit log, with its rotated files. That is the policy's `log.path`,\n"
                 "or else $XDG_STATE_HOME/stile/audit.jsonl.",
        .examples = "stile log show --since 1d --verdict deny\n"
                    "stile log stats\n"
                    "stile log verify",
    };
    return cli_dispatch(&usage, subcommands, argc, argv);
}
