#include "cli/sandbox/checklist.h"

#include "report/fields.h"

static const char *const mark_names[] = {"fault", "note", "ok"};

void checklist_add(Checklist *list, Row row)
{
    PUSH(cli_arena(), list, row);
}

static void add_json(Buf *out, const Checklist *list, size_t faults)
{
    json_format(out, "{'schema':%d,'faults':%zu,'checks':[", REPORT_SCHEMA, faults);
    for (size_t i = 0; i < list->count; i++) {
        const Row *row = &list->items[i];
        json_format(out, "{'status':%s,'group':%s,'subject':%s,'result':%s", mark_names[row->mark],
                    row->group, row->subject, row->result);
        json_optional_field(out, "fix", str_of(row->fix));
        json_close(out, '}');
    }
    buf_text(out, "]}\n");
}

static void add_text(Buf *out, const Checklist *list, size_t faults)
{
    const Style *style = cli_style(STANDARD_OUTPUT);
    const char *const colours[] = {style->red, style->yellow, style->green};
    int width = 0;
    for (size_t i = 0; i < list->count; i++)
        if ((int)strlen(list->items[i].subject) > width)
            width = (int)strlen(list->items[i].subject);
    for (size_t i = 0; i < list->count; i++) {
        const Row *row = &list->items[i];
        if (i == 0 || strcmp(row->group, row[-1].group) != 0)
            buf_format(out, "%s%s%s\n", style->bold, row->group, style->reset);
        buf_format(out, "  %s%-5s%s  ", colours[row->mark], mark_names[row->mark], style->reset);
        escape_line(out, str_of(cli_text("%-*s  %s", width, row->subject, row->result)));
        for (Str fix = str_of(row->fix); fix.len;) {
            buf_text(out, "\n           ");
            escape_line(out, str_cut(&fix, '\n'));
        }
        buf_byte(out, '\n');
    }
    if (faults)
        buf_format(out, "\n%zu fault%s\n", faults, faults == 1 ? "" : "s");
    else
        buf_text(out, "\nno faults\n");
}

int checklist_print(const Checklist *list, bool json)
{
    size_t faults = 0;
    for (size_t i = 0; i < list->count; i++)
        faults += list->items[i].mark == MARK_FAULT;
    Buf out = {cli_arena()};
    (json ? add_json : add_text)(&out, list, faults);
    cli_print(buf_str(&out));
    return faults > 0;
}

Outcome trial_run(const SandboxSettings *settings, Language language, const char *code, RunIo io)
{
    SandboxJob job = {&(Runnable){language, str_of(code)}, 1, *settings, io};
    Outcome outcome;
    sandbox_run(cli_arena(), &job, &outcome);
    return outcome;
}

const char *trial_failure(const Outcome *outcome)
{
    Str text = outcome->error.len  ? outcome->error
               : outcome->hint.len ? outcome->hint
                                   : str_trim(outcome->output[STREAM_ERR]);
    return cli_text("%.*s", STR_ARG(str_slice(text, 0, str_find(text, STR("; try `stile")))));
}
