#include "model/apply/guess.h"

#include "model/apply.h"
#include "model/files.h"
#include "model/nested.h"

typedef struct {
    Analysis *analysis;
    const Process *process;
    Site site;
    Values argv;
    size_t index;    /* of the word in hand */
    bool runs;       /* an earlier word is one such as `run` or `exec` */
    bool names;      /* or one such as `install` or `help`, which a program's mere name follows */
    bool is_wrapper; /* the rest has been run as a command */
    Taint taint;
} Guessing;

Supposition guess_begin(const Analysis *analysis)
{
    return (Supposition){analysis->files, analysis->links, analysis->effects.count,
                         work_stretch(analysis)};
}

static bool repeats(const Effect *a, const Effect *b)
{
    return a->kind == b->kind && a->arg_count == b->arg_count && a->recursive == b->recursive &&
           a->taint.kinds == b->taint.kinds && str_equal(a->name, b->name) &&
           str_equal(a->path, b->path) && str_equal(a->text, b->text) &&
           str_equal(a->host, b->host);
}

void guess_end(Analysis *analysis, Supposition before, size_t since)
{
    Effects *effects = &analysis->effects;
    size_t kept = before.effects;
    for (size_t i = before.effects; i < effects->count; i++) {
        size_t earlier = since;
        while (earlier < before.effects && !repeats(effects->items[earlier], effects->items[i]))
            earlier++;
        if (earlier == before.effects)
            effects->items[kept++] = effects->items[i];
    }
    size_t compared = (effects->count - before.effects) * (before.effects - since);
    effects->count = kept;
    analysis->files = before.files;
    analysis->links = before.links;
    work_set_aside(analysis, &before.done);
    budget_spend(analysis->budget, compared / 16);
}

Process guess_process(const Process *process, Guess guess)
{
    Process supposed = *process;
    supposed.guessed = guess > process->guessed ? guess : process->guessed;
    return supposed;
}

/* How likely it is that the arguments from this word on are a command. */
static Guess likelihood(const Guessing *guessing, Str word, Str before)
{
    size_t following = guessing->argv.count - 1 - guessing->index;
    bool ended = str_is(before, "--");
    if ((following == 0 && !ended) || !text_is_known(word))
        return GUESS_NONE;
    if (!command_is_modelled(guessing->analysis, word))
        return ended && guessing->runs && str_ends(word, STR(".sh")) ? GUESS_LIKELY : GUESS_NONE;
    if (guessing->names || (!ended && analysis_lists(guessing->analysis, "common-words", word)))
        return GUESS_REMOTE;
    /* It may be the value of an option, as in `--group sudo`. */
    if (!ended && str_at(before, 0) == '-' && !text_has(before, '='))
        return following > 1 ? GUESS_POSSIBLE : GUESS_REMOTE;
    return ended || guessing->runs ? GUESS_LIKELY : GUESS_POSSIBLE;
}

static void try_as_command(Guessing *guessing, const Value *word, Guess guess)
{
    Arena *arena = guessing->analysis->arena;
    Process process = guess_process(guessing->process, guess);
    Values command = {0};
    budget_spend(guessing->analysis->budget, guessing->argv.count / 8);
    for (size_t i = guessing->index; i < guessing->argv.count; i++)
        PUSH(arena, &command, command.count ? guessing->argv.items[i] : word);
    const Value *output = command_run(guessing->analysis, &process, guessing->site, command);
    if (guess == GUESS_LIKELY) {
        guessing->is_wrapper = true;
        guessing->taint = taint_join(guessing->taint, output->taint);
    }
}

static void try_as_file(Guessing *guessing, const Value *word, Str before)
{
    Analysis *analysis = guessing->analysis;
    Process process = guess_process(guessing->process, GUESS_REMOTE);
    /* After an option, a credential file is more likely the program's own key. */
    bool is_own = str_starts(before, STR("--")) || str_is(before, "-i");
    FOR_EACH (path, analysis->arena, files_resolve(analysis, &process, word)) {
        const Value *held = table_get(analysis->files, alt_of(path).text);
        if (!is_own && analysis_lists_path(analysis, "secret-files", alt_of(path).text))
            held = files_read(analysis, &process, guessing->site, path, 0);
        if (held)
            guessing->taint = taint_join(guessing->taint, taint_derived(held->taint));
    }
}

static void try_word(Guessing *guessing, const Value *word, Str before)
{
    Analysis *analysis = guessing->analysis;
    Site site = guessing->site;
    Str text = alt_of(word).text, attached = text;
    Str option = text_has(text, '=') && text.ptr[0] == '-' ? str_cut(&attached, '=') : before;
    bool is_value = str_at(option, 0) == '-';
    Process process = guess_process(guessing->process, GUESS_REMOTE);
    Guess guess;
    if (is_value && text_has(attached, ' ') &&
        analysis_lists(guessing->analysis, "command-options", option)) {
        process = guess_process(guessing->process, GUESS_POSSIBLE);
        const Value *code = value_text_like(analysis->arena, word, attached);
        nested_run(analysis, &process, site, nested_code(analysis, &process, site, LANG_SH, code),
                   (Values){0});
    } else if (str_starts(text, STR("http://")) || str_starts(text, STR("https://"))) {
        emit_connect(analysis, &process, site, word, NULL, NULL);
    } else if ((guess = likelihood(guessing, text, before))) {
        try_as_command(guessing, word, guess);
    } else if (text.len && text.ptr[0] != '-' && !text_has(text, ' ')) {
        try_as_file(guessing, word, before);
    }
}

const Value *guess_arguments(Analysis *analysis, const Process *process, Site site, Values argv,
                             Taint given)
{
    Guessing guessing = {analysis, process, site, argv, .taint = taint_derived(given)};
    Supposition before = guess_begin(analysis);
    while (++guessing.index < argv.count && !guessing.is_wrapper &&
           process->guessed <= GUESS_LIKELY) {
        const Value *word = argv.items[guessing.index];
        FOR_EACH (one, analysis->arena, word)
            FOR_ALTS (previous, argv.items[guessing.index - 1])
                try_word(&guessing, one, previous->text);
        Str text = alt_of(word).text;
        if (guessing.index + 1 < argv.count && is_alpha(str_at(text, 0))) {
            guessing.names |= !guessing.runs && analysis_lists(analysis, "naming-words", text);
            guessing.runs |= analysis_lists(analysis, "running-words", text);
        }
    }
    guess_end(analysis, before, before.effects);
    return value_hole(analysis->arena, HOLE_OUTPUT, guessing.taint);
}
