/* The report as a page. Its content security policy lets only our own script run and nothing load,
 * in case escaping should ever fail. */
#include <sha2.h>

#include "scan/render.h"
#include "scan/render/html_assets.h"
#include "value/codec.h"

enum { CONTEXT_LINES = 4 };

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
    SHA2_CTX hash;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Init(&hash);
    SHA256Update(&hash, (const uint8_t *)html_script, strlen(html_script));
    SHA256Final(digest, &hash);
    ADD(out,
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; script-src 'sha256-%'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
        "<title>stile scan</title>\n",
        codec_base64_encode(out->arena, (Str){(const char *)digest, sizeof digest}));
    buf_format(out, "<style>%s</style></head>\n", html_style);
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
    buf_text(out, "</p>\n");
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

static void add_finding(Buf *out, const ScanFinding *found)
{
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

static void add_findings(Buf *out, const Scan *scan)
{
    for (size_t i = 0; i < scan->finding_count; i++) {
        const ScanFinding *found = scan->findings[i], *before = i ? scan->findings[i - 1] : NULL;
        bool last = i + 1 == scan->finding_count;
        if (!before || before->file != found->file)
            ADD(out, "<section class=\"file\"><h2>% <span class=\"faint\">%</span></h2>\n",
                found->file->path, found->format);
        if (!before || !same_turn(before, found))
            open_turn(out, found);
        add_finding(out, found);
        if (last || !same_turn(found, scan->findings[i + 1]))
            buf_text(out, "</article>\n");
        if (last || scan->findings[i + 1]->file != found->file)
            buf_text(out, "</section>\n");
    }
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
        buf_format(out, "</main>\n<script>%s</script>\n", html_script);
    } else {
        buf_text(out, "<h2>No findings</h2>\n");
    }
    buf_text(out, "</body></html>\n");
}
