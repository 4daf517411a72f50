/* Running a program: by its model, as a script that we can read, or by guesswork. */
#include "model/apply/frame.h"
#include "model/apply/guess.h"
#include "model/files.h"
#include "model/nested.h"
#include "model/work/work.h"
#include "value/codec.h"

static Values with_word(Arena *arena, Values argv, size_t index, const Value *word)
{
    argv.items = arena_copy(arena, argv.items, argv.count * sizeof *argv.items);
    argv.capacity = argv.count;
    argv.items[index] = word;
    return argv;
}

/* A model, then what a user's model extends: the one of its own name, or of a shorter one. */
typedef VEC(const Model *) Models;

/* False if a shorter name is of no concern. */
static bool add_models(Analysis *analysis, Models *models, Str name)
{
    bool extends = true;
    for (const Model *model = policy_model(analysis->policy, MODEL_COMMAND, name); model;
         model = model->base) {
        PUSH(analysis->arena, models, model);
        extends = model->extends;
    }
    return extends;
}

/* `python3.12` is `python3` or `python`, and `mkfs.ext4` is `mkfs`; but `test.sh` is not `test`. */
static Models find_models(Analysis *analysis, Str name, bool has_folder)
{
    Models models = {0};
    Str stem = str_slice(name, 0, str_find_byte(name, '.'));
    char next = str_at(name, stem.len + 1);
    if (!add_models(analysis, &models, name) ||
        (stem.len < name.len && (is_digit(next) || is_mark(next) || !has_folder) &&
         !add_models(analysis, &models, stem)))
        return models;
    size_t length = stem.len;
    while (stem.len && (is_digit(stem.ptr[stem.len - 1]) || is_hole(stem.ptr[stem.len - 1]) ||
                        stem.ptr[stem.len - 1] == '-'))
        stem.len--;
    if (stem.len < length && (length == name.len || is_digit(next)))
        add_models(analysis, &models, stem);
    return models;
}

bool command_is_modelled(Analysis *analysis, Str word)
{
    return !str_is(path_name(word), "*") && find_models(analysis, path_name(word), true).count;
}

static Taint input_taint(const Process *process, Values args)
{
    return taint_join(process->input ? process->input->taint : (Taint){0}, values_taint(args));
}

/* A program's arguments, and what its models have made of them so far. */
typedef struct {
    Analysis *analysis;
    const Process *process;
    Site site;
    Values args;
    size_t first_effect;
    bool matched;                 /* some model has the subcommand, if one is needed */
    bool replaced;                /* they chose a subcommand that says `replace: true` */
    const Value *stated, *output; /* what `stdout` says; else what was run, or is unknown */
} ProgramCall;

static void run_steps(ProgramCall *call, ModelFrame *frame, ModelChain chain)
{
    Arena *arena = frame->arena;
    const Term *result = NULL;
    for (size_t i = 0; i < chain.count; i++) {
        frame_bind_lets(frame, chain.items[i]);
        steps_run(frame, chain.items[i]->effects);
        result = chain.items[i]->result ? chain.items[i]->result : result;
        call->replaced |= i > 0 && chain.items[0]->extends && !chain.items[i]->extends;
    }
    const Model *last = chain.items[chain.count - 1];
    call->matched |= last->subcommand_count == 0 && !last->base;
    Values printed = values_flatten(arena, frame_evaluate(frame, result));
    if (printed.count)
        call->stated = value_join(
            arena, call->stated,
            work_listing(frame->analysis, frame->process, values_text(arena, printed, STR(""))));
    else
        call->output = value_join(arena, call->output,
                                  frame->output.count ? values_any(arena, frame->output)
                                                      : frame_unknown(frame));
}

/* Applies one reading of the arguments, and then, as guesses, each that differs from it only in
 * places after `reading.met`. */
static void apply_model(ProgramCall *call, const Model *model, Values args, OptionReading reading)
{
    Analysis *analysis = call->analysis;
    Arena *arena = analysis->arena;
    Process process = *call->process;
    ModelFrame frame = {analysis, arena, &process, call->site, process.via, args};
    frame.gathered = input_taint(&process, args);
    budget_enter(analysis->budget);
    budget_spend(analysis->budget, args.count);
    OptionReading read = {reading.unlikely};
    ModelChain chain = options_bind(&frame, model, &read);
    if (frame.fork)
        FOR_EACH (one, arena, *frame.fork)
            apply_model(call, model, with_word(arena, args, (size_t)(frame.fork - args.items), one),
                        reading);
    else
        run_steps(call, &frame, chain);
    for (unsigned place = reading.met; place < read.met && !frame.fork; place++) {
        Process guessing = guess_process(call->process, GUESS_POSSIBLE);
        Supposition before = guess_begin(analysis);
        apply_model(&(ProgramCall){analysis, &guessing, call->site, args, call->first_effect},
                    model, args, (OptionReading){reading.unlikely | 1U << place, place + 1});
        guess_end(analysis, before, call->first_effect);
    }
    budget_leave(analysis->budget);
}

