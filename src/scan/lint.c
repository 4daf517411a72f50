#include "scan/lint.h"

#include "base/limits.h"
#include "engine/step.h"
#include "scan/workspace.h"

static void end_conversation(Linter *linter)
{
    report_free(linter->report);
    session_free(linter->session);
    linter->report = NULL;
    linter->session = NULL;
    linter->place = (Place){0};
    linter->is_inferred = linter->past_inferring = false;
    linter->occurrences = (Tally){0};
    linter->edited = (Position){0};
    arena_release(&linter->lasting);
}

static void on_begin(void *context)
{
    Linter *linter = context;
    end_conversation(linter);
    linter->conversation++;
}

static Place current_place(const Linter *linter)
{
    Place given = linter->options->place, place = linter->place;
    place.platform = given.platform ? given.platform : place.platform;
    place.cwd = place.cwd.len ? place.cwd : given.cwd;
    place.workspace = given.workspace.len   ? given.workspace
                      : place.workspace.len ? place.workspace
                                            : place.cwd;
    place.home = given.home.len   ? given.home
                 : place.home.len ? place.home
                                  : path_home_above(place.workspace);
    return place;
}

static bool update(Linter *linter, Str *field, Str value)
{
    if (!path_is_absolute(value) || str_equal(*field, value))
        return false;
    value = folder_as_said(&linter->scratch, value);
    if (str_equal(*field, value))
        return false;
    *field = str_copy(&linter->lasting, value);
    return true;
}

static void on_place(void *context, const Place *said)
{
    Linter *linter = context;
    Place *place = &linter->place;
    if (linter->is_inferred && (said->cwd.len || said->workspace.len))
        place->workspace = (Str){0};
    linter->is_inferred &= place->workspace.len > 0;
    /* A folder that the transcript states outranks a path that some command has mentioned. */
    Platform platform = said->platform                      ? said->platform
                        : place->cwd.len && place->platform ? place->platform
                                                            : platform_shown_by(said->cwd);
    bool moved = platform && platform != place->platform;
    place->platform = moved ? platform : place->platform;
    moved |= update(linter, &place->cwd, said->cwd);
    moved |= update(linter, &place->home, said->home);
    moved |= update(linter, &place->workspace,
                    said->workspace.len || place->workspace.len ? said->workspace : said->cwd);
    if (moved && linter->session) {
        Place now = current_place(linter);
        session_set_place(linter->session, &now);
    }
}

static Session *open_session(Linter *linter)
{
    const Format *format = linter->transcript.format;
    if (!linter->session)
        linter->session = session_new(
            linter->options->policy,
            &(SessionOptions){current_place(linter), .keep_shell = format && format->keep_shell,
                              .keep_python = format && format->keep_shell});
    if (!linter->session)
        longjmp(linter->exhausted, 1);
    return linter->session;
}

static bool may_infer(const Linter *linter)
{
    const Place *given = &linter->options->place;
    return linter->transcript.format && !linter->past_inferring && !linter->place.workspace.len &&
           !given->workspace.len && !given->cwd.len;
}

static void infer(Linter *linter, Str workspace)
{
    if (!workspace.len)
        return;
    on_place(linter, &(Place){workspace, workspace, .platform = linter->place.platform});
    linter->is_inferred = true;
    linter->inferred++;
}

static void on_step(void *context, const Step *step, Str tool)
{
    Linter *linter = context;
    const Excerpt *source = step->code.base ? &step->code : &step->path;
    Str problem = step->problem;
    const Transcript *transcript = &linter->transcript;
    if (step->kind != STEP_UNCHECKED || transcript->model_spoke ||
        (transcript->format && transcript->format->tools_only))
        lint_release(linter);
    if (step->kind != STEP_UNCHECKED) {
        Request request = request_from_step(step);
        if (transcript->format && !linter->place.platform && !linter->place.cwd.len)
            on_place(linter, &(Place){.platform = platform_mentioned(step)});
        if (may_infer(linter))
            infer(linter, workspace_shown(&linter->scratch, step));
        Report *report = linter->report = session_check(open_session(linter), &request);
        if (!report)
            longjmp(linter->exhausted, 1);
        problem = str_copy(&linter->scratch, report->error);
        bool is_prose = step->kind == STEP_CODE && step->language == LANG_MARKDOWN;
        linter->blocks += is_prose || report->blocks ? report->blocks : !problem.len;
        if (report->findings.count && !problem.len)
            lint_findings(linter, step, tool, report);
        bool is_harmless = report->observed == VERDICT_ALLOW;
        report_free(report);
        linter->report = NULL;
        linter->past_inferring |= may_infer(linter) && workspace_is_relied_on(step);
        if (is_harmless && may_infer(linter))
            infer(linter, workspace_mentioned(&linter->scratch, step));
    }
    if (problem.len)
        lint_unchecked(linter, source, tool, problem);
}

static bool on_would_stop(void *context, Str markdown)
{
    Linter *linter = context;
    Report *report = engine_check(linter->options->policy, &(SessionOptions){current_place(linter)},
                                  &(Request){REQUEST_CODE, markdown, LANG_MARKDOWN});
    if (!report)
        longjmp(linter->exhausted, 1);
    bool stops = report->error.len || report->cut_short;
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        stops |= finding->action <= ACTION_ASK && !finding->maybe &&
                 !str_starts(finding->rule, STR("gap."));
    }
    report_free(report);
    return stops;
}

void lint_code(Linter *linter, Language language)
{
    Str text = linter->cursor.text;
    if (!text_has(text, '\n')) /* so that its lines are counted */
        linter->cursor.text = str_replace_byte(&linter->scratch, text, '\r', '\n');
    on_begin(linter);
    on_step(linter, &(Step){STEP_CODE, language, excerpt_of(text, NULL)}, (Str){0});
}

void linter_view(Linter *linter, Str text, uint32_t first_line)
{
    linter->cursor = (PositionCursor){text};
    linter->first_line = first_line;
    linter->parsed = text.ptr;
    linter->parsed_offset = 0;
}

void linter_reset(Linter *linter)
{
    end_conversation(linter);
    arena_release(&linter->scratch);
    linter->transcript = (Transcript){&linter->scratch,
                                      &linter->lasting,
                                      policy_settings(linter->options->policy),
                                      {on_begin, on_place, on_step, on_would_stop, linter},
                                      &linter->started};
    linter->started.count = 0;
}

void linter_init(Linter *linter, const ScanOptions *options, FindingCollector *collector)
{
    *linter = (Linter){options, collector};
    linter->scratch = arena_make(LIMIT_DOCUMENT_MEMORY, &linter->exhausted);
    linter->lasting = arena_make(LIMIT_DOCUMENT_MEMORY, &linter->exhausted);
    linter_reset(linter);
}
