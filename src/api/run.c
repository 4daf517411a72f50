#include "api/run.h"

#include "report/fields.h"

typedef struct {
    const stile_policy *policy;
    const stile_request *request;
    locale_t callers_locale;
    Live *live;
    Str fault;
    LiveStep step; /* of a run that stands alone, only `run` is set */
} ApiRun;

static bool ask_owner(void *context, const Report *report)
{
    const ApiRun *call = context;
    Judged piece = {(Report *)report, api_input_name(call->request)};
    return api_confirm(call->request, call->callers_locale, judgement_describe,
                       &(Judgement){{&piece, 1}});
}

static void show_owner(void *context, Stream stream, Str bytes)
{
    const ApiRun *call = context;
    locale_t plain = uselocale(call->callers_locale);
    call->request->on_output(call->request->output_context,
                             stream == STREAM_OUT ? STILE_STDOUT : STILE_STDERR, bytes.ptr,
                             bytes.len);
    uselocale(plain);
}

/* Longer than any run of backticks in the code, so that the code cannot close it. */
static Str fence_for(Arena *arena, Str code)
{
    size_t length = 3, streak = 0;
    for (size_t i = 0; i < code.len; i++) {
        streak = code.ptr[i] == '`' ? streak + 1 : 0;
        length = streak < length ? length : streak + 1;
    }
    return (Str){memset(arena_alloc(arena, length), '`', length), length};
}

/* Several pieces are judged, run and logged as one Markdown reply that holds them, so that `#
 * filename:` works. Returns why they cannot be run, or the empty string. */
static Str take_pieces(Arena *arena, const stile_request *request, Request *input)
{
    Pieces pieces = request->pieces;
    Buf reply = {arena};
    if (!pieces.count)
        return STR("the request has no code");
    for (const Request *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece->kind != REQUEST_CODE)
            return STR("a run takes no files; grant a folder that holds them");
        if (pieces.count == 1) {
            *input = (Request){.code = piece->code, piece->language, request->name};
            return (Str){0};
        }
        if (!language_facts(piece->language)->runs_as)
            return STR(
                "each of several pieces must be in a language that runs, such as bash or python");
        Str fence = fence_for(arena, piece->code);
        buf_format(&reply, "%.*s%s\n", STR_ARG(fence), language_name(piece->language));
        buf_add(&reply, piece->code);
        buf_format(&reply, "%s%.*s\n\n", str_ends(piece->code, STR("\n")) ? "" : "\n",
                   STR_ARG(fence));
    }
    *input = (Request){.code = buf_str(&reply), .language = LANG_MARKDOWN};
    return (Str){0};
}

RunRequest api_run_options(Arena *arena, const stile_policy *policy, const stile_request *request)
{
    RunRequest run = {.policy = policy->loaded,
                      .settings = request->sandbox,
                      .io = request->io,
                      .log = api_log(arena, policy, request),
                      .source = "api",
                      .agent = request->agent,
                      .task = request->task};
    if (!run.settings.python.len && !policy_settings(run.policy)->sandbox.python.len)
        run.settings.python = request->default_python;
    return run;
}

/* A grant or a limit that a step cannot change must not seem to have been heard. */
static Str check_step_options(Arena *arena, const stile_request *request)
{
    for (size_t i = 0; i < request->choices.count; i++)
        if (!str_among(request->choices.items[i].option, "timeout name agent"))
            return str_format(arena, "%s is an option of the sandbox, not of one step",
                              request->choices.items[i].option.ptr);
    return (Str){0};
}

/* Returns why nothing could be tried, or the empty string. */
static Str perform(Arena *arena, ApiRun *call)
{
    const stile_request *request = call->request;
    RunRequest run = api_run_options(arena, call->policy, request);
    Str fault = take_pieces(arena, request, &run.request);
    if (!fault.len && call->live)
        fault = check_step_options(arena, request);
    if (fault.len)
        return fault;
    run.io.context = call;
    run.io.on_output = request->on_output ? show_owner : NULL;
    run.confirm = request->confirm ? ask_owner : NULL;
    call->step = call->live ? live_step(call->live, &run) : (LiveStep){runner_run(&run)};
    return call->step.run ? (Str){0} : STR(OUT_OF_MEMORY);
}

static void describe_run(stile_report *report, const LiveStep *step, bool is_step, Str name)
{
    const RunResult *result = step->run;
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
    report->result = step->has_result ? str_copy(arena, step->result) : (Str){0};

    Buf text = {arena};
    buf_add(&text, outcome->status == RUN_BLOCKED ? report->text : (Str){0});
    render_run(&text, result);
    buf_text(&text, outcome->status == RUN_ERROR && !outcome->started ? "nothing was run\n" : "");
    report->text = buf_str(&text);

    Buf json = fields_open(&report->arena);
    if (is_step)
        fields_of_step(&json, step);
    else
        fields_of_run(&json, result);
    json_close(&json, '}');
    report->json = buf_str(&json);
}

static void fill_run(stile_report *report, void *context)
{
    ApiRun *call = context;
    bool is_step = call->live || call->fault.len;
    Str fault = call->fault.len ? call->fault : api_fault(call->policy, call->request);
    if (!fault.len)
        fault = perform(&report->arena, call);
    if (!fault.len) {
        describe_run(report, &call->step, is_step, api_input_name(call->request));
        return;
    }
    RunResult failure = {0};
    outcome_fail(&failure.outcome, fault);
    describe_run(report, &(LiveStep){&failure}, is_step, (Str){0});
}

stile_report *api_run(const stile_policy *policy, const stile_request *request, Live *live,
                      Str fault)
{
    ApiRun call = {policy, request, uselocale((locale_t)0), live, fault};
    stile_report *report = api_report(fill_run, &call);
    run_result_free(call.step.run);
    return report;
}

stile_report *stile_run(const stile_policy *policy, const stile_request *request)
{
    return api_run(policy, request, NULL, (Str){0});
}
