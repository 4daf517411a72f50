/* The steps under a model's `effects`. */
#include "model/apply/frame.h"
#include "model/dial.h"
#include "model/files.h"
#include "model/follow.h"
#include "model/made.h"
#include "model/nested.h"
#include "model/secrets.h"
#include "model/work/work.h"
#include "value/host.h"
#include "value/items.h"

/* One step under way. */
typedef struct {
    ModelFrame *frame;
    Analysis *analysis;
    Arena *arena;
    const Term *term;
    Process process; /* the frame's, with this step's changes */
    Site site;
} StepRun;

static const Term *field_term(const StepRun *run, Field field)
{
    for (size_t i = 1; i < run->term->count; i++)
        if (run->term->children[i].op == field)
            return run->term->children[i].children;
    return NULL;
}

static Values field_values(const StepRun *run, Field field)
{
    return frame_evaluate(run->frame, field_term(run, field));
}

/* Any one of the field's values but None; NULL if there are none. */
static const Value *field_value(const StepRun *run, Field field)
{
    return values_any(run->arena, values_flatten(run->arena, field_values(run, field)));
}

static bool field_holds(const StepRun *run, Field field)
{
    return frame_truth(run->frame, field_values(run, field)) != TRUTH_NO;
}

static const Value *field_text(const StepRun *run, Field field)
{
    Values parts = values_flatten(run->arena, field_values(run, field));
    return parts.count ? value_join_texts(run->arena, parts.items, parts.count, STR("")) : NULL;
}

/* Absent, a field reads as empty text. */
static const Value *field_texts(const StepRun *run, Field field)
{
    const Value *value = field_value(run, field);
    return value ? value_as_text(run->arena, value) : value_text(run->arena, STR(""));
}

static void gather(const StepRun *run, Values *list, const Value *value)
{
    run->frame->gathered = taint_join(run->frame->gathered, value->taint);
    if (list)
        PUSH(run->arena, list, value);
}

static unsigned file_flags(const StepRun *run)
{
    return (field_holds(run, FIELD_RECURSIVE) ? FILE_RECURSIVE : 0) |
           (field_holds(run, FIELD_APPEND) ? FILE_APPEND : 0) |
           (field_holds(run, FIELD_INTO) ? FILE_INTO : 0) |
           (field_holds(run, FIELD_EXACT) ? FILE_EXACT : 0) |
           (field_holds(run, FIELD_FOLDER) ? FILE_FOLDER : 0) |
           (field_holds(run, FIELD_OPENS) ? FILE_OPEN : 0) |
           (field_holds(run, FIELD_FORCE) ? FILE_FORCE : 0) |
           (field_holds(run, FIELD_SPARE) ? FILE_SPARE : 0) |
           (run->term->op == STEP_WRITE && !field_term(run, FIELD_CONTENTS) ? FILE_AMEND : 0) |
           (run->term->op == STEP_LIST ? FILE_LISTING : 0);
}

static FileOptions file_options(const StepRun *run)
{
    return (FileOptions){file_flags(run),
                         values_flatten(run->arena, field_values(run, FIELD_EXCEPT)),
                         field_value(run, FIELD_LIKE)};
}

static const Value *written_contents(const StepRun *run)
{
    const Value *contents = field_text(run, FIELD_CONTENTS);
    contents = contents ? contents : value_from(run->arena, frame_unknown(run->frame), run->site);
    Values kinds = field_values(run, FIELD_TAINT);
    for (size_t i = 0; i < kinds.count; i++) {
        Taint taint = {taint_from_name(value_summary(run->arena, kinds.items[i])),
                       run->frame->gathered.host};
        contents = value_tainted(run->arena, contents, taint);
    }
    return contents;
}

static void touch_files(StepRun *run, Values paths)
{
    Step step = (Step)run->term->op;
    FileOptions options = file_options(run);
    unsigned flags = options.flags;
    const Value *contents = step == STEP_WRITE ? written_contents(run) : NULL;
    for (size_t i = 0; i < paths.count; i++) {
        const Value *path = paths.items[i];
        if (frame_is_stream(run->frame, path))
            continue;
        if (step == STEP_WRITE)
            files_write(run->analysis, &run->process, run->site, path, contents, flags);
        else if (step == STEP_DELETE)
            files_prune(run->analysis, &run->process, run->site, path, options);
        else if (step == STEP_PROBE)
            files_note(run->analysis, &run->process, path, NOTE_PROBE);
        else if (step == STEP_CHMOD)
            files_chmod(run->analysis, &run->process, run->site, path, flags);
        else
            gather(run, NULL, files_read(run->analysis, &run->process, run->site, path, flags));
    }
}

