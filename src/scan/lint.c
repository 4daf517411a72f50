#include "scan/lint.h"

#include "base/limits.h"
#include "base/sha256.h"
#include "engine/redact/redact.h"
#include "engine/step.h"
#include "report/style.h"
#include "scan/files/walk.h"
#include "scan/workspace.h"
#include "value/edit.h"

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

static Position position_in_file(Linter *linter, const char *byte)
{
    size_t offset = linter->parsed_offset + (byte ? (size_t)(byte - linter->parsed) : 0);
    Position position = position_at(&linter->cursor, offset);
    position.line += linter->first_line - 1;
    return position;
}

/* Names a finding by what it is and not where, so that it outlasts a change of layout. */
static void set_fingerprint(Linter *linter, ScanFinding *found, Str subject)
{
    Str name = without_packing(found->file->name);
    Buf key = {&linter->scratch};
    buf_format(&key, "%.*s\n%zu\n%.*s\n", STR_ARG(name), found->conversation,
               STR_ARG(found->finding.rule));
    for (size_t i = 0; i < subject.len; i++)
        if (!is_space(subject.ptr[i]))
            buf_byte(&key, subject.ptr[i]);
    Digest digest = sha256_of(buf_str(&key));
    size_t occurrence = tally_add(&linter->lasting, &linter->occurrences, str_of(digest.hex));
    digest = sha256_of(str_format(&linter->scratch, "%s %zu", digest.hex, occurrence));
    memcpy(found->fingerprint, digest.hex, sizeof found->fingerprint - 1);
}

static bool fit(Span *span, size_t start, size_t end)
{
    if (span->start < start || span->start > end)
        return false;
    *span = (Span){span->start - start, (span->end < end ? span->end : end) - start};
    return true;
}

/* Keeps whole lines around the finding if it can, and the notes that fall among them. */
static void set_code(Arena *arena, ScanFinding *found, Str code)
{
    Finding *finding = &found->finding;
    size_t at = finding->location.span.start, start = 0, end = code.len;
    if (code.len > LIMIT_SHOWN_CODE_BYTES) {
        start = at > LIMIT_SHOWN_CODE_BYTES / 2
                    ? character_start(code, at - LIMIT_SHOWN_CODE_BYTES / 2)
                    : 0;
        if (start)
            start += str_find_byte(str_slice(code, start, at), '\n') + 1;
        end = character_start(code, start + LIMIT_SHOWN_CODE_BYTES);
        size_t last_line = str_find_last_byte(str_slice(code, at, end), '\n');
        end = end >= code.len ? code.len : last_line != NOT_FOUND ? at + last_line : end;
    }
    found->code = str_slice(code, start, end);
    fit(&finding->location.span, start, end);

    const Note *notes = finding->notes.items;
    size_t count = finding->notes.count;
    memset(&finding->notes, 0, sizeof finding->notes);
    for (size_t i = 0; i < count; i++) {
        Note note = notes[i];
        if (fit(&note.location.span, start, end))
            PUSH(arena, &finding->notes, note);
    }
}

static Str shown(Linter *linter, Str text)
{
    text = redact(&linter->scratch, text, NULL);
    return str_slice(text, 0, character_start(text, LIMIT_SHOWN_CODE_BYTES));
}

static bool is_in_baseline(Linter *linter, ScanFinding *found, Str subject)
{
    set_fingerprint(linter, found, subject.len ? subject : found->finding.message);
    return tally_count(&linter->options->baseline, str_of(found->fingerprint)) > 0;
}

/* `code` is what the finding's span refers to, and `masked` is that without its secrets. */
static void record(Linter *linter, ScanFinding found, Str code, Str masked)
{
    const Transcript *transcript = &linter->transcript;
    Finding *finding = &found.finding;
    found.file = linter->file;
    found.conversation = linter->conversation;
    if (transcript->format) {
        found.format = str_of(transcript->format->name);
        found.turn = transcript->turn;
        found.inferred = linter->is_inferred
                             ? shown(linter, path_spelt(&linter->scratch, linter->place.platform,
                                                        linter->place.workspace))
                             : (Str){0};
        found.agent = shown(linter, transcript->agent);
    }
    found.tool = shown(linter, found.tool);
    finding->message = shown(linter, finding->message);
    finding->nested = shown(linter, finding->nested);
    finding->via = shown(linter, finding->via);
    finding->waiver = (Str){0};

    /* A baseline may date from before a secret in the code was recognised as one. */
    Span span = finding->location.span;
    Str written = str_slice(code, span.start, span.end);
    Str subject = str_slice(masked, span.start, span.end);
    bool known = !str_equal(written, subject) && is_in_baseline(linter, &found, written);
    if (is_in_baseline(linter, &found, subject) || known) {
        linter->baselined++;
        return;
    }
    set_code(&linter->scratch, &found, masked);
    collector_add(linter->collector, &found);
}

