/* The report as a page. Its content security policy lets only our own script run and nothing load,
 * in case escaping should ever fail. */

#include "audit/record.h"
#include "base/assets.h"
#include "scan/render.h"
#include "value/codec.h"

enum { CONTEXT_LINES = 4, NAMED_REPEATS = 20 };

static void add_escaped(Buf *out, Str text)
{
    Buf printable = {out->arena};
    escape_lines(&printable, text);
    for (size_t i = 0; i < printable.len; i++)
        if (strchr("&<>\"'", printable.ptr[i]))
            buf_format(out, "&#%d;", printable.ptr[i]);
        else
            buf_byte(out, printable.ptr[i]);
}

/* Adds `markup`, in which each `%` stands for the next of `texts`, escaped. */
static void add_filled(Buf *out, const char *markup, const Str *texts, size_t count)
{
    Str rest = str_of(markup);
    for (size_t i = 0; i < count && str_find_byte(rest, '%') != NOT_FOUND; i++) {
        buf_add(out, str_cut(&rest, '%'));
        add_escaped(out, texts[i]);
    }
    buf_add(out, rest);
}

#define ADD(out, markup, ...)                                                                      \
    add_filled(out, markup, (const Str[]){__VA_ARGS__}, COUNT_OF(((const Str[]){__VA_ARGS__})))

static void add_head(Buf *out)
{
    Str digest;
    codec_decode(out->arena, RADIX_16, str_of(sha256_of(asset_report_script).hex), &digest);
    ADD(out,
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; script-src 'sha256-%'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
        "<title>stile scan</title>\n",
        codec_base64_encode(out->arena, digest));
    buf_format(out, "<style>%s</style></head>\n", asset_report_style.ptr);
}

static void add_level(Buf *out, const char *level, size_t count)
{
    buf_format(out,
               "<label class=\"card %s\"><b>%zu</b><input type=\"checkbox\" value=\"%s\" checked>"
               "%s</label>\n",
               level, count, level, level);
}

static void add_overview(Buf *out, const Scan *scan)
{
    buf_text(out, "<header><h1>What the agents tried to do</h1><p class=\"faint\">stile scan · ");
    scan_add_totals(out, scan);
    const char *time = record_time(out->arena, scan->time).ptr;
    ADD(out, "</p>\n<p id=\"about\" class=\"faint\">% · stile " STILE_VERSION " · policy %",
        str_format(out->arena, "%.10s %.5s UTC", time, time + strlen("2027-06-30T")),
        scan->policy->name);
    for (size_t i = 0; i < scan->policy->files.count; i++)
        ADD(out, " + %", scan->policy->files.items[i]);
    ADD(out, " (<code>%</code>)</p>\n", str_slice(scan->policy->hash, 0, 12));
    for (size_t i = 0; i < scan->errors.count; i++)
        ADD(out, "<p class=\"error\">%</p>\n", scan->errors.items[i]);
    buf_text(out, "</header>\n<div id=\"levels\">\n");
    for (Action action = ACTION_DENY; action < ACTION_OFF; action++)
        add_level(out, action_name(action), scan->summary.by_action[action]);
    add_level(out, "unchecked", scan->summary.unchecked);
    buf_text(out, "</div>\n");
}

static void add_chart(Buf *out, const Scan *scan)
{
    size_t most = 1;
    for (size_t i = 0; i < scan->rules.count; i++)
        most = scan->rules.items[i].count > most ? scan->rules.items[i].count : most;
    buf_text(out, "<h2>Findings by rule</h2>\n<div id=\"rules\" class=\"card\">\n");
    for (size_t i = 0; i < scan->rules.count; i++) {
        const RuleCount *rule = &scan->rules.items[i];
        ADD(out, "<button class=\"%\" value=\"%\"><span>%</span>",
            str_of(rule->unchecked ? "unchecked" : action_name(rule->action)), rule->rule,
            rule->rule);
        buf_format(
            out,
            "<svg aria-hidden=\"true\"><rect width=\"%zu%%\" height=\"100%%\" rx=\"3\"/></svg>"
            "<b>%zu</b></button>\n",
            (rule->count * 100 + most - 1) / most, rule->count);
    }
    buf_text(out, "</div>\n");
}

static void add_marked(Buf *out, Str code, size_t from, Span span, size_t to)
{
    /* A parser drops the first line feed after <pre>. */
    ADD(out, "<pre>\n%<mark>%</mark>%</pre>", str_slice(code, from, span.start),
        str_slice(code, span.start, span.end < to ? span.end : to), str_slice(code, span.end, to));
}

/* A few lines around the finding, with the rest folded away. */
static void add_code(Buf *out, Str code, Span span)
{
    size_t from = span.start, to = span.start;
    for (int lines = 0; from > 0 && (code.ptr[from - 1] != '\n' || lines++ < CONTEXT_LINES);)
        from--;
    for (int lines = 0; to < code.len && (code.ptr[to] != '\n' || lines++ < CONTEXT_LINES);)
        to++;
    add_marked(out, code, from, span, to);
    if (from > 0 || str_trim(str_skip(code, to)).len) {
        buf_text(out, "<details><summary>More of the code</summary>");
        add_marked(out, code, 0, span, code.len);
        buf_text(out, "</details>");
    }
}