static void transfer_files(StepRun *run, Values sources)
{
    Step step = (Step)run->term->op;
    const Value *to = field_value(run, FIELD_TO);
    FileOptions options = file_options(run);
    options.flags |= sources.count > 1 ? FILE_INTO : 0;
    for (size_t i = 0; to && i < sources.count; i++)
        (step == STEP_COPY ? files_copy
         : step == STEP_MOVE
             ? files_move
             : files_link)(run->analysis, &run->process, run->site, sources.items[i], to, options);
}

static void pack_files(StepRun *run, Values sources)
{
    const Value *to = field_value(run, FIELD_TO);
    FileOptions options = file_options(run);
    for (size_t i = 0; i < sources.count; i++)
        gather(run, &run->frame->output,
               files_pack(run->analysis, &run->process, run->site, sources.items[i], to, options));
}

static void run_git(StepRun *run, Str name)
{
    Arena *arena = run->arena;
    GitOperation operation = {name,
                              values_flatten(arena, field_values(run, FIELD_PATHS)),
                              values_flatten(arena, field_values(run, FIELD_EXCEPT)),
                              .revision = field_value(run, FIELD_REVISION),
                              .target = field_value(run, FIELD_TARGET),
                              .blind = field_holds(run, FIELD_BLIND)};
    FOR_ALTS (kind, field_texts(run, FIELD_FILES))
        PUSH(arena, &operation.files, kind->text);
    work_git(run->analysis, &run->process, run->site, &operation);
}

static void connect_to(StepRun *run, Values addresses)
{
    Taint taint = {0};
    Values sent = field_values(run, FIELD_SENDS);
    for (size_t i = 0; i < sent.count; i++)
        taint = taint_join(taint, sent.items[i]->taint);
    const Value *port = field_value(run, FIELD_PORT);
    for (size_t i = 0; i < addresses.count; i++)
        gather(run, &run->frame->response,
               emit_connect(run->analysis, &run->process, run->site, addresses.items[i], port,
                            value_hole(run->arena, HOLE_OUTPUT, taint)));
}

static void listen_on(StepRun *run, Str address)
{
    Url url = url_parse(run->arena, address);
    FOR_ALTS (port, field_texts(run, FIELD_PORT)) {
        Effect *effect = emit(run->analysis, &run->process, run->site, EFFECT_LISTEN);
        effect->host = url.host;
        effect->port = port->text.len ? port->text : url.port;
    }
    gather(run, &run->frame->response,
           value_hole(run->arena, HOLE_INPUT, (Taint){TAINT_NETWORK | TAINT_SOCKET}));
}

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

static void prepare_child(StepRun *run)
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
    Values settings = values_flatten(run->arena, field_values(run, FIELD_ENV));
    for (size_t i = 0; i < settings.count; i++)
        set_environment(run, settings.items[i]);
}

static void run_argv(StepRun *run, Values words)
{
    Arena *arena = run->arena;
    Values argv = {0}, each = values_flatten(arena, field_values(run, FIELD_EACH));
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
        gather(run, &run->frame->output,
               command_run(run->analysis, &run->process, run->site, argv));
}

static void run_command(StepRun *run, Values subject)
{
    prepare_child(run);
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

static void run_code(StepRun *run, const Value *subject, Str name)
{
    ModelFrame *frame = run->frame;
    Language language = language_from_name(name);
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
        Values args = values_flatten(run->arena, field_values(run, FIELD_ARGS));
        const Value *output = nested_run(run->analysis, &run->process, run->site, scripts, args);
        gather(run, &frame->output, scripts.count ? output : frame_unknown(frame));
        return;
    }
    for (size_t i = 0; i < scripts.count && nesting_enter(run->analysis, &run->process, run->site);
         i++) {
        gather(run, &frame->output,
               frame->caller->evaluate(frame->caller->context, run->site, &scripts.items[i]));
        nesting_leave(run->analysis);
    }
}

