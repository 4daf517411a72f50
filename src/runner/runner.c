#include "runner/runner.h"

#include <stdlib.h>

#include "audit/waiver.h"
#include "runner/context.h"
#include "runner/journal.h"
#include "runner/task.h"
#include "sandbox/system.h"

typedef struct {
    const RunRequest *request;
    RunResult *result;
    Arena *arena;
    Str script;      /* where it sees itself, if it came from a file */
    Str id;          /* once its start is logged */
    Str ledger;      /* of the task, if it has a budget */
    bool task_bound; /* the task's budget is what limits this run's time */
} Run;

static StrVec joined(Arena *arena, StrVec first, StrVec second)
{
    StrVec all = {0};
    for (size_t i = 0; i < first.count + second.count; i++)
        PUSH(arena, &all, i < first.count ? first.items[i] : second.items[i - first.count]);
    return all;
}

Str runner_settings(Arena *arena, const RunRequest *request, SandboxSettings *settings)
{
    const SandboxSettings *base = &policy_settings(request->policy)->sandbox,
                          *over = &request->settings;
    *settings = (SandboxSettings){
        .hosts = joined(arena, base->hosts, over->hosts),
        .read = joined(arena, base->read, over->read),
        .env = joined(arena, base->env, over->env),
        .write = over->write.len || over->project.len ? over->write : base->write,
        .inputs = over->inputs,
        .project = over->project,
        .rootfs = over->rootfs.len ? over->rootfs : base->rootfs,
        .python = str_copy(arena, over->python.len ? over->python : base->python),
        .noexec_tmp = over->noexec_tmp || base->noexec_tmp,
        .policy = request->policy,
        .log = request->log.path,
    };
    for (size_t i = 0; i < RUN_LIMIT_COUNT; i++)
        settings->limits.all[i] = over->limits.all[i] ? over->limits.all[i] : base->limits.all[i];
    return sandbox_settle(arena, settings);
}

/* The stages below return whether the run goes on; if not, they have set its outcome. */

static bool fail(Run *run, Str error)
{
    outcome_fail(&run->result->outcome, error);
    return false;
}

static bool settle(Run *run)
{
    SandboxSettings settings;
    Str error = runner_settings(run->arena, run->request, &settings);
    if (error.len)
        return fail(run, error);
    run->result->settings = settings;
    run->script = sandbox_script(run->arena, &settings, run->request->request.name,
                                 run->request->request.code);
    return true;
}

static bool judge(Run *run)
{
    const RunHost *host = run->request->host;
    Report *report =
        host ? host->judge(host->context, &run->request->request, &run->result->settings)
             : context_check(run->arena, &run->result->settings, run->script,
                             &run->request->request);
    run->result->report = report;
    waiver_settle_one(run->request->policy, &run->request->request, report);
    if (!report)
        return fail(run, STR("out of memory"));
    if (report->error.len)
        return fail(run, report->error);
    if (run->request->on_report)
        run->request->on_report(run->request->io.context, report);
    return true;
}

static bool block(Run *run)
{
    run->result->outcome.status = RUN_BLOCKED;
    run->result->outcome.exit_code = EXIT_BLOCKED;
    return false;
}

static bool fail_to_log(Run *run, Str failure)
{
    return fail(run, str_concat(run->arena, failure, STR("; nothing was run")));
}

static bool admit(Run *run)
{
    const RunRequest *request = run->request;
    const Report *report = run->result->report;
    if (report->verdict == VERDICT_DENY || (report->verdict == VERDICT_ASK && !request->confirm))
        return block(run);
    if (report->ambiguous)
        return fail(run, STR("cannot tell which language this is; say which with --lang"));
    int error = policy_settings(request->policy)->log.optional ? 0 : audit_probe(&request->log);
    if (error)
        return fail_to_log(run, audit_failure(run->arena, &request->log, error));
    if (report->verdict == VERDICT_ASK) {
        run->result->confirmed = request->confirm(request->io.context, report);
        return run->result->confirmed || block(run);
    }
    return true;
}