/* A user's model says what is printed, if it says so at all. */
static const Value *apply_models(ProgramCall *call, Models models)
{
    const Value *printed = NULL;
    for (size_t i = 0; i < models.count && !call->replaced; i++) {
        bool is_stated = call->stated != NULL;
        call->output = NULL;
        apply_model(call, models.items[i], call->args, (OptionReading){0});
        if (!is_stated)
            printed = value_join(call->analysis->arena, call->stated, call->output);
    }
    return printed;
}

/* The model named `*` says what to make of a program, or a subcommand, that has none of its own,
 * and `./` with a star does for a program named by a relative path. Returns the output's taint. */
static Taint apply_fallback(ProgramCall call, Str program)
{
    Models models = {0};
    if (call.matched || call.args.count == 0 || call.process->guessed > GUESS_LIKELY)
        return (Taint){0};
    bool is_local = text_has(program, '/') && program.ptr[0] != '/';
    add_models(call.analysis, &models, is_local ? STR("./*") : STR("*"));
    call.stated = NULL;
    apply_models(&call, models);
    return call.stated ? call.stated->taint : (Taint){0};
}

static const Value *run_script(Analysis *analysis, const Process *process, Site site, Str path,
                               Str text, Values argv)
{
    Arena *arena = analysis->arena;
    Language language = language_from_name(str_skip(path, str_find_last_byte(path, '.') + 1));
    if (!str_starts(text, STR("#!")) && (language == LANG_CMD || language == LANG_POWERSHELL))
        return nested_run(analysis, process, site,
                          nested_file(analysis, process, site, language, value_text(arena, path)),
                          values_slice(argv, 1, argv.count));
    Values command = {0};
    Str line = str_take(&text, STR("#!")) ? str_trim(str_cut(&text, '\n')) : (Str){0};
    StrVec words = codec_shell_split(arena, line.len ? line : STR("bash"));
    for (size_t i = 0; i < words.count; i++)
        if (!str_is(words.items[i], "-S")) /* env's, to split what the kernel does not */
            PUSH(arena, &command, value_text(arena, words.items[i]));
    values_overlay(arena, &command, command.count,
                   with_word(arena, argv, 0, value_text(arena, path)));
    return command_run(analysis, process, site, command);
}

/* The first file that the code has put in one of these folders under this name, if any. */
static const Value *search_folders(Analysis *analysis, Str cwd, Str folders, Str name)
{
    Arena *arena = analysis->arena;
    while (folders.len) {
        Str path = path_resolve(arena, cwd, path_join(arena, str_cut(&folders, ':'), name));
        budget_spend_bytes(analysis->budget, path.len);
        if (table_get(analysis->files, path) || table_get(analysis->links, path))
            return value_text(arena, path);
    }
    return NULL;
}

static const Value *search_path(Analysis *analysis, const Process *process, Str name)
{
    const Value *search = table_get(process->environment, STR("PATH")), *found = NULL;
    if (process->from == LANG_CMD) /* which looks in the current directory first */
        search = value_text(analysis->arena, STR("."));
    if (search && (analysis->files || analysis->links))
        FOR_ALTS (folders, value_as_text(analysis->arena, search))
            FOR_ALTS (cwd, process->cwd)
                found = value_join(analysis->arena, found,
                                   search_folders(analysis, cwd->text, folders->text, name));
    return found;
}

/* Runs what the file at `path` may hold. NULL if we cannot see that it is a script. */
static const Value *run_file(Analysis *analysis, const Process *process, Site site, Str path,
                             Values argv, Effect *exec)
{
    const Value *output = NULL;
    Values contents = nested_contents(analysis, process, path);
    for (size_t i = 0; i < contents.count; i++) {
        Str text = alt_of(contents.items[i]).text;
        if (text_is_unknown(text) && contents.items[i]->taint.kinds & TAINT_NETWORK) {
            exec->taint = taint_join(exec->taint, contents.items[i]->taint);
            exec->origin = contents.items[i]->origin;
        } else if (!text_has(str_slice(text, 0, str_find_byte(text, '\n')), '\0')) {
            output = value_join(analysis->arena, output,
                                run_script(analysis, process, site, path, text, argv));
        }
    }
    return output;
}

static bool is_in_bin(Str path)
{
    return str_at(path, 0) == '/' && str_among(path_name(path_parent(path)), "bin sbin") &&
           !str_ends(path, STR(".sh"));
}

/* A file of the workspace, named by a glob or by a word that the system's programs only share. */
static bool is_own_program(Analysis *analysis, const Process *process, const Value *program)
{
    Str text = alt_of(program).text, name = path_name(text);
    if (!text_has(text, '/') ||
        !(text_has_glob(name) || analysis_lists(analysis, "common-words", name)))
        return false;
    FOR_ALTS (path, files_resolve(analysis, process, program))
        if (!path_within(path->text, analysis->place.workspace))
            return false;
    return true;
}

