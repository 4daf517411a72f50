/* One request through the stages. Each stage is an entry point: running out of memory or budget
 * jumps back here, and becomes a gap or a refusal. */
#include "engine/check.h"

#include <stdlib.h>

#include "base/limits.h"
#include "commands/commands.h"
#include "lang/lang.h"
#include "os/stack.h"
#include "syntax/tree.h"

typedef void Stage(Check *check);

/* Runs a stage with a full budget. Returns NULL, or why it could not finish. */
static const char *attempt(Check *check, Stage *stage)
{
    Session *session = check->session;
    jmp_buf stopped;
    session->budget = (Budget){LIMIT_STEPS, LIMIT_DEPTH, &stopped};
    check->report->arena.exhausted = session->state.exhausted = &stopped;
    if (setjmp(stopped))
        return session->budget.cause ? session->budget.cause
                                     : "the code takes too much memory to analyse";
    stage(check);
    return NULL;
}

static void allow_memory(Check *check, size_t bytes)
{
    check->arena->limit = check->arena->used + bytes;
    check->report->arena.limit = check->report->arena.used + bytes;
}

static size_t find_query(Arena *arena, Budget *budget, Language language, Str query, Str text,
                         const Span **spans)
{
    Spans found = query_find(arena, budget, language, query, text);
    *spans = found.items;
    return found.count;
}

static Judge judge_for(Check *check)
{
    return (Judge){&check->report->arena,
                   &check->session->budget,
                   check->session->policy,
                   check->report->place,
                   find_query,
                   check->session->options.disposable,
                   check->session->options.disposable_home};
}

static void judge_all(Check *check)
{
    const Analysis *analysis = check->analysis;
    Judge judge = judge_for(check);
    for (size_t i = 0; i < analysis->effects.count; i++)
        judge_effect(&judge, analysis->effects.items[i], &check->matches);
    for (size_t i = 0; i < analysis->scripts.count; i++) {
        const Script *script = &analysis->scripts.items[i];
        Language language = language_family(script->language);
        judge_source(&judge, (JudgedSource){script->source, language}, &check->matches);
    }
}

static void judge_shortfall(Check *check)
{
    Site site = check->current;
    site.span.end = site.span.start;
    Effect *gap = NEW(&check->report->arena, Effect);
    *gap = (Effect){EFFECT_GAP, STR("budget"), str_of(check->shortfall), .from = LANG_BASH,
                    .site = site};
    Judge judge = judge_for(check);
    judge_effect(&judge, gap, &check->matches);
    PUSH(check->arena, &check->analysis->effects, gap);
}

static void conclude(Check *check)
{
    Report *report = check->report;
    if (check->shortfall)
        judge_shortfall(check);
    if (check->interrupted && !language_is_interpreted(report->language))
        report->runnables.count = 0; /* the list of blocks may have stopped half-way */
    findings_build(check);
    report->observed = VERDICT_ALLOW;
    for (size_t i = 0; i < check->matches.count; i++) {
        Verdict verdict = verdict_of(check->matches.items[i].action);
        report->observed = verdict < report->observed ? verdict : report->observed;
    }
    report->verdict =
        policy_settings(check->session->policy)->observe ? VERDICT_ALLOW : report->observed;
}

static Disk *open_disk(const SessionOptions *options, Arena *arena)
{
    if (options->stated_disk)
        return disk_open_stated(arena, &options->place, options->stated_disk);
    if (!options->read_disk)
        return NULL;
    /* Of another kind of machine, this disk can show only the workspace. */
    bool is_foreign = options->place.platform != PLATFORM_HOST && !options->disk_workspace.len;
    if (is_foreign && !options->place.workspace.len)
        return NULL;
    Disk *disk = disk_open(arena, &options->place,
                           is_foreign ? options->place.workspace : options->disk_workspace);
    if (options->disposable)
        disk_make_disposable(disk);
    return disk;
}

static void begin(Check *check)
{
    Session *session = check->session;
    const Place *place = &session->options.place;
    Arena *arena = &check->report->arena;
    check->report->place = place_copy(arena, place);
    /* A report's effects may outlive the session. */
    if (check->arena == arena)
        place = &check->report->place;
    session->analysis = (Analysis){check->arena,
                                   &session->budget,
                                   session->policy,
                                   *place,
                                   open_disk(&session->options, check->arena),
                                   lang_interpret,
                                   commands_read,
                                   .files = session_unseen(session, check->arena, session->files),
                                   .links = session_unseen(session, check->arena, session->links)};
    check->start = session->analysis;
}

Report *check_request(Session *session, const Request *request, const char *loss)
{
    Report *report = calloc(1, sizeof *report);
    if (!report)
        return NULL;
    report->language = request->language;
    Check check = {session,
                   request,
                   report,
                   &session->analysis,
                   session_has_kernels(session) ? &session->state : &report->arena,
                   .shortfall = loss};
    /* A shell that has run other code may have functions and variables that change any command. */
    bool may_be_safe = session->options.prove_safe && !session->replaying &&
                       !(session->options.keep_shell && session->kernels[LANG_BASH].started);
    session->inputs++;
    stack_guard();
    allow_memory(&check, LIMIT_CHECK_MEMORY);

    bool failed = attempt(&check, begin) != NULL;
    if (!failed && request->code.len > LIMIT_INPUT_BYTES) {
        report->error = STR("the input is larger than 4 MiB, the most that stile analyses");
        session->analysis.disk = NULL; /* it holds nothing yet */
        return report;
    }
    Stage *const stages[] = {input_analyse, trials_run, judge_all};
    for (size_t i = 0; i < (session->replaying ? 1 : COUNT_OF(stages)) && !failed; i++) {
        const char *shortfall = attempt(&check, stages[i]);
        check.interrupted |= shortfall != NULL;
        check.shortfall = check.shortfall ? check.shortfall : shortfall;
        allow_memory(&check, LIMIT_REPORT_MEMORY);
    }
    failed = failed || attempt(&check, conclude);
    if (!failed && may_be_safe)
        attempt(&check, prove_safe);
    disk_close(session->analysis.disk);
    session->analysis.disk = NULL;
    if (failed || !session_keep(session, &check)) {
        report_free(report);
        return NULL;
    }
    report->cut_short = check.interrupted;
    report->arena.exhausted = NULL;
    return report;
}

void report_free(Report *report)
{
    if (report)
        arena_release(&report->arena);
    free(report);
}

const Policy *engine_load_policy(Arena *arena, Str choice, Str directory, Str *error)
{
    stack_guard();
    return policy_load(arena, &(PolicyRequest){choice, directory, query_validate}, error);
}
