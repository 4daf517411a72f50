/* One step of a session, as the runner's host. */
#include "base/json.h"
#include "live/exchange.h"
#include "live/state.h"
#include "os/process.h"
#include "sandbox/system.h"
#include "value/codec.h"

typedef struct {
    Live *live;
    LiveStep *step;
    Str unstarted; /* why there is no sandbox */
    Request input;
    bool judged;     /* by the session's gate */
    size_t unseated; /* the slot whose interpreter must be killed, or NOT_FOUND */
    Exchange last;
} Stepping;

static Report *judge(void *context, const Request *input, const SandboxSettings *settings)
{
    Stepping *stepping = context;
    Live *live = stepping->live;
    if (!live->gate) {
        SessionOptions options = runner_context(settings);
        return engine_check(live->base.policy, &options, input);
    }
    stepping->input = *input;
    stepping->judged = true;
    session_begin(live->gate);
    return session_check(live->gate, input);
}

/* The gate took the step to run to its end. If it did not, an assignment may not have happened. */
static void doubt(Stepping *stepping)
{
    Live *live = stepping->live;
    session_undo(live->gate);
    stepping->input.may_stop = true;
    Report *again = session_check(live->gate, &stepping->input);
    if (!again)
        keeper_stop(live->keeper);
    report_free(again);
}

static Str check_blocks(Arena *arena, const Live *live, const SandboxJob *job)
{
    for (size_t i = 0; i < job->step_count; i++) {
        const Runnable *block = &job->steps[i];
        if (block->language != LANG_UNKNOWN && repl_for(block->language) == NOT_FOUND)
            return str_format(arena, "a session has no live interpreter for %s",
                              language_name(block->language));
        if (block->filename.len && !live_relative(live, block->filename).len)
            return str_format(arena, "the file '%.*s' is not in the workspace",
                              STR_ARG(block->filename));
    }
    return (Str){0};
}

/* Returns stile's own failure, or the empty string. */
static Str run_block(Stepping *stepping, const Runnable *block, uint64_t *deadline)
{
    Live *live = stepping->live;
    Keeper *keeper = live->keeper;
    Exchange *exchange = &stepping->last;
    int error = block->filename.len
                    ? workspace_write(keeper->ports.workspace, live_relative(live, block->filename),
                                      block->code)
                    : 0;
    if (error)
        return live_fail(live, "cannot save '%.*s': %s", STR_ARG(block->filename),
                         error_text(error));
    if (block->language == LANG_UNKNOWN)
        return (Str){0};

    size_t slot = repl_for(block->language);
    if (keeper->seats[slot].process < 0) {
        uint64_t before = clock_steady();
        if (!keeper_seat(keeper, slot)) {
            stepping->unseated = slot;
            return live_fail(live, "cannot start %s in the sandbox; try `stile doctor`",
                             language_name(block->language));
        }
        *deadline += clock_steady() - before;
    }
    stepping->step->has_result = false;
    stepping->step->result = (Str){0};
    *exchange = (Exchange){keeper,        exchange->arena, exchange->io, slot,
                           ++live->steps, *deadline,       block->code,  stepping->step};
    exchange_run(exchange);
    if (!exchange->answered)
        stepping->unseated = slot;
    return (Str){0};
}

static bool went_well(const Exchange *exchange)
{
    return exchange->answered && exchange->whole && !exchange->interruption;
}

static void take_output(Keeper *keeper, Arena *arena, Outcome *outcome)
{
    Capture taken[2];
    pthread_mutex_lock(&keeper->reading);
    for (Stream stream = STREAM_OUT; stream <= STREAM_ERR; stream++) {
        keeper_read(keeper, stream);
        taken[stream] = keeper->output[stream];
        keeper->output[stream] = (Capture){taken[stream].limit};
    }
    pthread_mutex_unlock(&keeper->reading);

    jmp_buf exhausted, *outer = arena->exhausted;
    arena->exhausted = &exhausted;
    if (!setjmp(exhausted)) {
        outcome->output[STREAM_OUT] = capture_take(&taken[STREAM_OUT], arena);
        outcome->output[STREAM_ERR] = capture_take(&taken[STREAM_ERR], arena);
    } else {
        outcome->output[STREAM_ERR] = STR("[stile: there was no memory for the output]\n");
    }
    arena->exhausted = outer;
    capture_clear(&taken[STREAM_OUT]);
    capture_clear(&taken[STREAM_ERR]);
}

