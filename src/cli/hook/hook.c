/* `stile hook AGENT`. Any failure here exits with 2 and a reason on stderr, which is a denial. */
#include "cli/hook/hook.h"

#include <stdlib.h>

#include "hook/hook.h"
#include "hook/memory.h"
#include "os/folder.h"
#include "os/process.h"

typedef struct {
    const Agent *agent;
    const Args *args;
} Invocation;

static HookCall read_call(const Agent *agent)
{
    Str input;
    int error = file_read_fd(cli_arena(), STANDARD_INPUT, LIMIT_MESSAGE_BYTES, &input);
    HookCall call;
    Str problem = error ? str_of(strerror(error)) : hook_read(cli_arena(), agent, input, &call);
    if (problem.len)
        cli_fail("cannot read the hook's input: %.*s", STR_ARG(problem));
    return call;
}

/* The workspace and the policy go by where the agent was started, if it says: otherwise `cd` would
 * take it out of its project's policy and make any folder its own. */
static Str project_of(const HookCall *call)
{
    const char *variable = call->agent->project_variable;
    Str project = call->agent->starts_in_project ? folder_current(cli_arena())
                                                 : str_of(variable ? getenv(variable) : NULL);
    return str_at(project, 0) == '/' ? project : call->project.len ? call->project : call->cwd;
}

static HookDecision decide(const Invocation *invocation, const HookCall *call)
{
    Args args = *invocation->args;
    Str cwd = args.place.cwd.len ? (Str){0} : call->cwd;
    if (!args.place.cwd.len && !args.place.workspace.len)
        args.place.cwd = project_of(call);
    const Policy *policy = cli_load_policy(&args);
    HookContext context = {
        .policy = policy,
        .session = {.place = cli_place(&args), .read_disk = true},
        .log = cli_audit_log(&args, policy),
        .agent = args.agent.len ? args.agent : str_of(call->agent->name),
        .task = args.task.len ? args.task : call->session,
        .memory = memory_path(cli_arena(), call->session),
        .approve = cli_flag(&args, "approve"),
    };
    if (cwd.len)
        context.session.place.cwd = cwd;
    HookDecision decision = hook_decide(cli_arena(), &context, call);
    if (decision.log_error)
        cli_warn("%s", audit_failure(cli_arena(), &context.log, decision.log_error).ptr);
    return decision;
}

static const Agent *failing_agent;

static void answer_failure(Str message)
{
    HookDecision denial = {VERDICT_DENY, str_concat(cli_arena(), STR("stile: error: "), message)};
    cli_print(hook_answer(cli_arena(), failing_agent, &denial));
}

static void answer(void *context)
{
    const Invocation *invocation = context;
    failing_agent = invocation->agent;
    cli_report_failures(failing_agent->answers_failures ? answer_failure : NULL);
    HookCall call = read_call(invocation->agent);
    HookDecision decision = hook_is_read_only_stile(cli_arena(), &call)
                                ? (HookDecision){VERDICT_ALLOW}
                                : decide(invocation, &call);
    if (call.agent->denies_by_status && decision.verdict != VERDICT_ALLOW) {
        file_write_fd(STANDARD_ERROR, str_concat(cli_arena(), decision.reason, STR("\n")));
        exit(STATUS_ERROR);
    }
    cli_print(hook_answer(cli_arena(), call.agent, &decision));
}

int cli_hook(const Args *args)
{
    Invocation invocation = {hook_agent_named(args->operands.items[0]), args};
    Str timeout = cli_option(args, "timeout");
    uint64_t milliseconds = LIMIT_HOOK_MS;
    if (timeout.len && (!parse_duration(timeout, &milliseconds) || milliseconds == 0))
        cli_fail("--timeout takes a number of seconds, not '%s'", timeout.ptr);
    /* Agents carry on when a hook crashes or hangs, so the process that they wait for does no work,
     * and ends any failure with the denial that all of them understand. */
    static const char *const failures[] = {
        [WORKER_EXITED] = "died",
        [WORKER_DIED] = "died",
        [WORKER_LATE] = "took too long",
        [WORKER_INTERRUPTED] = "was interrupted",
        [WORKER_UNSTARTED] = "could not be started",
    };
    int status = 0;
    WorkerEnd end = process_supervise(answer, &invocation, milliseconds, &status);
    if (end == WORKER_EXITED && (status == 0 || status == STATUS_ERROR))
        return status;
    cli_warn("error: the check %s, so the call is denied", failures[end]);
    return STATUS_ERROR;
}
