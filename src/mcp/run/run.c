#include "mcp/run/run.h"

#include "base/limits.h"
#include "report/fields.h"
#include "report/render.h"

/* One call, with what must be released if the arena runs out. */
typedef struct {
    Arena *arena;
    const McpSetup *setup;
    const McpMessage *message;
    uint64_t waited;
    RunRequest request;
    LiveStep step;
    Str reply;
} RunCall;

static void add_list(Buf *out, const char *opening, StrVec items)
{
    for (size_t i = 0; i < items.count; i++)
        buf_format(out, "%s%.*s%s", i ? ", " : opening, STR_ARG(items.items[i]),
                   i + 1 == items.count ? "." : "");
}

static Str describe_sandbox(Arena *arena, const SandboxSettings *settled)
{
    Buf out = {arena};
    buf_format(&out, "It starts in %.*s, which %s.", STR_ARG(runner_context(settled).place.cwd),
               settled->write.len ? "holds the user's files" : "is empty at first");
    add_list(&out, " It can also read ", settled->read);
    add_list(&out, " The network is limited to ", settled->hosts);
    buf_format(&out,
               "%s The limits are %s s for a call and %s of memory; run what takes longer in the "
               "background.",
               settled->hosts.count ? "" : " There is no network.",
               seconds_text(arena, settled->limits.milliseconds).ptr,
               size_text(arena, settled->limits.memory).ptr);
    return buf_str(&out);
}

/* By content, since a model's provider rejects a whole request over a mislabelled image. */
static const char *image_type(Str bytes)
{
    if (str_starts(bytes, STR("\x89PNG\r\n\x1a\n")))
        return "image/png";
    if (str_starts(bytes, STR("\xff\xd8\xff")))
        return "image/jpeg";
    if (str_starts(bytes, STR("GIF87a")) || str_starts(bytes, STR("GIF89a")))
        return "image/gif";
    bool webp = str_starts(bytes, STR("RIFF")) && str_starts(str_skip(bytes, 8), STR("WEBP"));
    return webp ? "image/webp" : NULL;
}

/* False if it is an image that there is no room for. */
static bool attach(Arena *arena, Str bytes, McpResult *result)
{
    const char *type = image_type(bytes);
    size_t total = bytes.len;
    for (size_t i = 0; i < result->images.count; i++)
        total += result->images.items[i].bytes.len;
    if (!type)
        return true;
    if (bytes.len > LIMIT_MCP_IMAGE_BYTES || total > LIMIT_MCP_ALL_IMAGE_BYTES ||
        result->images.count == LIMIT_MCP_IMAGES)
        return false;
    PUSH(arena, &result->images, (McpImage){type, bytes});
    return true;
}

static bool was_displayed(const LiveStep *step, Str bytes)
{
    for (size_t i = 0; i < step->displays.count; i++)
        if (str_equal(step->displays.items[i].bytes, bytes))
            return true;
    return false;
}

/* Returns how many images are left out. */
static size_t attach_images(Arena *arena, const LiveStep *step, McpResult *result)
{
    const Outcome *outcome = &step->run->outcome;
    size_t left_out = step->displays_omitted;
    for (size_t i = 0; i < step->displays.count; i++)
        left_out += !attach(arena, step->displays.items[i].bytes, result);
    for (size_t i = 0; i < outcome->files.count; i++)
        if (!was_displayed(step, outcome->files.items[i].contents))
            left_out += !attach(arena, outcome->files.items[i].contents, result);
    return left_out;
}

static void add_part(Buf *out, const char *heading, Str text)
{
    if (!text.len)
        return;
    buf_text(out, heading);
    buf_add(out, text);
    buf_text(out, str_ends(text, STR("\n")) ? "" : "\n");
}

static void describe_step(Buf *out, const LiveStep *step, size_t images)
{
    const RunResult *run = step->run;
    const Outcome *outcome = &run->outcome;
    if (outcome->status == RUN_BLOCKED && run->report->verdict == VERDICT_ASK)
        buf_text(out, "This needs the user's approval, which cannot be asked for here. They can "
                      "run it with `stile run`, or waive the rule in their policy.\n");
    if (outcome->status == RUN_BLOCKED)
        render_refusal(out, run->report, MCP_INPUT_NAME);
    add_part(out, "", outcome->output[STREAM_OUT]);
    add_part(out, "", step->result);
    add_part(out, "stderr:\n", outcome->output[STREAM_ERR]);
    render_run(out, run);
    if (outcome->status != RUN_OK && outcome->status != RUN_ERROR && outcome->status != RUN_BLOCKED)
        buf_format(out, "%s: exit code %d\n", run_status_name(outcome->status), outcome->exit_code);
    else if (out->len == 0)
        buf_text(out, images ? "ok\n" : "ok, with no output\n");
}