static void describe_interruption(Arena *arena, const Stepping *stepping, uint64_t limit,
                                  Outcome *outcome)
{
    if (outcome->status != RUN_OK && outcome->status != RUN_FAILED)
        return;
    if (stepping->last.interruption == INTERRUPTED_CANCELLED) {
        outcome_fail(outcome, STR("the step was cancelled"));
        outcome->cancelled = true;
    } else if (stepping->last.interruption == INTERRUPTED_LATE) {
        outcome->status = RUN_TIMEOUT;
        outcome->exit_code = EXIT_TIMEOUT;
        outcome->limit = "seconds";
        outcome->hint = str_format(arena, "interrupted at the time limit of %s s%s",
                                   seconds_text(arena, limit).ptr,
                                   stepping->last.answered ? "; variables are kept" : "");
    }
}

/* Nothing jumps from the first block's start until the gate agrees with the interpreters again. */
static void execute(void *context, Arena *arena, const SandboxJob *job, Outcome *outcome)
{
    Stepping *stepping = context;
    Live *live = stepping->live;
    Str error = stepping->unstarted.len ? stepping->unstarted : check_blocks(arena, live, job);
    outcome->cancelled = !error.len && job->io.cancel_fd > 0 && fd_wait(job->io.cancel_fd, 0);
    if (error.len || outcome->cancelled) {
        outcome_fail(outcome, error.len ? str_copy(arena, error) : STR("the step was cancelled"));
        return;
    }

    Exchange *last = &stepping->last;
    *last = (Exchange){.arena = arena, .io = &job->io, .answered = true, .whole = true};
    uint64_t start = clock_steady(), deadline = start + job->settings.limits.milliseconds;
    size_t done = 0;
    outcome->started = true;
    while (done < job->step_count && !error.len && went_well(last) && !last->exit_code)
        error = run_block(stepping, &job->steps[done++], &deadline);
    outcome->milliseconds = clock_steady() - start;

    if (done < job->step_count || error.len || !went_well(last))
        doubt(stepping);
    if (stepping->unseated != NOT_FOUND)
        last->exit_code = live_unseat(live, stepping->unseated);
    take_output(live->keeper, arena, outcome);
    live_take_stock(live, arena, last->exit_code, outcome);
    describe_interruption(arena, stepping, job->settings.limits.milliseconds, outcome);
    if (error.len)
        outcome_fail(outcome, str_copy(arena, error));
}

static void add_log_fields(void *context, Buf *out)
{
    const Stepping *stepping = context;
    json_string_field(out, "session", str_of(stepping->live->id));
    if (stepping->step->has_result)
        json_string_field(out, "result", stepping->step->result);
    if (stepping->live->loss[0])
        json_bool_field(out, "restarted", true);
}

static void report_loss(Live *live, LiveStep *step)
{
    Arena *arena = &step->run->arena;
    Outcome *outcome = &step->run->outcome;
    jmp_buf exhausted;
    arena->exhausted = &exhausted;
    step->restarted = true;
    if (!setjmp(exhausted))
        outcome->hint = str_format(arena, "%.*s%s%s", STR_ARG(outcome->hint),
                                   outcome->hint.len ? "; " : "", live->loss);
    arena->exhausted = NULL;
    live->loss[0] = '\0';
}

LiveStep live_step(Live *live, const RunRequest *request)
{
    LiveStep step = {0};
    Stepping stepping = {live, &step, live_ready(live), .unseated = NOT_FOUND};
    RunRequest run = live->base;
    run.host = &(RunHost){judge, execute, add_log_fields, &stepping};
    run.request = request->request;
    run.confirm = request->confirm;
    run.agent = request->agent.len ? request->agent : run.agent;
    run.io.on_output = request->io.on_output;
    run.io.context = request->io.context;
    run.io.cancel_fd = request->io.cancel_fd;
    if (request->settings.limits.milliseconds)
        run.settings.limits.milliseconds = request->settings.limits.milliseconds;
    if (run.request.language == LANG_UNKNOWN)
        run.request.language = live->base.request.language;

    step.run = runner_run(&run);
    if (stepping.judged && !step.run->outcome.started)
        session_undo(live->gate);
    if (step.run && live->loss[0])
        report_loss(live, &step);
    return step;
}

void fields_of_step(Buf *out, const LiveStep *step)
{
    fields_of_run(out, step->run);
    json_key(out, "result");
    if (step->has_result)
        json_put_string(out, step->result);
    else
        json_put_raw(out, STR("null"));
    json_format(out, "'displays':[");
    for (size_t i = 0; i < step->displays.count; i++)
        json_format(out, "{'mime':%.*s,'data':%s}", STR_ARG(step->displays.items[i].mime),
                    codec_base64_encode(out->arena, step->displays.items[i].bytes).ptr);
    json_close(out, ']');
    json_count_field(out, "displays_omitted", step->displays_omitted);
    json_bool_field(out, "restarted", step->restarted);
}
