/* Findings as a scan keeps them: placed in the file, redacted, cut to size and fingerprinted. */
#include "base/limits.h"
#include "report/style.h"
#include "scan/files/walk.h"
#include "scan/lint.h"
#include "value/edit.h"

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

void lint_unchecked(Linter *linter, const Excerpt *source, Str tool, Str problem)
{
    record_problem(linter, position_in_file(linter, excerpt_locate(source, 0)), problem,
                   source->text, tool);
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

void lint_findings(Linter *linter, const Step *step, Str tool, const Report *report)
{
    if (repeats_edit(linter, step))
        return;
    bool is_code = step->kind == STEP_CODE;
    const Excerpt *source = is_code || step->kind == STEP_ARGV ? &step->code : &step->path;
    Str code = is_code            ? report->text
               : step->argv.count ? text_join(&linter->scratch, step->argv, STR(" "))
                                  : step->path.text;
    Str masked = redact_in_place(&linter->scratch, code, &report->secrets);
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
