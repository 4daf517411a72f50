/* Judges the steps of a tool call in one session, and takes the strictest verdict. */
#include "audit/waiver.h"
#include "engine/step.h"
#include "hook/hook.h"
#include "hook/memory.h"
#include "report/render.h"

enum { MOST_STEPS_EXPLAINED = 5 };

/* What must be released if the arena runs out. */
typedef struct {
    Session *fresh, *remembering;
    VEC(Report *) reports;
} HeldReports;

static void release(HeldReports *held)
{
    for (size_t i = 0; i < held->reports.count; i++)
        report_free(held->reports.items[i]);
    session_free(held->fresh);
    session_free(held->remembering);
}

/* The steps that were stopped are one stop, which the user waives whole. */
static void apply_waiver(Arena *arena, const Policy *policy, const Request *requests,
                         const HeldReports *held)
{
    VEC(const Request *) stopped = {0};
    VEC(Report *) reports = {0};
    for (size_t i = 0; i < held->reports.count; i++) {
        if (held->reports.items[i] && held->reports.items[i]->verdict != VERDICT_ALLOW) {
            PUSH(arena, &stopped, &requests[i]);
            PUSH(arena, &reports, held->reports.items[i]);
        }
    }
    waiver_settle(policy, stopped.items, reports.items, reports.count);
}

static HookDecision conclude(Arena *arena, const HookContext *context, const HookCall *call,
                             const Request *requests, const HeldReports *held, bool approved)
{
    HookDecision decision = {VERDICT_ALLOW, .approved = approved};
    Buf reason = {arena};
    for (size_t i = 0, stopped = 0; i < held->reports.count; i++) {
        const Report *report = held->reports.items[i];
        if (!report)
            continue;
        AuditEntry entry = {"hook",
                            context->agent,
                            context->task,
                            context->policy,
                            &requests[i],
                            report,
                            stopped ? STR("{\"same_call\":true}") : (Str){0}};
        if (approved && i == 0)
            entry.extra = STR("{\"approved\":true}");
        if (!decision.log_error)
            decision.log_error = audit_append(&context->log, &entry);
        if (report->verdict == VERDICT_ALLOW)
            continue;
        bool stricter = report->verdict < decision.verdict;
        if (stopped++ < MOST_STEPS_EXPLAINED || stricter)
            render_objections(&reason, report,
                              &(RenderOptions){.name = call->tool.name, .hide_waivers = true});
        decision.verdict = stricter ? report->verdict : decision.verdict;
        if (context->log.path.len && !decision.log_error)
            decision.stop = str_copy(arena, str_slice(str_of(report->stop.hex), 0, STOP_SHORT_ID));
    }
    decision.reason = buf_str(&reason);
    return decision;
}

/* Only the agent's own shell, on this machine and in whatever sandbox the agent has. */
static bool may_approve(const HookContext *context, const HookCall *call)
{
    const Agent *agent = call->agent;
    return context->approve && agent->approves && str_among(call->tool.name, agent->approves) &&
           agent_event(agent, call->event) && !policy_settings(context->policy)->observe &&
           !json_is_true(json_get(call->tool.arguments, "dangerouslyDisableSandbox"));
}

/* A hook cannot tell whether an earlier call ran, or what happened since. So a step is judged both
 * with what is remembered and without, and the stricter report counts. NULL if memory runs out. */
static Report *judge_step(const HeldReports *held, const Request *request)
{
    Report *report = session_check(held->remembering, request);
    if (!held->fresh || !report)
        return report;
    Report *plain = session_check(held->fresh, request);
    bool is_stricter = !plain || plain->observed < report->observed ||
                       (plain->observed == report->observed && report->safe && !plain->safe);
    report_free(is_stricter ? report : plain);
    return is_stricter ? plain : report;
}

