#include "api/api.h"

typedef struct {
    const stile_policy *policy;
    const stile_request *request;
    locale_t callers_locale;
    RunResult *result;
} Call;

static bool ask_owner(void *context, const Report *report)
{
    const Call *call = context;
    Judged piece = {(Report *)report, api_input_name(call->request)};
    return api_confirm(call->request, call->callers_locale, judgement_describe,
                       &(Judgement){{&piece, 1}});
}

/* Returns why the pieces cannot be run, or the empty string. */
static Str take_pieces(Arena *arena, const stile_request *request, RunRequest *run)
{
    Pieces pieces = request->pieces;
    if (!pieces.count)
        return STR("the request has no code");
    RunBlock *blocks = NEW_ARRAY(arena, RunBlock, pieces.count);
    for (size_t i = 0; i < pieces.count; i++) {
        Language language = pieces.items[i].language;
        if (pieces.items[i].kind != REQUEST_CODE)
            return STR("a run takes no files; grant a folder that holds them");
        if (pieces.count > 1 && !language_facts(language)->runs_as)
            return STR(
                "each of several pieces must be in a language that runs, such as bash or python");
        blocks[i] = (RunBlock){str_of(language_name(language)), pieces.items[i].code};
    }
    run->request = pieces.items[0];
    run->request.name = request->name;
    run->blocks = blocks;
    run->block_count = pieces.count > 1 ? pieces.count : 0;
    return (Str){0};
}

static RunResult *perform(stile_report *report, Call *call, RunRequest *run)
{
    const stile_request *request = call->request;
    run->policy = call->policy->loaded;
    run->settings = request->sandbox;
    if (!run->settings.python.len && !policy_settings(run->policy)->sandbox.python.len)
        run->settings.python = request->default_python;
    run->io = request->io;
    run->io.context = call;
    run->confirm = request->confirm ? ask_owner : NULL;
    run->log = api_log(report, call->policy, request);
    run->agent = request->agent;
    run->task = request->task;
    return runner_run(run);
}

static void describe_run(stile_report *report, const RunResult *result, Str name)
{
    Arena *arena = &report->arena;
    const Outcome *outcome = &result->outcome;
    if (result->report) {
        Judged piece = {result->report, name};
        judgement_describe(report, &(Judgement){{&piece, 1}, result->confirmed});
    }
    if (outcome->error.len)
        report->error = str_copy(arena, outcome->error);
    report->exit_code = outcome->exit_code;
    for (size_t i = 0; i < COUNT_OF(report->output); i++)
        report->output[i] = str_copy(arena, outcome->output[i]);

    Buf text = {arena};
    buf_add(&text, outcome->status == RUN_BLOCKED ? report->text : (Str){0});
    render_run(&text, result);
    buf_text(&text, outcome->status == RUN_ERROR && !outcome->started ? "nothing was run\n" : "");
    report->text = buf_str(&text);

    Buf json = api_open_json(report);
    fields_of_run(&json, result);
    api_close_json(report, &json);
}

static void fill_run(stile_report *report, void *context)
{
    Call *call = context;
    RunRequest run = {.source = "api"};
    Str fault = api_fault(call->policy, call->request);
    if (!fault.len)
        fault = take_pieces(&report->arena, call->request, &run);
    if (!fault.len)
        call->result = perform(report, call, &run);
    if (call->result) {
        describe_run(report, call->result, api_input_name(call->request));
        return;
    }
    RunResult failure = {0};
    outcome_fail(&failure.outcome, fault.len ? fault : STR(OUT_OF_MEMORY));
    describe_run(report, &failure, (Str){0});
}

stile_report *stile_run(const stile_policy *policy, const stile_request *request)
{
    Call call = {policy, request, uselocale((locale_t)0)};
    stile_report *report = api_report(fill_run, &call);
    run_result_free(call.result);
    return report;
}
