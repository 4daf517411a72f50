#include "report/fields.h"
#include "scan/render.h"

static void count_field(Buf *out, const char *key, size_t count)
{
    json_int_field(out, key, (int64_t)count);
}

static void add_finding(Buf *out, const ScanFinding *found)
{
    json_open(out, '{');
    json_string_field(out, "path", found->file->path);
    count_field(out, "line", found->start.line);
    count_field(out, "column", found->start.column);
    count_field(out, "end_line", found->end.line);
    count_field(out, "end_column", found->end.column);
    fields_of_match(out, &found->finding);
    if (found->unchecked)
        json_bool_field(out, "unchecked", true);
    json_optional_field(out, "format", found->format);
    if (found->turn) {
        count_field(out, "conversation", found->conversation);
        count_field(out, "turn", found->turn);
    }
    json_optional_field(out, "agent", found->agent);
    json_optional_field(out, "tool", found->tool);
    json_optional_field(out, "inferred_workspace", found->inferred);
    json_string_field(out, "code", found->code);
    json_string_field(out, "fingerprint", str_of(found->fingerprint));
    json_close(out, '}');
}

static void add_summary(Buf *out, const Scan *scan)
{
    const ScanSummary *summary = &scan->summary;
    json_open(out, '{');
    count_field(out, "files", summary->files);
    count_field(out, "blocks", summary->blocks);
    count_field(out, "unchecked", summary->unchecked);
    for (Action action = ACTION_DENY; action < ACTION_OFF; action++)
        count_field(out, action_name(action), summary->by_action[action]);
    count_field(out, "baselined", summary->baselined);
    count_field(out, "omitted", summary->omitted);
    count_field(out, "skipped", summary->skipped);
    count_field(out, "inferred", summary->inferred);
    json_close(out, '}');
}

void scan_render_json(Buf *out, const Scan *scan)
{
    json_open(out, '{');
    json_int_field(out, "schema", REPORT_SCHEMA);
    json_key(out, "findings");
    json_open(out, '[');
    for (size_t i = 0; i < scan->finding_count; i++)
        add_finding(out, scan->findings[i]);
    json_close(out, ']');
    json_key(out, "summary");
    add_summary(out, scan);
    json_strings_field(out, "errors", scan->errors);
    json_close(out, '}');
    buf_byte(out, '\n');
}