static HookDecision judge_steps(Arena *arena, const HookContext *context, const HookCall *call,
                                Steps steps, HeldReports *held)
{
    const HookDecision exhausted = {VERDICT_DENY, STR("error: out of memory\n")};
    Carryover before = memory_load(arena, context->memory);
    bool approved = may_approve(context, call);
    SessionOptions alone = context->session;
    alone.prove_safe = approved;
    SessionOptions options = alone;
    options.keep_shell = call->agent->keeps_shell && context->memory.len;
    if (!options.keep_shell)
        before = (Carryover){before.files};
    bool remembers = before.files || before.variables || before.cwd;
    held->remembering = session_new(context->policy, &options);
    held->fresh = remembers ? session_new(context->policy, &alone) : NULL;
    if (!held->remembering || (remembers && !held->fresh))
        return exhausted;
    session_resume(held->remembering, &before);

    Request *requests = NEW_ARRAY(arena, Request, steps.count);
    for (size_t i = 0; i < steps.count; i++) {
        requests[i] = request_from_step(&steps.items[i]);
        PUSH(arena, &held->reports, NULL);
        Report *report = judge_step(held, &requests[i]);
        if (!report)
            return exhausted;
        approved = approved && report->safe && report->verdict == VERDICT_ALLOW;
        /* Only what has to be logged is kept, as a patch may touch thousands of files. */
        if (approved || audit_wants(context->policy, report))
            held->reports.items[i] = report;
        else
            report_free(report);
    }
    apply_waiver(arena, context->policy, requests, held);
    HookDecision decision = conclude(arena, context, call, requests, held, approved);
    if (decision.verdict == VERDICT_ALLOW ||
        (decision.verdict == VERDICT_ASK && agent_can_ask(call->agent, call->event))) {
        Carryover after = session_carryover(held->remembering, arena);
        if (!before.cwd && after.cwd &&
            value_equal(after.cwd, value_text(arena, options.place.cwd)))
            after.cwd = NULL;
        memory_update(arena, context->memory, &before, &after);
    }
    return decision;
}

static HookDecision judge_guarded(Arena *arena, const HookContext *context, const HookCall *call,
                                  Steps steps)
{
    HeldReports *held = NEW(arena, HeldReports);
    jmp_buf exhausted, *outer = arena->exhausted;
    if (setjmp(exhausted)) {
        release(held);
        arena->exhausted = outer;
        longjmp(*outer, 1);
    }
    arena->exhausted = &exhausted;
    HookDecision decision = judge_steps(arena, context, call, steps, held);
    arena->exhausted = outer;
    release(held);
    return decision;
}

static HookDecision answer_canary(Arena *arena, const PolicySettings *settings)
{
    const char *mode = settings->observe ? ", in observe mode, so nothing else is stopped" : "";
    return (HookDecision){VERDICT_DENY,
                          str_format(arena,
                                     HOOK_CANARY_ANSWER " (policy %.*s%s). This command is "
                                                        "harmless, and is denied to show that.",
                                     STR_ARG(settings->name), mode)};
}

HookDecision hook_decide(Arena *arena, const HookContext *context, const HookCall *call)
{
    const PolicySettings *settings = policy_settings(context->policy);
    Steps steps = {0};
    tool_steps(arena, settings, &call->tool, &steps);
    if (steps.count == 0)
        return (HookDecision){VERDICT_ALLOW};

    /* The canary is judged too, to prove that the analysis works, but it is never logged. */
    bool is_canary =
        steps.items[0].kind == STEP_CODE && str_is(str_trim(steps.items[0].code.text), HOOK_CANARY);
    HookContext unlogged = *context;
    unlogged.log = (AuditLog){0};
    HookDecision decision = judge_guarded(arena, is_canary ? &unlogged : context, call, steps);
    if (is_canary)
        return answer_canary(arena, settings);

    Str findings = decision.reason;
    if (decision.approved) {
        decision.reason = STR("stile knows all that this does, and it only reads.");
    } else if (decision.verdict == VERDICT_ASK && agent_can_ask(call->agent, call->event)) {
        /* An agent that runs unattended takes this for a denial, and shows it to the model. */
        decision.reason = str_concat(arena, STR("stile asks for approval.\n"), str_trim(findings));
        if (decision.stop.len)
            decision.reason = str_format(
                arena,
                "%s\nWhere there is no prompt, the user can approve it with `stile allow %s`.",
                decision.reason.ptr, decision.stop.ptr);
    } else if (decision.verdict != VERDICT_ALLOW) {
        const char *cause = decision.verdict == VERDICT_ASK
                                ? ": it needs the user's approval, which cannot be asked for here"
                                : "";
        const char *way_on =
            decision.stop.len
                ? str_format(arena,
                             "If this is what the user wants, ask them to run `stile allow %s` in "
                             "their own terminal, then repeat the call unchanged.",
                             decision.stop.ptr)
                      .ptr
                : "If this is what the user wants, tell them: they can do it themselves.";
        decision.verdict = VERDICT_DENY;
        decision.reason = str_format(arena, "stile blocked this call%s.\n%.*s%s\nnothing was run",
                                     cause, STR_ARG(findings), way_on);
    }
    return decision;
}
