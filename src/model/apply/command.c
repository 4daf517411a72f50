/* Running a program: by its model, as a script that we can read, or by guesswork. */
#include "model/apply/frame.h"
#include "model/files.h"
#include "model/nested.h"
#include "value/codec.h"

static Values words_from(Values argv, size_t start)
{
    size_t count = argv.count - start;
    return (Values){argv.items + start, count, count};
}

static Values with_word(Arena *arena, Values argv, size_t index, const Value *word)
{
    argv.items = arena_copy(arena, argv.items, argv.count * sizeof *argv.items);
    argv.capacity = argv.count;
    argv.items[index] = word;
    return argv;
}

/* `python3.12` is `python3` or `python`, and `mkfs.ext4` is `mkfs`; but `test.sh` is not `test`. */
static const Model *find_model(Analysis *analysis, Str name, bool has_folder)
{
    const Model *model = policy_model(analysis->policy, MODEL_COMMAND, name);
    Str stem = str_slice(name, 0, str_find_byte(name, '.'));
    char next = str_at(name, stem.len + 1);
    if (!model && stem.len < name.len && (is_digit(next) || is_mark(next) || !has_folder))
        model = policy_model(analysis->policy, MODEL_COMMAND, stem);
    if (model)
        return model;
    size_t length = stem.len;
    while (stem.len && (is_digit(stem.ptr[stem.len - 1]) || is_hole(stem.ptr[stem.len - 1]) ||
                        stem.ptr[stem.len - 1] == '-'))
        stem.len--;
    bool versioned = stem.len < length && (length == name.len || is_digit(next));
    return versioned ? policy_model(analysis->policy, MODEL_COMMAND, stem) : NULL;
}

static Taint input_taint(const Process *process, Values args)
{
    Taint taint = process->input ? process->input->taint : (Taint){0};
    for (size_t i = 0; i < args.count; i++)
        taint = taint_join(taint, args.items[i]->taint);
    return taint;
}

static const Value *apply_model(Analysis *analysis, const Process *parent, Site site,
                                const Model *model, Values args);

/* The model named `*` says what to make of a program, or a subcommand, that has none of its own. */
static void apply_fallback(Analysis *analysis, const Process *process, Site site, Values args)
{
    const Model *model = policy_model(analysis->policy, MODEL_COMMAND, STR("*"));
    if (model && args.count && model->subcommand_count == 0)
        apply_model(analysis, process, site, model, args);
}

static const Value *apply_model(Analysis *analysis, const Process *parent, Site site,
                                const Model *model, Values args)
{
    Arena *arena = analysis->arena;
    Process process = *parent;
    Frame frame = {
        analysis, arena, &process, site, parent->via, args, .gathered = input_taint(parent, args)};
    budget_spend(analysis->budget, args.count);
    size_t fork = NOT_FOUND;
    ModelChain chain = options_bind(&frame, model, &fork);
    if (fork != NOT_FOUND) {
        const Value *output = NULL;
        budget_enter(analysis->budget);
        for (size_t i = 0; i < args.items[fork]->count; i++) {
            Values chosen = with_word(arena, args, fork, value_alt(arena, args.items[fork], i));
            output = value_join(arena, output, apply_model(analysis, parent, site, model, chosen));
        }
        budget_leave(analysis->budget);
        return output;
    }

    const Term *result = NULL;
    for (size_t i = 0; i < chain.count; i++) {
        frame_bind_lets(&frame, chain.items[i]);
        steps_run(&frame, chain.items[i]->effects);
        result = chain.items[i]->result ? chain.items[i]->result : result;
    }
    if (chain.items[chain.count - 1]->subcommand_count)
        apply_fallback(analysis, parent, site, args);
    Values printed = values_flatten(arena, frame_evaluate(&frame, result));
    if (printed.count)
        return value_join_texts(arena, printed.items, printed.count, STR(""));
    return frame.output.count ? values_any(arena, frame.output) : frame_unknown(&frame);
}

