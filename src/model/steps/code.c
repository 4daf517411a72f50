/* The steps that run commands, code, callables and tasks. */
#include "model/files.h"
#include "model/follow.h"
#include "model/nested.h"
#include "model/steps/step.h"
#include "value/items.h"

/* A dictionary, or one `K=V`. */
static void set_environment(StepRun *run, const Value *settings)
{
    FOR_ALTS (setting, settings) {
        Alt alt = *setting;
        for (size_t j = 0; alt.kind == ALT_DICT && j < alt.items->count; j++)
            FOR_ALTS (name, value_as_text(run->arena, alt.items->keys[j]))
                environment_set(run->analysis, &run->process, run->site, name->text,
                                alt.items->items[j]);
        if (alt.kind == ALT_TEXT && text_has(alt.text, '=')) {
            Str name = str_cut(&alt.text, '=');
            environment_set(run->analysis, &run->process, run->site, name,
                            value_text_like(run->arena, settings, alt.text));
        }
    }
}

void step_prepare_child(StepRun *run)
{
    const Value *input = field_text(run, FIELD_INPUT);
    if (input)
        run->process.input = input;
    run->process.privileged |= field_holds(run, FIELD_PRIVILEGED);
    if (field_holds(run, FIELD_REMOTE)) {
        run->process.remote = true;
        run->process.environment = NULL;
        run->process.cwd = value_hole(run->arena, HOLE_ENVIRONMENT, (Taint){0});
        const Value *cwd = field_value(run, FIELD_CWD);
        if (cwd)
            process_chdir(run->analysis, &run->process, cwd);
    }
    Values settings = field_items(run, FIELD_ENV);
    for (size_t i = 0; i < settings.count; i++)
        set_environment(run, settings.items[i]);
}

static void run_argv(StepRun *run, Values words)
{
    Arena *arena = run->arena;
    Values argv = {0}, each = field_items(run, FIELD_EACH);
    Str placeholder = value_summary(arena, field_texts(run, FIELD_PLACEHOLDER));
    bool placed = false;
    for (size_t i = 0; i < words.count; i++) {
        if (argv.count == 0 && value_is(words.items[i], ALT_DICT)) {
            set_environment(run, words.items[i]);
            continue;
        }
        const Value *filled =
            each.count && placeholder.len
                ? placeholder_fill(arena, words.items[i], placeholder, values_any(arena, each))
                : NULL;
        placed |= filled != NULL;
        PUSH(arena, &argv, filled ? filled : value_as_text(arena, words.items[i]));
    }
    for (size_t i = 0; argv.count && !placed && i < each.count; i++)
        PUSH(arena, &argv, value_as_text(arena, each.items[i]));
    if (argv.count)
        step_gather(run, &run->frame->output,
                    command_run(run->analysis, &run->process, run->site, argv));
}

void step_run_command(StepRun *run, Values subject)
{
    for (size_t i = 0; i < subject.count; i++) {
        if (!value_may_be(subject.items[i], ALT_LIST) && subject.count > 1) {
            run_argv(run, values_flatten(run->arena, subject));
            return;
        }
    }
    /* Lists alone: each is a command of its own, and so is each alternative. */
    for (size_t i = 0; i < subject.count; i++)
        FOR_EACH (one, run->arena, subject.items[i])
            run_argv(run, values_flatten(run->arena, values_one(run->arena, one)));
}

/* Code in a language that we do not analyse is recorded, for rules on where it came from. */
static void record_foreign(StepRun *run, Str language, const Value *subject)
{
    Arena *arena = run->arena;
    const Value *code = value_as_text(arena, subject);
    if (run->term->op == STEP_SCRIPT) {
        files_read(run->analysis, &run->process, run->site, subject, 0);
        code = nested_seen(run->analysis, &run->process, subject, false);
    }
    if (!code)
        return;
    FOR_EACH (one, arena, code)
        nested_record(run->analysis, &run->process, run->site, language, one);
}

