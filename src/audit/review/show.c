#include "audit/review/show.h"

#include <inttypes.h>

#include "audit/audit.h"
#include "base/limits.h"
#include "report/fields.h"

static void add_verdict(Buf *out, const Style *style, Str name)
{
    Verdict verdict = str_is(name, "allow") ? VERDICT_ALLOW
                      : str_is(name, "ask") ? VERDICT_ASK
                                            : VERDICT_DENY;
    style_add(out, style, style_of_verdict(style, verdict), name);
}

static void add_member(Buf *out, const Json *record, const char *label, const char *key)
{
    Str text = log_text(out->arena, record, key);
    buf_text(out, text.len ? label : "");
    escape_brief(out, text);
}

static void begin_heading(Buf *out, const Style *style, const LogLine *line)
{
    buf_text(out, style->dim);
    if (line->sealed)
        buf_format(out, "#%" PRIu64 " ", line->seal.sequence);
    add_member(out, line->json, "", "time");
    buf_format(out, "%s ", style->reset);
}

static void end_heading(Buf *out, const Json *record)
{
    add_member(out, record, "  ", "source");
    add_member(out, record, "  agent=", "agent");
    add_member(out, record, "  task=", "task");
    buf_byte(out, '\n');
}

static void add_finding(Buf *out, const Style *style, Str action, Str rule, Str message)
{
    Action kind = str_is(action, "warn")  ? ACTION_WARN
                  : str_is(action, "ask") ? ACTION_ASK
                                          : ACTION_DENY;
    buf_text(out, "    ");
    style_add(out, style, style_of_action(style, kind),
              str_format(out->arena, "%.*s[%.*s]", STR_ARG(action), STR_ARG(rule)));
    buf_text(out, ": ");
    escape_brief(out, message);
    buf_byte(out, '\n');
}

/* What was asked for, as text that findings' line numbers count in. */
static Str subject_of(Arena *arena, const Json *record)
{
    Str request = log_text(arena, record, "request"), path = log_text(arena, record, "path");
    if (path.len)
        return str_format(arena, "%.*s %.*s", STR_ARG(request), STR_ARG(path));
    const Json *argv = json_get(record, "argv");
    if (!json_has_kind(argv, JSON_ARRAY))
        return log_text(arena, record, "code");
    Buf words = {arena};
    for (const Json *word = argv->first; word; word = word->next) {
        buf_text(&words, word == argv->first ? "" : " ");
        buf_add(&words, json_string(arena, word));
    }
    return buf_str(&words);
}

/* The lines from `first` on. */
static void add_code(Buf *out, const Style *style, Str code, int64_t first)
{
    int64_t number = 1;
    for (Str rest = code; number < first && (str_cut(&rest, '\n'), rest.len); number++)
        code = rest;
    for (int shown = 0; code.len && shown < LIMIT_SHOWN_LOG_LINES; shown++) {
        Str line = str_cut(&code, '\n');
        line.len -= str_ends(line, STR("\r"));
        buf_format(out, "    %s%" PRId64 " |%s ", style->blue, number++, style->reset);
        escape_line(out, str_slice(line, 0, character_start(line, LIMIT_SHOWN_LINE)));
        bool more = shown + 1 == LIMIT_SHOWN_LOG_LINES && code.len;
        buf_text(out, more || line.len > LIMIT_SHOWN_LINE ? " …\n" : "\n");
    }
}

static void add_rest(Buf *out, size_t findings)
{
    if (findings > LIMIT_SHOWN_LOG_FINDINGS)
        buf_format(out, "    … and %zu more\n", findings - LIMIT_SHOWN_LOG_FINDINGS);
}

/* The strictest come first. Returns the line of the first, or 0. */
static int64_t add_recorded_findings(Buf *out, const Style *style, const Json *record)
{
    Arena *arena = out->arena;
    int64_t line = 0;
    size_t count = 0;
    for (Action action = ACTION_DENY; action < ACTION_OFF; action++) {
        for (const Json *finding = log_findings(record); finding; finding = finding->next) {
            if (!json_is(json_get(finding, "action"), action_name(action)) ||
                count++ >= LIMIT_SHOWN_LOG_FINDINGS)
                continue;
            add_finding(out, style, str_of(action_name(action)), log_text(arena, finding, "rule"),
                        log_text(arena, finding, "message"));
            if (count == 1)
                json_to_int(json_get(finding, "line"), &line);
        }
    }
    add_rest(out, count);
    return line;
}

static void add_count(Buf *out, const Json *list, const char *noun)
{
    size_t count = 0;
    for (const Json *item = list ? list->first : NULL; item; item = item->next)
        count++;
    if (count)
        buf_format(out, ", %zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void add_outcome(Buf *out, const Json *record)
{
    int64_t exit_code;
    if (json_to_int(json_get(record, "exit_code"), &exit_code)) {
        add_member(out, record, "    ", "status");
        buf_format(out, ": exit %" PRId64, exit_code);
        buf_text(out, json_is_true(json_get(record, "confirmed")) ? ", approved by the user" : "");
        add_count(out, json_get(record, "files"), "file");
        add_count(out, json_get(record, "attempts"), "refused attempt");
        buf_byte(out, '\n');
    }
    if (json_is(json_get(record, "status"), AUDIT_STARTED))
        buf_text(out, "    started, with no end recorded: it still runs, or stile was killed\n");
    if (log_text(out->arena, record, "error").len) {
        add_member(out, record, "    error: ", "error");
        buf_byte(out, '\n');
    }
}

void log_show(Buf *out, const Style *style, const LogLine *line)
{
    const Json *record = line->json;
    begin_heading(out, style, line);
    add_verdict(out, style, log_text(out->arena, record, "verdict"));
    if (json_get(record, "observed")) {
        buf_text(out, " (observe mode; it would be ");
        add_verdict(out, style, log_judgement(out->arena, record));
        buf_byte(out, ')');
    }
    end_heading(out, record);
    int64_t first = add_recorded_findings(out, style, record);
    add_code(out, style, subject_of(out->arena, record), first);
    add_outcome(out, record);
}

void log_write(Buf *out, const LogLine *line)
{
    json_put_copy(out, line->text);
    buf_byte(out, '\n');
}

void log_show_change(Buf *out, const Style *style, const LogLine *line, const Report *report)
{
    begin_heading(out, style, line);
    add_verdict(out, style, log_judgement(out->arena, line->json));
    buf_text(out, " -> ");
    add_verdict(out, style, str_of(verdict_name(report->observed)));
    end_heading(out, line->json);

    int64_t first = 0;
    size_t count = 0;
    for (size_t i = 0; report->observed != VERDICT_ALLOW && i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        if (verdict_of(finding->action) != report->observed || count++ >= LIMIT_SHOWN_LOG_FINDINGS)
            continue;
        add_finding(out, style, str_of(action_name(finding->action)), finding->rule,
                    finding->message);
        first = first ? first : finding->location.start.line;
    }
    add_rest(out, count);
    if (report->observed == VERDICT_ALLOW) {
        buf_text(out, "    no longer stopped by:\n");
        first = add_recorded_findings(out, style, line->json);
    }
    add_code(out, style, subject_of(out->arena, line->json), first);
}

void log_write_change(Buf *out, const LogLine *line, const Report *report)
{
    Str was = log_judgement(out->arena, line->json);
    json_format(out, "{'schema':%d,'was':%.*s,'now':%s", AUDIT_SCHEMA, STR_ARG(was),
                verdict_name(report->observed));
    fields_of_findings(out, report);
    json_key(out, "record");
    json_put_copy(out, line->text);
    buf_text(out, "}\n");
}