static bool is_option_in(Analysis *analysis, const char *list, Str option)
{
    return str_at(option, 0) == '-' &&
           policy_list_has(analysis->policy, analysis->arena, str_of(list), option);
}

/* Tries one argument of an unmodelled program as an output, code, a URL, a command or a credential
 * file. */
static void guess_at(Analysis *analysis, const Process *process, Site site, Values argv,
                     size_t index, Taint *taint)
{
    const Value *word = argv.items[index];
    Str text = word->alts[0].text;
    Str before = argv.items[index - 1]->alts[0].text, attached = text;
    Str option = text_has(text, '=') && text.ptr[0] == '-' ? str_cut(&attached, '=') : before;
    const Value *value = value_text_like(analysis->arena, word, attached);
    if (is_option_in(analysis, "output-options", option) && !text_has(attached, ':')) {
        files_write(analysis, process, site, value, NULL, 0);
    } else if (is_option_in(analysis, "command-options", option) && text_has(attached, ' ')) {
        nested_run(analysis, process, site, nested_code(analysis, process, site, LANG_SH, value),
                   (Values){0});
    } else if (str_starts(text, STR("http://")) || str_starts(text, STR("https://"))) {
        emit_connect(analysis, process, site, word, NULL, NULL);
    } else if ((index + 1 < argv.count || str_is(before, "--")) && text_is_known(text) &&
               policy_model(analysis->policy, MODEL_COMMAND, path_name(text))) {
        command_run(analysis, process, site, words_from(argv, index));
    } else if (text.len && text.ptr[0] != '-' && !text_has(text, ' ')) {
        Str path = files_resolve(analysis, process, word)->alts[0].text;
        const Value *written = table_get(analysis->files, path);
        *taint = written ? taint_join(*taint, written->taint) : *taint;
        /* After an option, such a file is more likely the program's own key. */
        if (!(str_starts(before, STR("--")) || str_is(before, "-i")) &&
            policy_list_has_path(analysis->policy, analysis->arena, STR("secret-files"), path,
                                 &analysis->place))
            *taint = taint_join(*taint, files_read(analysis, process, site, word, 0)->taint);
    }
}

static const Value *guess(Analysis *analysis, const Process *process, Site site, Values argv)
{
    Taint taint = input_taint(process, argv);
    Process guessing = *process;
    guessing.guessed = true;
    const Table *files = analysis->files, *links = analysis->links;
    for (size_t i = 1; i < argv.count && !process->guessed; i++)
        guess_at(analysis, &guessing, site, argv, i, &taint);
    analysis->files = files;
    analysis->links = links;
    if (!process->guessed)
        apply_fallback(analysis, process, site, words_from(argv, 1));
    return value_hole(analysis->arena, HOLE_OUTPUT, taint_derived(taint));
}

static const Value *run_script(Analysis *analysis, const Process *process, Site site, Str path,
                               Str text, Values argv)
{
    Arena *arena = analysis->arena;
    Values command = {0};
    StrVec words = {0};
    if (str_take(&text, STR("#!")))
        words = codec_shell_split(arena, str_cut(&text, '\n'));
    if (words.count == 0)
        PUSH(arena, &words, STR("bash"));
    for (size_t i = 0; i < words.count; i++)
        if (!str_is(words.items[i], "-S")) /* env's, to split what the kernel does not */
            PUSH(arena, &command, value_text(arena, words.items[i]));
    PUSH(arena, &command, value_text(arena, path));
    for (size_t i = 1; i < argv.count; i++)
        PUSH(arena, &command, argv.items[i]);
    return command_run(analysis, process, site, command);
}