static void answer_briefly(RunCall *call, Str text, bool failed)
{
    call->reply = mcp_result(call->arena, call->message, &(McpResult){text, .failed = failed});
}

static void run_step(void *context)
{
    RunCall *call = context;
    Arena *arena = call->arena;
    const McpRunner *runner = call->setup->runner;
    if (runner->patience && call->waited >= runner->patience) {
        answer_briefly(call, STR("earlier calls took all of this one's time; nothing was run"),
                       true);
        return;
    }
    Str failure = call->message->reset ? live_restart(runner->live) : (Str){0};
    if (failure.len || (call->message->reset && !str_trim(call->message->code).len)) {
        answer_briefly(call, failure.len ? failure : STR("ok: the interpreters are new"),
                       failure.len);
        return;
    }
    LiveStep *step = &call->step;
    *step = live_step(runner->live, &call->request);
    if (!step->run)
        return;
    if (step->run->log_error.len)
        call->setup->on_log_error(step->run->log_error);

    Outcome *outcome = &step->run->outcome;
    for (size_t i = 0; i < COUNT_OF(outcome->output); i++)
        outcome->output[i] = abridge(arena, outcome->output[i], LIMIT_MCP_OUTPUT, 0);
    step->result = abridge(arena, step->result, LIMIT_MCP_OUTPUT, 0);
    if (outcome->status == RUN_ERROR && step->run->report && step->run->report->ambiguous)
        outcome->error = STR("cannot tell whether this is bash or Python; give \"language\"");
    McpResult result = {.failed = outcome->status != RUN_OK};
    size_t left_out = attach_images(arena, step, &result);
    step->displays.count = 0; /* they are content, and are not sent twice */

    Buf text = {arena}, structured = fields_open(arena);
    describe_step(&text, step, result.images.count);
    if (left_out)
        buf_format(&text,
                   "stile: images not shown: %zu; at most %d are, of %s each and %s in all\n",
                   left_out, LIMIT_MCP_IMAGES, size_text(arena, LIMIT_MCP_IMAGE_BYTES).ptr,
                   size_text(arena, LIMIT_MCP_ALL_IMAGE_BYTES).ptr);
    fields_of_step(&structured, step);
    json_close(&structured, '}');
    result.text = buf_str(&text);
    result.structured = buf_str(&structured);
    call->reply = mcp_result(arena, call->message, &result);
}

static Str run_code(Arena *arena, const McpSetup *setup, const McpMessage *message, uint64_t waited,
                    int cancel_fd)
{
    const McpRunner *runner = setup->runner;
    waited -= waited % 1000; /* so that the limit is a round figure */
    RunCall call = {arena, setup, message, waited,
                    .request = {.request = {.code = message->code, .language = message->language},
                                .io.cancel_fd = cancel_fd,
                                .agent = mcp_agent(setup, message)}};
    if (runner->patience)
        call.request.settings.limits.milliseconds = runner->patience - waited;
    arena_attempt(arena, run_step, &call);
    run_result_free(call.step.run);
    return call.reply;
}

Str mcp_offer_runs(Arena *arena, McpSetup *setup, RunRequest *base)
{
    SandboxSettings *settled = NEW(arena, SandboxSettings);
    McpRunner *runner = NEW(arena, McpRunner);
    setup->policy = base->policy;
    setup->log = base->log;
    base->io.keep_files = true;
    if (!base->settings.limits.milliseconds &&
        !policy_settings(setup->policy)->sandbox.limits.milliseconds)
        base->settings.limits.milliseconds = runner->patience = LIMIT_MCP_MILLISECONDS;
    Str error = runner_settings(arena, base, settled);
    if (error.len)
        return error;
    setup->sandbox = describe_sandbox(arena, settled);
    setup->check = runner_context(settled);
    /* What is only checked may then be run somewhere else. */
    setup->check.will_run = setup->check.disposable = setup->check.disposable_home = false;
    setup->run_code = run_code;
    setup->runner = runner;
    return (runner->live = live_new(base)) ? (Str){0} : STR("out of memory");
}

void mcp_end_runs(McpSetup *setup)
{
    McpRunner *runner = setup->runner;
    live_free(runner->live);
    runner->live = NULL;
}