static void invoke(StepRun *run, const Value *callee)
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
            for (size_t j = 0; j < common.count; j++)
                PUSH(run->arena, &arguments.positional, common.items[j]);
        }
        gather(run, &run->frame->output,
               caller->invoke(caller->context, run->site, callee, &arguments));
    }
}

static void set_attribute(StepRun *run, Str name)
{
    const Value *self = run->frame->call ? run->frame->call->self : NULL;
    self = field_term(run, FIELD_TO) ? field_value(run, FIELD_TO) : self;
    const Value *value = values_any(run->arena, field_values(run, FIELD_VALUE));
    if (!self || !value)
        return;
    FOR_ALTS (alt, self) {
        if (alt->kind != ALT_OBJECT)
            continue;
        Object *object = alt->object;
        const Value *joined = value_join(run->arena, table_get(object->attributes, name), value);
        object->attributes = table_set(run->arena, object->attributes, name, joined);
    }
}

typedef struct {
    Arena *arena;
    VEC(Keyword) details;
} DetailList;

static void add_detail(void *context, Str name, const Value *value)
{
    DetailList *list = context;
    PUSH(list->arena, &list->details, (Keyword){name, value});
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
    DetailList list = {run->arena};
    if (described && value_is(described, ALT_OBJECT))
        table_each(alt_of(described).object->attributes, add_detail, &list);
    size_t first = analysis->effects.count;
    emit_action(analysis, &run->process, run->site, name, target);
    for (size_t i = first; i < analysis->effects.count; i++) {
        Effect *effect = (Effect *)analysis->effects.items[i];
        effect->keywords = list.details.items;
        effect->keyword_count = list.details.count;
    }
}

static void act(StepRun *run, Str name)
{
    Values targets = values_flatten(run->arena, field_values(run, FIELD_TARGET));
    if (!field_term(run, FIELD_TARGET))
        emit_action(run->analysis, &run->process, run->site, name, NULL);
    for (size_t i = 0; i < targets.count; i++)
        FOR_EACH (target, run->arena, targets.items[i])
            act_on(run, name, target);
}

/* With `each`, every alternative is a word of its own. */
static StrVec field_words(const StepRun *run, Field field, bool each)
{
    StrVec words = {0};
    Values values = values_flatten(run->arena, field_values(run, field));
    for (size_t i = 0; i < values.count; i++) {
        const Value *text = value_as_text(run->arena, values.items[i]);
        FOR_ALTS (alt, each ? text : value_text(run->arena, value_summary(run->arena, text)))
            PUSH(run->arena, &words, alt->text);
    }
    return words;
}

static void run_tasks(StepRun *run, Str format)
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
    if (!reader)
        emit_gap(run->analysis, &run->process, run->site, "language",
                 str_format(run->arena, "stile reads no task files of the format '%.*s'",
                            STR_ARG(format)));
    else if (!follow_tasks(run->analysis, &run->process, run->site, reader, &request))
        run_argv(run, values_flatten(run->arena, field_values(run, FIELD_OTHERWISE)));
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
        run_git(run, text);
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
        run_tasks(run, text);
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
            run_code(run, subject, language->text);
        break;
    case STEP_CHDIR:
        process_chdir(run->analysis, process,
                      subject->origin.source ? subject
                                             : value_from(run->arena, subject, run->site));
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
        invoke(run, subject);
        break;
    default:
        FOR_ALTS (name, value_as_text(run->arena, subject))
            run_for_name(run, name->text);
    }
}

static void run_step(StepRun *run)
{
    Step step = (Step)run->term->op;
    if (step == STEP_THEN) {
        steps_run(run->frame, run->term->children);
        return;
    }
    Values subject = frame_evaluate(run->frame, run->term->children);
    Values flat = values_flatten(run->arena, subject);
    if (flat.count == 0)
        return;
    if (step <= STEP_CHMOD) {
        touch_files(run, flat);
    } else if (step <= STEP_LINK) {
        transfer_files(run, flat);
    } else if (step == STEP_PACK) {
        pack_files(run, flat);
    } else if (step == STEP_CONNECT) {
        connect_to(run, flat);
    } else if (step == STEP_RUN) {
        run_command(run, subject);
    } else {
        if (step == STEP_EVAL || step == STEP_SCRIPT)
            prepare_child(run);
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
        run_step(&run);
        if (cwd)
            frame->process->cwd = before;
    }
}