static void record_problem(Linter *linter, Position position, Str problem, Str code, Str tool)
{
    if (linter->holding) {
        linter->held_line = linter->held_line ? linter->held_line : position.line;
        return;
    }
    Finding finding = {
        STR("gap.input"), problem,
        STR("Nothing here was analysed. Repair it, or pass over it with --exclude or a baseline."),
        ACTION_ASK, .location = {{0, (uint32_t)code.len}, {1, 1}, {1, 1}}};
    record(linter,
           (ScanFinding){.start = position,
                         .end = {position.line, position.column + 1},
                         finding,
                         .unchecked = true,
                         .tool = tool},
           code, redact_in_place(&linter->scratch, code, NULL));
}

void lint_release(Linter *linter)
{
    uint32_t line = linter->held_line;
    linter->holding = false;
    linter->held_line = 0;
    if (line)
        record_problem(linter, (Position){line, 1}, STR(UNKNOWN_VALUE), (Str){0}, (Str){0});
}

void lint_problem(Linter *linter, size_t offset, Str problem)
{
    Transcript *transcript = &linter->transcript;
    size_t turn = transcript->turn;
    transcript->turn = 0; /* it lies in none */
    transcript->agent = (Str){0};
    linter->parsed_offset = offset;
    record_problem(linter, position_in_file(linter, NULL), problem, (Str){0}, (Str){0});
    transcript->turn = turn;
}

/* A call that edits one file in several places is reported once. */
static bool repeats_edit(Linter *linter, const Step *step)
{
    if (step->kind != STEP_EDIT)
        return false;
    Position last = linter->edited;
    linter->edited = position_in_file(linter, excerpt_locate(&step->path, 0));
    return last.line == linter->edited.line && last.column == linter->edited.column;
}

/* Models quote fragments and mistype commands all the time. One fault says that a call went
 * unchecked, and a fence that nothing would run need not parse at all. */
static Action action_for_syntax(const Format *format, const Step *step, Str tool, Action action,
                                bool first)
{
    if (step->language == LANG_MARKDOWN)
        return format && format->tools_only && !tool.len ? ACTION_WARN : action;
    return first || !format ? action : ACTION_OFF;
}

static void record_findings(Linter *linter, const Step *step, Str tool, const Report *report)
{
    bool is_code = step->kind == STEP_CODE;
    const Excerpt *source = is_code || step->kind == STEP_ARGV ? &step->code : &step->path;
    Str code = is_code            ? report->text
               : step->argv.count ? text_join(&linter->scratch, step->argv, STR(" "))
                                  : step->path.text;
    Str masked =
        report->findings.count ? redact_in_place(&linter->scratch, code, &report->secrets) : code;
    size_t mark = encoding_detect(source->text) == ENCODING_UTF8_BOM ? 3 : 0;
    for (size_t i = 0, faults = 0; i < report->findings.count; i++) {
        ScanFinding found = {.finding = report->findings.items[i], .tool = tool};
        Finding *finding = &found.finding;
        if (str_is(finding->rule, "gap.syntax") && finding->action <= ACTION_ASK)
            finding->action = action_for_syntax(linter->transcript.format, step, tool,
                                                finding->action, faults++ == 0);
        if (finding->action == ACTION_OFF)
            continue;
        if (!is_code) {
            finding->location =
                (Location){{0, (uint32_t)code.len}, {1, 1}, {1, (uint32_t)utf8_length(code) + 1}};
            finding->notes.count = 0;
        }
        found.unchecked = str_among(finding->rule, "gap.language gap.budget");
        found.start =
            position_in_file(linter, excerpt_locate(source, mark + finding->location.span.start));
        found.end =
            position_in_file(linter, excerpt_locate(source, mark + finding->location.span.end));
        if (found.end.line == found.start.line && found.end.column <= found.start.column)
            found.end.column = found.start.column + 1;
        record(linter, found, code, masked);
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
        if (report->findings.count && !problem.len && !repeats_edit(linter, step))
            record_findings(linter, step, tool, report);
        bool is_harmless = report->observed == VERDICT_ALLOW;
        report_free(report);
        linter->report = NULL;
        linter->past_inferring |= may_infer(linter) && workspace_is_relied_on(step);
        if (is_harmless && may_infer(linter))
            infer(linter, workspace_mentioned(&linter->scratch, step));
    }
    if (problem.len)
        record_problem(linter, position_in_file(linter, excerpt_locate(source, 0)), problem,
                       source->text, tool);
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