void step_run_code(StepRun *run, const Value *subject, Str name)
{
    ModelFrame *frame = run->frame;
    Language language = language_from_name(name);
    /* The shell that a library starts on Windows. */
    if (language == LANG_SH && frame->call &&
        process_platform(run->analysis, &run->process) == PLATFORM_WINDOWS)
        language = LANG_CMD;
    if (!language_is_interpreted(language)) {
        record_foreign(run, name, subject);
        return;
    }
    /* A script that is read from standard input is not also the input of its own commands. */
    if (run->term->op == STEP_EVAL && run->process.input &&
        value_equal(subject, run->process.input))
        run->process.input = NULL;
    Scripts scripts = (run->term->op == STEP_SCRIPT ? nested_file : nested_code)(
        run->analysis, &run->process, run->site, language, subject);
    for (size_t i = 0; i < scripts.count; i++)
        scripts.items[i].name = field_value(run, FIELD_NAME);
    if (!frame->caller || !field_holds(run, FIELD_INLINE)) {
        Values args = field_items(run, FIELD_ARGS);
        const Value *output = nested_run(run->analysis, &run->process, run->site, scripts, args);
        step_gather(run, &frame->output, scripts.count ? output : frame_unknown(frame));
        return;
    }
    for (size_t i = 0; i < scripts.count && nesting_enter(run->analysis, &run->process, run->site);
         i++) {
        step_gather(run, &frame->output,
                    frame->caller->evaluate(frame->caller->context, &scripts.items[i]));
        nesting_leave(run->analysis);
    }
}

void step_invoke(StepRun *run, const Value *callee)
{
    const Caller *caller = run->frame->caller;
    if (!caller)
        return;
    Arguments arguments = {.positional = field_values(run, FIELD_ARGS)};
    const Value *keywords = field_value(run, FIELD_KEYWORDS);
    const Value *dicts = keywords ? value_keep_kind(run->arena, keywords, ALT_DICT) : NULL;
    const Items *dict = dicts ? items_merged(run->arena, dicts) : NULL;
    for (size_t i = 0; dict && i < dict->count; i++)
        PUSH(run->arena, &arguments.keywords,
             (Keyword){value_summary(run->arena, dict->keys[i]), dict->items[i]});
    bool has_each = field_term(run, FIELD_EACH) != NULL;
    Values each = field_values(run, FIELD_EACH), common = arguments.positional;
    for (size_t i = 0; i < (has_each ? each.count : 1); i++) {
        if (has_each) {
            Values first = values_one(run->arena, each.items[i]);
            arguments.positional =
                field_holds(run, FIELD_SPREAD) ? values_flatten(run->arena, first) : first;
            values_overlay(run->arena, &arguments.positional, arguments.positional.count, common);
        }
        step_gather(run, &run->frame->output, caller->invoke(caller->context, callee, &arguments));
    }
}

void step_run_tasks(StepRun *run, Str format)
{
    TaskReader *reader = task_reader(format);
    TaskRequest request = {
        .files = field_words(run, FIELD_FILE, false),
        .texts = field_words(run, FIELD_CONTENTS, false),
        .goals = field_words(run, FIELD_GOALS, true),
        .args = field_words(run, FIELD_ARGS, false),
        .variables = field_words(run, FIELD_VARIABLES, false),
        .defaults = field_words(run, FIELD_DEFAULTS, false),
        .tables = field_words(run, FIELD_TABLE, false),
        .hooks = field_words(run, FIELD_HOOKS, false),
        .packages = field_words(run, FIELD_PACKAGES, true),
        .dry = frame_truth(run->frame, field_values(run, FIELD_DRY)) == TRUTH_YES,
    };
    Taint printed = {0};
    if (!reader)
        emit_gap(run->analysis, &run->process, run->site, "language",
                 str_format(run->arena, "stile reads no task files of the format '%.*s'",
                            STR_ARG(format)));
    else if (!follow_tasks(run->analysis, &run->process, run->site, reader, &request, &printed))
        run_argv(run, field_items(run, FIELD_OTHERWISE));
    if (printed.kinds & TAINT_PLAINTEXT)
        step_gather(run, &run->frame->output, value_hole(run->arena, HOLE_OUTPUT, printed));
}
