/* `stile why`. */
#include "audit/review/show.h"
#include "audit/waiver.h"
#include "cli/stop/latest.h"
#include "policy/tables.h"

static void add_remark(Buf *out, const char *label, Str text)
{
    if (!text.len)
        return;
    buf_format(out, "  %-8s", label);
    escape_line(out, text);
    buf_byte(out, '\n');
}

static void explain_findings(Buf *out, const Policy *policy, const Json *record)
{
    Arena *arena = out->arena;
    for (const Json *finding = log_findings(record); finding; finding = finding->next) {
        if (json_is(json_get(finding, "action"), "warn"))
            continue;
        Str id = log_text(arena, finding, "rule");
        const RuleUse *use = policy_rule(policy, id);
        buf_byte(out, '\n');
        add_remark(out, "rule", id);
        add_remark(out, "stops", use ? str_trim(use->rule->notes->description) : (Str){0});
        add_remark(out, "set by", use ? use->set_by : (Str){0});
        add_remark(out, "in", log_text(arena, finding, "nested"));
        if (json_get(finding, "maybe"))
            add_remark(out, "note", STR("this depends on a value that is not known in advance"));
        add_remark(out, "advice", log_text(arena, finding, "advice"));
    }
}

static void add_ways_on(Buf *out, Str id)
{
    if (!id.len) {
        buf_text(out, "\n`stile allow` cannot waive this stop.\n");
        return;
    }
    buf_text(out, "\nThis is stop ");
    escape_line(out, str_slice(id, 0, STOP_SHORT_ID));
    buf_text(out, ". To let it through:\n"
                  "  stile allow              once\n"
                  "  stile allow --for 30m    for a while\n"
                  "  stile allow --always     from now on, in this project\n");
}

int cli_why(const Args *args)
{
    LatestStop stop = stop_find_latest(args, false);
    if (!stop.records.count)
        return STATUS_NO_STOP;
    const Policy *policy = cli_load_policy(args);

    Buf out = {cli_arena()};
    for (size_t i = 0; i < stop.records.count; i++) {
        const LogLine *line = &stop.records.items[i];
        if (args->json) {
            log_write(&out, line);
            continue;
        }
        buf_text(&out, i ? "\n" : "");
        log_show(&out, cli_style(STANDARD_OUTPUT), line);
        explain_findings(&out, policy, line->json);
    }
    if (!args->json)
        add_ways_on(&out, stop.id);
    cli_print(buf_str(&out));
    return 0;
}