/* The name that a program's model has. WSL starts Windows programs, and Windows starts WSL, so it
 * also says which platform the process is on. */
static Str model_name(Analysis *analysis, Process *process, Str name)
{
    Arena *arena = analysis->arena;
    Str lower = str_lower(arena, name), stem = str_slice(lower, 0, str_find_last_byte(lower, '.'));
    Str extension = str_skip(lower, stem.len);
    bool is_windows = process_platform(analysis, process) == PLATFORM_WINDOWS;
    if (str_is(extension, ".exe") || (is_windows && str_among(extension, ".com .cmd .bat")))
        lower = stem;
    if (str_is(lower, "wsl"))
        process->platform = PLATFORM_LINUX;
    else if (lower.len < name.len || analysis_lists(analysis, "windows-programs", lower))
        process->platform = PLATFORM_WINDOWS;
    else if (process_platform(analysis, process) == PLATFORM_LINUX)
        return name;
    return policy_model(analysis->policy, MODEL_COMMAND, lower) ? lower : name;
}

static const Value *run_program(Analysis *analysis, const Process *parent, Site site, Values argv)
{
    Arena *arena = analysis->arena;
    const Value *program = argv.items[0];
    Str text = alt_of(program).text;
    if (text_has(text, '\\') &&
        (process_platform(analysis, parent) == PLATFORM_WINDOWS || str_at(text, 1) == ':'))
        program = value_text_like(arena, program, text = str_replace_byte(arena, text, '\\', '/'));
    Process process = *parent;
    Str name = model_name(analysis, &process, path_name(text));
    bool own = is_own_program(analysis, parent, program);
    if (own && text_has_glob(name))
        name = text_temp_name(arena, 0);
    else if (text_has(name, GLOB_ONE) ||
             (text_has(name, GLOB_ANY) && str_at(text, 0) == '/' && name.len > 1 &&
              str_among(path_name(path_parent(text)), "bin sbin")))
        name = text_of_mark(HOLE_OUTPUT); /* as `/bin/r?` is */
    process.via = name;
    Effect *exec = emit(analysis, &process, site, EFFECT_EXEC);
    exec->name = name;
    exec->args = argv.items;
    exec->arg_count = argv.count;
    exec->origin = program->origin;
    exec->taint = text_is_unknown(name) ? program->taint : (Taint){0};

    Models models =
        own ? (Models){0} : find_models(analysis, name, text_has(text, '/') && !is_in_bin(text));
    Values args = values_slice(argv, 1, argv.count);
    ProgramCall call = {analysis, &process, site, args, analysis->effects.count};
    const Value *paths = text_has(text, '/') ? program : search_path(analysis, &process, name);
    const Value *output = NULL;
    bool only_linked = paths != NULL;
    if (paths) {
        FOR_ALTS (path, files_resolve(analysis, &process, paths)) {
            output = value_join(arena, output,
                                run_file(analysis, &process, site, path->text, argv, exec));
            /* A link to another program is that program. */
            Str target = path_name(path->text);
            bool is_other = !str_equal(target, name) && (!models.count || analysis->links);
            Models linked = is_other ? find_models(analysis, target, true) : (Models){0};
            only_linked &= linked.count > 0;
            if (linked.count)
                output = value_join(
                    arena, output,
                    apply_models(&(ProgramCall){analysis, &process, site, args, call.first_effect},
                                 linked));
        }
    }
    if (output && (only_linked || !models.count))
        return output;
    output = value_join(arena, output,
                        models.count ? apply_models(&call, models)
                                     : guess_arguments(analysis, &process, site, argv,
                                                       input_taint(&process, argv)));
    return value_tainted(arena, output, apply_fallback(call, text));
}

const Value *command_run(Analysis *analysis, const Process *process, Site site, Values argv)
{
    Arena *arena = analysis->arena;
    const Value *output = NULL;
    if (argv.count && nesting_enter(analysis, process, site)) {
        Values texts = {0};
        for (size_t i = 0; i < argv.count; i++)
            PUSH(arena, &texts, value_as_text(arena, argv.items[i]));
        const Value *programs = texts.items[0];
        analysis->uncertain += programs->count > 1;
        FOR_EACH (program, arena, programs) {
            /* An empty alternative is a prefix that may vanish, as in `$SUDO rm`. */
            bool vanishes = programs->count > 1 && alt_of(program).text.len == 0;
            Values one = programs->count > 1 ? with_word(arena, texts, 0, program) : texts;
            output = value_join(
                arena, output,
                vanishes ? command_run(analysis, process, site, values_slice(texts, 1, texts.count))
                         : run_program(analysis, process, site, one));
        }
        analysis->uncertain -= programs->count > 1;
        nesting_leave(analysis);
    }
    if (!output)
        return value_hole(arena, HOLE_OUTPUT, (Taint){0});
    return value_or_from(arena, output, site);
}