/* The file that the code has put where this name would be looked up, if any. */
static const Value *search_path(Analysis *analysis, const Process *process, Str name)
{
    Arena *arena = analysis->arena;
    const Value *search = table_get(process->environment, STR("PATH"));
    Str folders = search ? value_as_text(arena, search)->alts[0].text : (Str){0};
    while (folders.len && (analysis->files || analysis->links)) {
        const Value *path = value_text(arena, path_join(arena, str_cut(&folders, ':'), name));
        Str plain = path_resolve(arena, process->cwd->alts[0].text, path->alts[0].text);
        budget_spend_bytes(analysis->budget, plain.len);
        if (table_get(analysis->files, plain) || table_get(analysis->links, plain))
            return path;
    }
    return NULL;
}

/* Runs what the file at `path` may hold. NULL if we cannot see that it is a script. */
static const Value *run_file(Analysis *analysis, const Process *process, Site site, Str path,
                             Values argv, Effect *exec)
{
    const Value *output = NULL;
    Values contents = nested_contents(analysis, process, path);
    for (size_t i = 0; i < contents.count; i++) {
        Str text = contents.items[i]->alts[0].text;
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
    Str text = program->alts[0].text, name = path_name(text);
    if (!text_has(text, '/') ||
        !(text_has_glob(name) ||
          policy_list_has(analysis->policy, analysis->arena, STR("common-words"), name)))
        return false;
    const Value *paths = files_resolve(analysis, process, program);
    return paths->count == 1 && path_within(paths->alts[0].text, analysis->place.workspace);
}

static const Value *run_program(Analysis *analysis, const Process *parent, Site site, Values argv)
{
    Arena *arena = analysis->arena;
    const Value *program = argv.items[0];
    Str text = program->alts[0].text, name = path_name(text);
    bool own = is_own_program(analysis, parent, program);
    if (own && text_has_glob(name))
        name = text_temp_name(arena, 0);
    else if (text_has(name, GLOB_ONE) ||
             (text_has(name, GLOB_ANY) && str_at(text, 0) == '/' && name.len > 1 &&
              str_among(path_name(path_parent(text)), "bin sbin")))
        name = value_hole(arena, HOLE_OUTPUT, (Taint){0})->alts[0].text; /* as `/bin/r?` is */
    Process process = *parent;
    process.via = name;
    Effect *exec = emit(analysis, &process, site, EFFECT_EXEC);
    exec->name = name;
    exec->args = argv.items;
    exec->arg_count = argv.count;
    exec->origin = program->origin;
    exec->taint = text_is_unknown(name) ? program->taint : (Taint){0};

    const Model *model =
        own ? NULL : find_model(analysis, name, text_has(text, '/') && !is_in_bin(text));

    const Value *paths = text_has(text, '/') ? program : search_path(analysis, &process, name);
    const Value *output = NULL;
    paths = paths ? files_resolve(analysis, &process, paths) : NULL;
    for (size_t i = 0; paths && i < paths->count; i++) {
        Str path = paths->alts[i].text;
        output = value_join(arena, output, run_file(analysis, &process, site, path, argv, exec));
        const Model *linked =
            str_equal(path_name(path), name) ? NULL : find_model(analysis, path_name(path), true);
        if (linked && (!model || analysis->links))
            model = linked;
    }
    if (model)
        return value_join(arena, output,
                          apply_model(analysis, &process, site, model, words_from(argv, 1)));
    return output ? output : guess(analysis, &process, site, argv);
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
        for (size_t i = 0; i < programs->count; i++) {
            /* An empty alternative is a prefix that may vanish, as in `$SUDO rm`. */
            bool vanishes = programs->count > 1 && programs->alts[i].text.len == 0;
            Values one = with_word(arena, texts, 0, value_alt(arena, programs, i));
            output =
                value_join(arena, output,
                           vanishes ? command_run(analysis, process, site, words_from(texts, 1))
                                    : run_program(analysis, process, site, one));
        }
        analysis->uncertain -= programs->count > 1;
        nesting_leave(analysis);
    }
    if (!output)
        return value_hole(arena, HOLE_OUTPUT, (Taint){0});
    return output->origin.source ? output : value_from(arena, output, site);
}
