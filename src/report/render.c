/* Findings and verdicts as text. */
#include "report/render.h"

#include "base/limits.h"
#include "report/snippet.h"

static void add_heading(Buf *out, const Style *style, const Finding *finding)
{
    buf_format(out, "%s%s[", style_of_action(style, finding->action), action_name(finding->action));
    escape_line(out, finding->rule);
    buf_format(out, "]%s%s: ", style->reset, style->bold);
    escape_brief(out, finding->message);
    buf_format(out, "%s\n", style->reset);
}

static void add_place(const Snippet *snippet, Position position, const RenderOptions *options)
{
    Buf *out = snippet->out;
    snippet_margin(snippet, "-->");
    buf_byte(out, ' ');
    escape_line(out, options->where.len ? options->where : options->name);
    if (!options->where.len && position.line)
        buf_format(out, ":%u:%u", position.line, position.column);
    buf_byte(out, '\n');
}

static void add_remark(const Snippet *snippet, const char *label, Str text)
{
    if (!text.len)
        return;
    snippet_margin(snippet, " =");
    buf_format(snippet->out, " %s%s%s: ", snippet->style->bold, label, snippet->style->reset);
    escape_brief(snippet->out, str_trim(text));
    buf_byte(snippet->out, '\n');
}

/* The YAML is never cut short, so that it can be pasted. */
static void add_waiver(const Snippet *snippet, Str waiver)
{
    add_remark(snippet, "to waive", STR("the user can add this under `exceptions:` in the policy"));
    while (waiver.len) {
        snippet_margin(snippet, "");
        buf_format(snippet->out, "     %s", snippet->style->dim);
        escape_line(snippet->out, str_cut(&waiver, '\n'));
        buf_format(snippet->out, "%s\n", snippet->style->reset);
    }
}

void render_finding(Buf *out, Str text, const Finding *finding, const RenderOptions *options)
{
    const Style *style = render_style(options);
    Underline underlines[1 + LIMIT_SHOWN_NOTES] = {
        {finding->location, '^', style_of_action(style, finding->action)},
    };
    size_t count = 1;
    uint32_t last_line = finding->location.start.line;
    for (; count <= finding->notes.count && count < COUNT_OF(underlines); count++) {
        const Note *note = &finding->notes.items[count - 1];
        underlines[count] = (Underline){note->location, '-', style->blue, note->text};
        if (note->location.start.line > last_line)
            last_line = note->location.start.line;
    }

    Snippet snippet = {out, style, text, (int)str_format(out->arena, "%u", last_line).len};
    add_heading(out, style, finding);
    if (last_line || options->where.len)
        add_place(&snippet, finding->location.start, options);
    if (last_line && text.len)
        snippet_draw(&snippet, underlines, count);
    add_remark(&snippet, "in", finding->nested);
    if (finding->maybe)
        add_remark(&snippet, "note", STR("this depends on a value that is not known in advance"));
    add_remark(&snippet, "waived", finding->waived_by);
    if (!finding->waived_by.len)
        add_remark(&snippet, "advice", finding->advice);
    if (finding->trial.len)
        add_remark(&snippet, "trial",
                   str_format(out->arena, "this rule would %.*s, but is not enforced yet",
                              STR_ARG(finding->trial)));
    if (finding->waiver.len && !finding->waived_by.len && !options->hide_waivers)
        add_waiver(&snippet, finding->waiver);
}

static size_t count_findings(const Report *report, Action action)
{
    size_t count = 0;
    for (size_t i = 0; i < report->findings.count; i++)
        count += report->findings.items[i].action == action;
    return count;
}

/* Shows findings down to `mildest` in order of position. The strictest have first claim on `room`,
 * so that no number of warnings can hide a denial. */
static void add_findings(Buf *out, const Report *report, const RenderOptions *options,
                         Action mildest, size_t room)
{
    size_t quota[ACTION_OFF + 1] = {0}, hidden = 0;
    for (Action action = ACTION_DENY; action <= mildest; action++) {
        size_t count = count_findings(report, action);
        quota[action] = count < room ? count : room;
        room -= quota[action];
        hidden += count - quota[action];
    }
    const char *separator = "";
    Str text = {0};
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        if (quota[finding->action] == 0)
            continue;
        quota[finding->action]--;
        buf_text(out, separator);
        text = text.len ? text : redact_in_place(out->arena, report->text, &report->secrets);
        render_finding(out, text, finding, options);
        separator = "\n";
    }
    if (hidden)
        buf_format(out, "\n… and %zu more\n", hidden);
}

void render_findings(Buf *out, const Report *report, const RenderOptions *options)
{
    add_findings(out, report, options, ACTION_WARN, LIMIT_SHOWN_FINDINGS);
}

void render_verdict(Buf *out, const Report *report, const RenderOptions *options)
{
    const Style *style = render_style(options);
    style_add(out, style, style_of_verdict(style, report->verdict),
              str_of(verdict_name(report->verdict)));
    size_t warnings = count_findings(report, ACTION_WARN);
    size_t stops = report->findings.count - warnings;
    if (stops)
        buf_format(out, ": %zu finding%s", stops, stops == 1 ? "" : "s");
    if (warnings)
        buf_format(out, "%s %zu warning%s", stops ? "," : ":", warnings, warnings == 1 ? "" : "s");
    if (report->observed != report->verdict)
        buf_format(out, " (observe mode; it would be %s)", verdict_name(report->observed));
    else if (report->language == LANG_MARKDOWN && report->blocks == 0 && !stops)
        buf_text(out, " (no code was found)");
    buf_byte(out, '\n');
}

void render_objections(Buf *out, const Report *report, const RenderOptions *options)
{
    if (!report) {
        buf_text(out, "error: out of memory\n");
    } else if (report->error.len) {
        buf_text(out, "error: ");
        escape_brief(out, report->error);
        buf_byte(out, '\n');
    } else {
        add_findings(out, report, options, ACTION_ASK, LIMIT_REFUSAL_FINDINGS);
    }
}

void render_refusal(Buf *out, const Report *report, Str name)
{
    render_objections(out, report, &(RenderOptions){.name = name, .hide_waivers = true});
    buf_text(out, "nothing was run\n");
}
