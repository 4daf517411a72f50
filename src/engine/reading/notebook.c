/* A notebook given to the gate is its cells, and not the JSON that Python would take for a
 * dictionary. */
#include "engine/reading/reading.h"
#include "extract/transcript.h"

static void on_step(void *context, const Step *step, Str tool)
{
    (void)tool;
    Check *check = context;
    const char *start = excerpt_locate(&step->code, 0);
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

    /* A kernel runs only the cells, so nothing else in it could be stopped. */
    Transcript transcript = {check->arena, check->arena, NULL, {.step = on_step, .context = check}};
    JsonError error = {0, "it has no cells"};
    const Json *json = json_parse(check->arena, check->text, &error);
    const Format *format = json ? transcript_format(&transcript, json) : NULL;
    Block whole = {.code = check->text};
    if (format && str_is(str_of(format->name), "jupyter") && json->kind == JSON_OBJECT)
        transcript_read(&transcript, json);
    else if (format && is_free)
        reading_report_gap(check, &whole, 0, "syntax",
                           STR("it is a transcript, which `stile scan` reads"));
    else if (is_named)
        reading_report_gap(check, &whole, error.offset, "syntax",
                           str_format(check->arena, "it is not a notebook: %s", error.cause));
    /* Told that it is Python, a caller will run it as that too. */
    if (!is_free || !(format || is_named))
        return false;
    check->report->language = LANG_IPYTHON;
    return true;
}