static bool has_code(Run *run)
{
    const Report *report = run->result->report;
    for (size_t i = 0; i < report->runnables.count; i++)
        if (report->runnables.items[i].language == LANG_UNKNOWN &&
            !report->runnables.items[i].filename.len)
            return fail(run, STR("the sandbox runs bash, Python, JavaScript and TypeScript, and "
                                 "this has another language"));
    if (report->runnables.count)
        return true;
    if (report->language == LANG_MARKDOWN || report->language == LANG_OTHER)
        return fail(run, STR("nothing to run: only visible blocks tagged as bash, Python, "
                             "JavaScript or TypeScript are"));
    if (report->cut_short)
        return fail(run, STR("the code was not analysed to its end, so none of it can be run"));
    if (report->language == LANG_IPYTHON && str_trim(report->text).len)
        return fail(run, STR("the sandbox has no IPython to run magics and `!` lines; send plain "
                             "Python, and shell commands as bash"));
    if (str_trim(report->text).len)
        return fail(run, str_format(run->arena, "the sandbox cannot run this as %s",
                                    language_name(report->language)));
    run->result->outcome = (Outcome){RUN_OK, .hint = STR("there is no code to run")};
    return false;
}

static void blame_task(Run *run)
{
    Outcome *outcome = &run->result->outcome;
    outcome->status = RUN_TIMEOUT;
    outcome->exit_code = EXIT_TIMEOUT;
    outcome->limit = "task_seconds";
    outcome->hint =
        str_format(run->arena, "the task has used up its %s s",
                   seconds_text(run->arena, run->result->settings.limits.task_milliseconds).ptr);
}

/* A run that names no task is a task of its own. */
static bool fit_task_budget(Run *run)
{
    RunLimits *limits = &run->result->settings.limits;
    uint64_t spent = 0;
    if (!limits->task_milliseconds)
        return true;
    if (run->request->task.len) {
        run->ledger = task_ledger(run->arena, run->request->task);
        int error = task_spent(run->arena, run->ledger, &spent);
        if (error)
            return fail(run, str_format(run->arena, "cannot keep the task's time in %s: %s",
                                        run->ledger.ptr, error_text(error)));
    }
    if (spent >= limits->task_milliseconds) {
        blame_task(run);
        return false;
    }
    run->task_bound = limits->task_milliseconds - spent < limits->milliseconds;
    if (run->task_bound)
        limits->milliseconds = limits->task_milliseconds - spent;
    return true;
}

static bool announce(Run *run)
{
    Str error = journal_start(run->request, run->result, &run->id);
    return !error.len || policy_settings(run->request->policy)->log.optional ||
           fail_to_log(run, error);
}

static void execute(Run *run)
{
    RunResult *result = run->result;
    if (!language_is_interpreted(result->report->language)) /* its blocks are not the file */
        run->script = (Str){0};
    SandboxJob job = {result->report->runnables.items, result->report->runnables.count,
                      result->settings, run->request->io, .script = run->script};
    const RunHost *host = run->request->host;
    if (host)
        host->execute(host->context, run->arena, &job, &result->outcome);
    else
        sandbox_run(run->arena, &job, &result->outcome);
    int error = run->ledger.len ? task_charge(run->ledger, result->outcome.milliseconds) : 0;
    if (error)
        result->log_error = str_format(run->arena, "cannot keep the task's time in %s: %s",
                                       run->ledger.ptr, error_text(error));
    if (run->task_bound && result->outcome.status == RUN_TIMEOUT)
        blame_task(run);
}

static void perform(void *run)
{
    if (settle(run) && judge(run) && admit(run) && has_code(run) && fit_task_budget(run) &&
        announce(run))
        execute(run);
}

static void record(void *context)
{
    Run *run = context;
    Str error = journal_end(run->request, run->result, run->id);
    if (error.len)
        run->result->log_error = error;
}

RunResult *runner_run(const RunRequest *request)
{
    RunResult *result = malloc(sizeof *result);
    if (!result)
        return NULL;
    /* The run's own limits are what bounds this arena. */
    *result = (RunResult){.outcome = {.exit_code = EXIT_ERROR},
                          .dry_run = request->io.dry_run,
                          .delivers = request->io.out.len > 0,
                          .arena = arena_make(SIZE_MAX / 2, NULL)};
    Run run = {request, result, &result->arena};
    if (!arena_attempt(run.arena, perform, &run))
        fail(&run, STR("out of memory"));
    if (!arena_attempt(run.arena, record, &run))
        result->log_error = STR("cannot write the audit log: out of memory");
    return result;
}

void run_result_free(RunResult *result)
{
    if (!result)
        return;
    report_free(result->report);
    arena_release(&result->arena);
    free(result);
}