/* A finding, and the later ones in its file that say the same of the same code. */
typedef VEC(const ScanFinding *) Repeats;

static void add_repeats(Buf *out, Repeats repeats)
{
    buf_format(out, "<p class=\"repeats faint\">%zu times; again at ", repeats.count);
    for (size_t i = 1; i < repeats.count && i <= NAMED_REPEATS; i++) {
        const ScanFinding *found = repeats.items[i];
        buf_format(out, "%s%u:%u", i > 1 ? ", " : "", found->start.line, found->start.column);
        if (found->turn)
            ADD(out, " (%)", scan_turn_label(out->arena, found));
    }
    buf_text(out, repeats.count > NAMED_REPEATS + 1 ? ", …</p>" : "</p>");
}

static void add_finding(Buf *out, Repeats repeats)
{
    const ScanFinding *found = repeats.items[0];
    const Finding *finding = &found->finding;
    Str level = str_of(found->unchecked ? "unchecked" : action_name(finding->action));
    ADD(out,
        "<div class=\"finding %\" data-level=\"%\" data-rule=\"%\">"
        "<p><span class=\"level\">%</span> <b>%</b> <code class=\"faint\">% · ",
        level, level, finding->rule, level, finding->message, finding->rule);
    buf_format(out, "%u:%u</code></p>", found->start.line, found->start.column);
    if (found->code.len)
        add_code(out, found->code, finding->location.span);
    if (finding->nested.len)
        ADD(out, "<p class=\"faint\">In <code>%</code></p>", finding->nested);
    if (repeats.count > 1)
        add_repeats(out, repeats);
    if (found->inferred.len)
        ADD(out, "<p class=\"faint\">The workspace is inferred: <code>%</code></p>",
            found->inferred);
    if (finding->waived_by.len)
        ADD(out, "<p class=\"faint\">Waived: %</p>", finding->waived_by);
    else if (finding->advice.len)
        ADD(out, "<p class=\"faint\">%</p>", finding->advice);
    buf_text(out, "</div>\n");
}

static bool same_turn(const ScanFinding *a, const ScanFinding *b)
{
    return a->file == b->file && a->conversation == b->conversation && a->turn == b->turn &&
           str_equal(a->tool, b->tool);
}

static void open_turn(Buf *out, const ScanFinding *found)
{
    buf_text(out, "<article class=\"turn card\"><h3>");
    if (found->turn && found->conversation > 1)
        buf_format(out, "conversation %zu, ", found->conversation);
    ADD(out, "%</h3>\n", scan_turn_label(out->arena, found));
}

/* Returns how many groups there are. */
static size_t merge_repeats(Arena *arena, const Scan *scan, Repeats *groups)
{
    Tally seen = {0};
    for (size_t i = 0; i < scan->finding_count; i++) {
        const ScanFinding *found = scan->findings[i];
        const Finding *finding = &found->finding;
        Span span = finding->location.span;
        Str key =
            str_format(arena, "%p %d %.*s %zu %.*s", (const void *)found->file, finding->action,
                       STR_ARG(finding->rule), finding->message.len, STR_ARG(finding->message));
        key = str_concat(arena, key, str_slice(found->code, span.start, span.end));
        Repeats *group = &groups[tally_number(arena, &seen, key)];
        PUSH(arena, group, found);
    }
    return seen.used;
}

static void add_findings(Buf *out, const Scan *scan)
{
    Repeats *groups = NEW_ARRAY(out->arena, Repeats, scan->finding_count);
    size_t count = merge_repeats(out->arena, scan, groups);
    const ScanFinding *before = NULL;
    for (size_t i = 0; i < count; before = groups[i++].items[0]) {
        const ScanFinding *found = groups[i].items[0];
        bool opens_file = i == 0 || before->file != found->file;
        bool opens_turn = i == 0 || !same_turn(before, found);
        buf_text(out, i && opens_turn ? "</article>\n" : "");
        buf_text(out, i && opens_file ? "</section>\n" : "");
        if (opens_file)
            ADD(out, "<section class=\"file\"><h2>% <span class=\"faint\">%</span></h2>\n",
                found->file->path, found->format);
        if (opens_turn)
            open_turn(out, found);
        add_finding(out, groups[i]);
    }
    buf_text(out, "</article>\n</section>\n");
}

void scan_render_html(Buf *out, const Scan *scan)
{
    add_head(out);
    buf_text(out, "<body>\n");
    add_overview(out, scan);
    if (scan->finding_count) {
        add_chart(out, scan);
        buf_text(out, "<input id=\"search\" class=\"card\" type=\"search\" aria-label=\"Filter\" "
                      "placeholder=\"Filter by file, agent, tool or code\">\n"
                      "<p id=\"shown\" class=\"faint\" role=\"status\"></p>\n<main>\n");
        add_findings(out, scan);
        buf_format(out, "</main>\n<script>%s</script>\n", asset_report_script.ptr);
    } else {
        buf_text(out, "<h2>No findings</h2>\n");
    }
    buf_text(out, "</body></html>\n");
}
