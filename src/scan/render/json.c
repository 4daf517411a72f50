#include "report/fields.h"
#include "scan/render.h"

static void add_finding(Buf *out, const ScanFinding *found)
{
    json_format(out, "{'path':%.*s,'line':%u,'column':%u,'end_line':%u,'end_column':%u",
                STR_ARG(found->file->path), found->start.line, found->start.column, found->end.line,
                found->end.column);
    fields_of_match(out, &found->finding);
    json_flag_field(out, "unchecked", found->unchecked);
    json_optional_field(out, "format", found->format);
    if (found->turn)
        json_format(out, "'conversation':%zu,'turn':%zu", found->conversation, found->turn);
    json_optional_field(out, "agent", found->agent);
    json_optional_field(out, "tool", found->tool);
    json_optional_field(out, "inferred_workspace", found->inferred);
    json_format(out, "'code':%.*s,'fingerprint':%s}", STR_ARG(found->code), found->fingerprint);
}

void scan_render_json(Buf *out, const Scan *scan)
{
    const ScanSummary *sum = &scan->summary;
    json_format(out, "{'schema':%d,'findings':[", REPORT_SCHEMA);
    for (size_t i = 0; i < scan->finding_count; i++)
        add_finding(out, scan->findings[i]);
    json_format(out, "],'summary':{'files':%zu,'blocks':%zu,'unchecked':%zu", sum->files,
                sum->blocks, sum->unchecked);
    for (Action action = ACTION_DENY; action < ACTION_OFF; action++)
        json_format(out, "%s:%zu", action_name(action), sum->by_action[action]);
    json_format(out, "'baselined':%zu,'omitted':%zu,'skipped':%zu,'inferred':%zu}", sum->baselined,
                sum->omitted, sum->skipped, sum->inferred);
    json_strings_field(out, "errors", scan->errors);
    buf_text(out, "}\n");
}
