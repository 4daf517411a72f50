#include "scan/render.h"

/* Percent-encodes `special`, so that no text can end the command or start another. */
static void add_encoded(Buf *out, Str text, const char *special)
{
    for (size_t i = 0; i < text.len; i++)
        if (strchr(special, text.ptr[i]))
            buf_format(out, "%%%02X", (unsigned char)text.ptr[i]);
        else
            buf_byte(out, text.ptr[i]);
}

static void add_property(Buf *out, const char *name, Str value)
{
    Buf printable = {out->arena};
    escape_line(&printable, value);
    buf_format(out, "%s=", name);
    add_encoded(out, buf_str(&printable), "%\r\n:,");
}

static void add_annotation(Buf *out, const ScanFinding *found)
{
    static const char *const levels[] = {
        [ACTION_DENY] = "error", [ACTION_ASK] = "warning", [ACTION_WARN] = "notice"};
    buf_format(out, "::%s ", levels[found->finding.action]);
    add_property(out, "file", found->file->name);
    buf_format(out, ",line=%u,endLine=%u,", found->start.line, found->end.line);
    if (found->start.line == found->end.line) /* GitHub takes columns only within a line */
        buf_format(out, "col=%u,endColumn=%u,", found->start.column, found->end.column);
    add_property(out, "title", found->finding.rule);
    buf_text(out, "::");
    add_encoded(out, scan_annotation(out->arena, found), "%\r\n");
    buf_byte(out, '\n');
}

void scan_render_github(Buf *out, const Scan *scan)
{
    for (size_t i = 0; i < scan->finding_count; i++)
        add_annotation(out, scan->findings[i]);
    scan_add_totals(out, scan);
    buf_byte(out, '\n');
}
