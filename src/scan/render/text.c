/* Findings as a compiler would print them, and a summary by rule. */
#include "report/render.h"
#include "scan/render.h"

enum { ANNOTATED_CODE_BYTES = 200 };

Str scan_turn_label(Arena *arena, const ScanFinding *found)
{
    Buf label = {arena};
    bool is_cell = str_is(found->format, "jupyter");
    if (found->turn)
        buf_format(&label, "%s %zu", is_cell ? "cell" : "turn", found->turn);
    Str parts[] = {found->agent, is_cell ? (Str){0} : found->tool};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buf_text(&label, parts[i].len && label.len ? ", " : "");
        buf_add(&label, parts[i]);
    }
    return buf_str(&label);
}

Str scan_annotation(Arena *arena, const ScanFinding *found)
{
    Span span = found->finding.location.span;
    Str code = str_slice(found->code, span.start, span.end), label = scan_turn_label(arena, found);
    size_t shown = character_start(code, ANNOTATED_CODE_BYTES);

    Buf text = {arena};
    escape_line(&text, found->finding.message);
    if (label.len) {
        buf_text(&text, " (");
        escape_line(&text, label);
        buf_byte(&text, ')');
    }
    buf_text(&text, code.len ? "\n" : "");
    escape_line(&text, str_slice(code, 0, shown));
    buf_text(&text, shown < code.len ? "…" : "");
    return buf_str(&text);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void scan_add_totals(Buf *out, const Scan *scan)
{
    const ScanSummary *sum = &scan->summary;
    buf_format(out, "%zu file%s, %zu block%s: %zu deny, %zu ask, %zu warn, %zu unchecked",
               sum->files, plural(sum->files), sum->blocks, plural(sum->blocks),
               sum->by_action[ACTION_DENY], sum->by_action[ACTION_ASK], sum->by_action[ACTION_WARN],
               sum->unchecked);
    if (sum->baselined)
        buf_format(out, "; %zu in the baseline", sum->baselined);
    if (sum->omitted)
        buf_format(out, "; %zu not listed (see --max-findings)", sum->omitted);
    if (sum->skipped)
        buf_format(out, "; %zu file%s of other kinds skipped", sum->skipped, plural(sum->skipped));
    if (sum->inferred)
        buf_format(out, "; %zu workspace%s inferred (see --workspace)", sum->inferred,
                   plural(sum->inferred));
    if (scan->errors.count && scan->files.count)
        buf_format(out, "; %zu could not be read", scan->errors.count);
}

static void add_finding(Buf *out, const ScanFinding *found, const Style *style)
{
    Str label = scan_turn_label(out->arena, found);
    Str where = str_format(out->arena, "%.*s:%u:%u%s%.*s%s", STR_ARG(found->file->path),
                           found->start.line, found->start.column, label.len ? " (" : "",
                           STR_ARG(label), label.len ? ")" : "");
    render_finding(out, found->code, &found->finding, &(RenderOptions){style, .where = where});
    buf_byte(out, '\n');
}

void scan_render_text(Buf *out, const Scan *scan, const Style *style)
{
    for (size_t i = 0; i < scan->finding_count; i++)
        add_finding(out, scan->findings[i], style);
    for (size_t i = 0; i < scan->rules.count; i++) {
        const RuleCount *rule = &scan->rules.items[i];
        buf_format(out, "%6zu  %s%-4s%s  ", rule->count, style_of_action(style, rule->action),
                   action_name(rule->action), style->reset);
        escape_line(out, rule->rule);
        buf_byte(out, '\n');
    }
    buf_text(out, style->bold);
    scan_add_totals(out, scan);
    buf_format(out, "%s\n", style->reset);
}
