/* A notebook given to the gate is its cells, and not the JSON that Python would take for a
 * dictionary. */
#include "engine/reading.h"
#include "extract/transcript.h"

typedef struct {
    Check *check;
    Transcript transcript;
    bool is_other; /* it is some other transcript */
} NotebookReading;

static void on_begin(void *context)
{
    NotebookReading *reading = context;
    reading->is_other |= strcmp(reading->transcript.format->name, "jupyter") != 0;
}

static void on_place(void *context, const Place *place)
{
    (void)context, (void)place;
}

static void on_step(void *context, const Step *step, Str tool)
{
    (void)tool;
    NotebookReading *reading = context;
    Check *check = reading->check;
    const char *start = excerpt_locate(&step->code, 0);
    if (reading->is_other)
        return;
    if (step->kind != STEP_CODE) {
        reading_report_gap(check, &(Block){.code = check->text},
                           start ? (size_t)(start - check->text.ptr) : 0, "syntax", step->problem);
        return;
    }
    Block cell = {step->language, .code = step->code.text};
    for (size_t i = 0; i < step->code.map.count; i++) {
        OffsetRun run = step->code.map.items[i];
        offsets_mark(check->arena, &cell.map, run.derived,
                     run.original + (size_t)(step->code.base - check->text.ptr));
    }
    cell.in_cell = true;
    input_analyse_block(check, &cell);
}

static bool on_would_stop(void *context, Str markdown)
{
    (void)context, (void)markdown;
    return false; /* a kernel runs only the cells */
}

bool notebook_analyse(Check *check)
{
    Str name = str_lower(check->arena, check->request->name);
    Language language = check->request->language;
    bool is_named = str_ends(name, STR(".ipynb")), is_free = language == LANG_UNKNOWN;
    char first = str_at(str_trim(check->text), 0);
    if (!(is_named && is_free) &&
        !(first == '{' && str_contains(check->text, STR("\"nbformat\""))) &&
        !(is_free && (first == '{' || first == '[')))
        return false;

    NotebookReading reading = {check};
    reading.transcript = (Transcript){check->arena,
                                      check->arena,
                                      NULL,
                                      {on_begin, on_place, on_step, on_would_stop, &reading},
                                      NEW(check->arena, StartedRuns)};
    JsonError error = {0, "it has no cells"};
    const Json *json = json_parse(check->arena, check->text, &error);
    bool is_read = json && transcript_read(&reading.transcript, json) >= FOUND_RECORD;
    if (is_read ? reading.is_other && is_free : is_named)
        reading_report_gap(check, &(Block){.code = check->text}, error.offset, "syntax",
                           is_read
                               ? STR("it is a transcript, which `stile scan` reads")
                               : str_format(check->arena, "it is not a notebook: %s", error.cause));
    /* Told that it is Python, a caller will run it as that too. */
    if (!is_free || !(is_read || is_named))
        return false;
    check->report->language = LANG_IPYTHON;
    return true;
}
