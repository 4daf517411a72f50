/* The steps under a model's `effects`. */
#include "model/dial.h"
#include "model/made.h"
#include "model/secrets.h"
#include "model/steps/step.h"
#include "value/host.h"

static void listen_on(StepRun *run, Str address)
{
    Url url = url_parse(run->arena, address);
    FOR_ALTS (port, field_texts(run, FIELD_PORT)) {
        Effect *effect = emit(run->analysis, &run->process, run->site, EFFECT_LISTEN);
        effect->host = url.host;
        effect->port = port->text.len ? port->text : url.port;
    }
    step_gather(run, &run->frame->response,
                value_hole(run->arena, HOLE_INPUT, (Taint){TAINT_NETWORK | TAINT_SOCKET}));
}

static void set_attribute(StepRun *run, Str name)
{
    const Value *self = run->frame->call ? run->frame->call->self : NULL;
    self = field_term(run, FIELD_TO) ? field_value(run, FIELD_TO) : self;
    const Value *value = values_any(run->arena, field_values(run, FIELD_VALUE));
    if (!self || !value)
        return;
    FOR_ALTS (alt, self)
        if (alt->kind == ALT_OBJECT)
            alt->object->attributes = table_add(run->arena, alt->object->attributes, name, value);
}

/* The model of the call `action.NAME`, if there is one, takes the target apart for rules. */
static void act_on(StepRun *run, Str name, const Value *target)
{
    Analysis *analysis = run->analysis;
    Arguments arguments = {.positional = values_one(run->arena, target)};
    PUSH(run->arena, &arguments.positional, value_text(run->arena, run->process.via));
    const Value *described =
        call_apply(analysis, &run->process, run->site, str_concat(run->arena, STR("action."), name),
                   &arguments, NULL);
    const Alt *object = value_only_of(described, ALT_OBJECT);
    VEC(Keyword) details = {0};
    for (TableScan detail = {object ? object->object->attributes : NULL}; table_next(&detail);)
        PUSH(run->arena, &details, (Keyword){detail.name, detail.value});
    size_t first = analysis->effects.count;
    emit_action(analysis, &run->process, run->site, name, target);
    for (size_t i = first; i < analysis->effects.count; i++) {
        Effect *effect = (Effect *)analysis->effects.items[i];
        effect->keywords = details.items;
        effect->keyword_count = details.count;
    }
}

static void act(StepRun *run, Str name)
{
    Values targets = field_items(run, FIELD_TARGET);
    if (!field_term(run, FIELD_TARGET))
        emit_action(run->analysis, &run->process, run->site, name, NULL);
    for (size_t i = 0; i < targets.count; i++)
        FOR_EACH (target, run->arena, targets.items[i])
            act_on(run, name, target);
}

/* The steps whose subject is a name. */
static void run_for_name(StepRun *run, Str text)
{
    Process *process = run->frame->process;
    const Value *value;
    switch (run->term->op) {
    case STEP_LISTEN:
        listen_on(run, text);
        break;
    case STEP_GIT:
        step_run_git(run, text);
        break;
    case STEP_ACTION:
        act(run, text);
        break;
    case STEP_IMPORT:
        emit(run->analysis, process, run->site, EFFECT_IMPORT)->name = text;
        break;
    case STEP_SETENV:
        value = field_value(run, FIELD_VALUE);
        environment_set(run->analysis, process, run->site, text,
                        value ? value : value_none(run->arena));
        break;
    case STEP_GAP:
        emit_gap(run->analysis, process, run->site, "language", text);
        break;
    case STEP_TASKS:
        step_run_tasks(run, text);
        break;
    case STEP_MAKE:
        value = field_value(run, FIELD_TARGET);
        if (value)
            made_note(run->analysis, text, value);
        break;
    default:
        set_attribute(run, text);
    }
}

static void run_for_value(StepRun *run, const Value *subject)
{
    Process *process = run->frame->process;
    switch (run->term->op) {
    case STEP_EVAL:
    case STEP_SCRIPT:
        FOR_ALTS (language, field_texts(run, FIELD_LANGUAGE))
            step_run_code(run, subject, language->text);
        break;
    case STEP_CHDIR:
        process_chdir(run->analysis, process, value_or_from(run->arena, subject, run->site));
        break;
    case STEP_REDIRECT:
        process->input = value_as_text(run->arena, subject);
        break;
    case STEP_DIAL:
        dial(run->analysis, process, run->site, subject, field_value(run, FIELD_PORT));
        break;
    case STEP_SECRET:
        secrets_note(run->analysis, run->site, subject);
        break;
    case STEP_PRINT:
        secrets_print(run->analysis, process, run->site, subject);
        break;
    case STEP_INVOKE:
        step_invoke(run, subject);
        break;
    default:
        FOR_ALTS (name, value_as_text(run->arena, subject))
            run_for_name(run, name->text);
    }
}

static void run_step(StepRun *run)
{
    Step step = (Step)run->term->op;
    Values subject = frame_evaluate(run->frame, run->term->children);
    Values flat = values_flatten(run->arena, subject);
    if (flat.count == 0)
        return;
    if (step == STEP_RUN || step == STEP_EVAL || step == STEP_SCRIPT)
        step_prepare_child(run);
    if (step <= STEP_PACK) {
        step_touch_files(run, flat);
    } else if (step == STEP_RUN) {
        step_run_command(run, subject);
    } else if (step == STEP_CONNECT) {
        const Value *sent =
            value_hole(run->arena, HOLE_OUTPUT, values_taint(field_values(run, FIELD_SENDS)));
        const Value *port = field_value(run, FIELD_PORT);
        for (size_t i = 0; i < flat.count; i++)
            step_gather(
                run, &run->frame->response,
                emit_connect(run->analysis, &run->process, run->site, flat.items[i], port, sent));
    } else {
        for (size_t i = 0; i < flat.count; i++)
            run_for_value(run, flat.items[i]);
    }
}

void steps_run(ModelFrame *frame, const Term *steps)
{
    for (size_t i = 0; steps && i < steps->count; i++) {
        StepRun run = {frame,           frame->analysis, frame->arena, &steps->children[i],
                       *frame->process, frame->site};
        if ((field_term(&run, FIELD_IF) && !field_holds(&run, FIELD_IF)) ||
            frame_truth(frame, field_values(&run, FIELD_UNLESS)) == TRUTH_YES)
            continue;
        /* The step's own expressions read files in its directory too. */
        const Value *cwd = field_value(&run, FIELD_CWD), *before = frame->process->cwd;
        if (cwd) {
            process_chdir(run.analysis, &run.process, cwd);
            frame->process->cwd = run.process.cwd;
        }
        if (run.term->op == STEP_THEN)
            steps_run(frame, run.term->children);
        else
            run_step(&run);
        if (cwd)
            frame->process->cwd = before;
    }
}
