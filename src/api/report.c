/* A public report is rendered once, when it is made, so that reading it cannot fail. */
#include <stdlib.h>

#include "api/api.h"
#include "report/fields.h"
#include "report/render.h"

_Static_assert(STILE_DENY == (int)VERDICT_DENY && STILE_ASK == (int)VERDICT_ASK &&
                   STILE_ALLOW == (int)VERDICT_ALLOW,
               "verdicts are converted by casting");

void api_add_finding(stile_report *report, Str source, const Finding *finding, Position position)
{
    Arena *arena = &report->arena;
    PUSH(arena, &report->findings,
         (stile_finding){str_copy(arena, finding->rule).ptr, action_name(finding->action),
                         str_copy(arena, finding->message).ptr,
                         str_copy(arena, finding->advice).ptr, str_copy(arena, source).ptr,
                         position.line ? position.line : 1, position.column ? position.column : 1});
}

void api_refuse(stile_report *report, Str error)
{
    Judged refused = {&(Report){.error = error}};
    judgement_describe(report, &(Judgement){{&refused, 1}});
}

static Verdict stricter(Verdict a, Verdict b)
{
    return a < b ? a : b;
}

Report judgement_merge(Arena *arena, const Judgement *judgement)
{
    Report all = {VERDICT_ALLOW, VERDICT_ALLOW, .safe = judgement->pieces.count > 0};
    for (size_t i = 0; i < judgement->pieces.count; i++) {
        const Report *piece = judgement->pieces.items[i].report;
        all.verdict = stricter(all.verdict, piece->verdict);
        all.observed = stricter(all.observed, piece->observed);
        all.safe &= piece->safe;
        all.error = all.error.len ? all.error : piece->error;
        all.language = all.language ? all.language : piece->language;
        for (size_t j = 0; j < piece->findings.count; j++)
            PUSH(arena, &all.findings, piece->findings.items[j]);
    }
    return all;
}

static Str text_of(Arena *arena, const Judgement *judgement, bool allowed)
{
    Buf text = {arena};
    for (size_t i = 0; i < judgement->pieces.count; i++) {
        const Judged *piece = &judgement->pieces.items[i];
        RenderOptions options = {.name = piece->name, .hide_waivers = true};
        (allowed ? render_findings : render_objections)(&text, piece->report, &options);
    }
    buf_text(&text, allowed ? "" : "nothing was run\n");
    return buf_str(&text);
}

void judgement_describe(stile_report *report, void *context)
{
    const Judgement *judgement = context;
    Report all = judgement_merge(&report->arena, judgement);
    report->verdict = judgement->confirmed ? STILE_ALLOW : (stile_verdict)all.verdict;
    if (all.error.len)
        report->error = str_copy(&report->arena, all.error);
    report->text = text_of(&report->arena, judgement, report->verdict == STILE_ALLOW);
    for (size_t i = 0; i < judgement->pieces.count; i++) {
        const Judged *piece = &judgement->pieces.items[i];
        for (size_t j = 0; j < piece->report->findings.count; j++) {
            const Finding *finding = &piece->report->findings.items[j];
            api_add_finding(report, piece->name, finding, finding->location.start);
        }
    }
    Buf json = fields_open(&report->arena);
    fields_of_report(&json, &all);
    json_flag_field(&json, "confirmed", judgement->confirmed);
    json_optional_field(&json, "log_error", judgement->log_error);
    json_close(&json, '}');
    report->json = buf_str(&json);
}

stile_verdict stile_report_verdict(const stile_report *report)
{
    return report ? report->verdict : STILE_DENY;
}

const char *stile_report_error(const stile_report *report)
{
    return report ? report->error.ptr : OUT_OF_MEMORY;
}

const stile_finding *stile_report_finding(const stile_report *report, size_t index)
{
    return report && index < report->findings.count ? &report->findings.items[index] : NULL;
}

const char *stile_report_text(const stile_report *report)
{
    return report ? report->text.ptr : "error: " OUT_OF_MEMORY "\n";
}

const char *stile_report_json(const stile_report *report)
{
    _Static_assert(REPORT_SCHEMA == 1, "the text below names it");
    return report ? report->json.ptr
                  : "{\"schema\":1,\"verdict\":\"deny\",\"findings\":[],"
                    "\"error\":\"" OUT_OF_MEMORY "\"}";
}

int stile_report_exit_code(const stile_report *report)
{
    return report ? report->exit_code : EXIT_ERROR;
}

const char *stile_report_result(const stile_report *report)
{
    return report ? report->result.ptr : NULL;
}

const char *stile_report_output(const stile_report *report, stile_stream stream, size_t *length)
{
    Str output =
        report ? report->output[stream == STILE_STDERR ? STREAM_ERR : STREAM_OUT] : STR("");
    if (length)
        *length = output.len;
    return output.ptr ? output.ptr : "";
}

void stile_report_free(stile_report *report)
{
    if (report)
        arena_release(&report->arena);
    free(report);
}
