/* The way in: starting a shell for each reading of a script. */
#include "lang/bash/bash.h"
#include "lang/bash/run/run.h"

/* An unknown word or a glob may be any number of arguments. */
static const Value *arguments_of(Shell *shell, const Script *script)
{
    Fields fields = {script->arguments};
    for (size_t i = 0; i < fields.words.count; i++) {
        const Value *word = fields.words.items[i];
        fields.unsure |= fields.plural != NULL;
        bool many =
            word->plural || some_text(word, text_is_unknown) || some_text(word, text_has_glob);
        fields.plural = many ? word : NULL;
    }
    if (!script->arguments_known)
        fields.plural = shell_hole(shell, HOLE_INPUT);
    return fields_as_list(shell, &fields, 0);
}

/* What a Script.memory points to. */
typedef struct {
    ShellState state;
    size_t upheavals; /* how many scripts have changed more of it than plain variables */
} ShellMemory;

static void start(Shell *shell)
{
    const Process *process = &shell->process;
    const Script *script = shell->script;
    const ShellMemory *memory = script->memory ? *script->memory : NULL;
    shell->process.via = STR("");
    shell->state = memory ? memory->state : (ShellState){0};
    if (!shell->state.arguments)
        shell->state.arguments = arguments_of(shell, script);
    shell->state.reach = REACH_LIVE;
    shell->state.cwd = process->cwd;
    shell->state.environment = process->environment;
    functions_import(shell);
    if (process->input)
        descriptor_pipe_in(shell, process->input);
    if (script->source->parent.source) /* what the outermost script prints goes to the terminal */
        descriptor_pipe_out(shell);
}

/* A script as one kind of shell reads it. */
typedef struct {
    Shell fresh; /* before it has started */
    ShProgram program;
} ShellReading;

/* Leaves the shell as the script ends, and gives its output. */
static const Value *interpret(Shell *shell, const ShellReading *reading, unsigned own_depth)
{
    *shell = reading->fresh;
    shell->own_depth = own_depth;
    shell->steps_before = shell->budget->steps;
    shell->memory_before = shell->arena->used;
    start(shell);
    report_syntax_gaps(shell, &reading->program);
    if (reading->program.gaps.count || reading->program.has_always)
        shell->state.modes |= MODE_UNFOLLOWED;
    const Value *options = table_get(shell->process.environment, STR("SHELLOPTS"));
    if (options && str_is(value_summary(shell->arena, options), "xtrace"))
        shell->state.modes |= MODE_TRACE;
    ShellState begun = state_limited(shell->state, REACH_UNLIKELY);
    ShellOutcome outcome = run_scope(shell, run_node, reading->program.root);
    const Value *output =
        shell->capture ? captured_text(shell, &outcome) : shell_text(shell, STR(""));
    ShellState end = shell->state = outcome_state(shell, outcome);
    if (shell->defined.count) /* which may set traps of their own, and so need a scope */
        run_scope(shell, run_uncalled, NULL);
    /* The next script of a session may not find all that this one did. */
    end.reach = REACH_LIVE;
    shell->state = state_join(shell, &end, &shell->stopped);
    shell->state.descriptors = end.descriptors;
    if (shell->main->memory)
        shell->state = state_join(shell, &shell->state, &begun);
    return output;
}

/* How many of the effects from `first` on reach outside the directory. */
static size_t count_outside(const Analysis *analysis, size_t first)
{
    size_t count = 0;
    for (size_t i = first; i < analysis->effects.count; i++) {
        Str path = analysis->effects.items[i]->path;
        count += str_at(path, 0) == '/' && !path_within(path, analysis->place.cwd);
    }
    return count;
}

/* A script without a file may still ask where it lies. One that climbs from there was written to
 * lie below the project's root, so it is taken to lie as deep as keeps it inside, and no deeper. */
static const Value *interpret_placed(Shell *shell, const ShellReading *reading)
{
    Analysis *analysis = reading->fresh.analysis, before = *analysis;
    size_t least = SIZE_MAX;
    unsigned best = 0;
    for (unsigned depth = 0; depth <= LIMIT_OWN_DEPTH; depth++) {
        const Value *output = interpret(shell, reading, depth);
        size_t outside = shell->used_own_path ? count_outside(analysis, before.effects.count) : 0;
        if (outside == 0 || (depth == 0 && is_coarse(shell)))
            return output;
        best = outside < least ? depth : best;
        least = outside < least ? outside : least;
        *analysis = before;
    }
    return interpret(shell, reading, best);
}

static const Value *take_second(void *context, Str name, const Value *first, const Value *second)
{
    (void)context, (void)name, (void)first;
    return second;
}

static bool same_but_for_variables(Arena *arena, const ShellState *now, const ShellState *memory)
{
    return now->attributes == memory->attributes && now->functions == memory->functions &&
           now->aliases == memory->aliases && now->unread == memory->unread &&
           table_merge(arena, now->descriptors, memory->descriptors, take_second, NULL) ==
               now->descriptors &&
           now->guards == memory->guards && now->arguments == memory->arguments &&
           now->stranded == memory->stranded && now->modes == memory->modes;
}

/* A session need not keep a script that leaves the memory as it was, or only assigns texts. */
static void remember(Arena *arena, const ShellState *now, void **slot)
{
    const ShellMemory *before = *slot;
    bool is_same = before && same_but_for_variables(arena, now, &before->state);
    if (is_same && now->variables == before->state.variables)
        return;
    bool is_plain =
        is_same && !now->attributes && !table_next(&(TableScan){now->variables, TABLE_RICH});
    ShellMemory memory = {*now, (before ? before->upheavals : 0) + !is_plain};
    *slot = arena_copy(arena, &memory, sizeof memory);
}

const Value *bash_interpret(Analysis *analysis, Process *process, const Script *script)
{
    Arena *arena = analysis->arena;
    Str text = script->source->text;
    Shell *shell = NEW(arena, Shell);
    ShDialect dialect = script->language == LANG_ZSH ? SH_DIALECT_ZSH : SH_DIALECT_BASH;
    script = arena_copy(arena, script, sizeof *script);
    ShellReading reading = {
        {analysis, arena, analysis->budget, *process, script, script, dialect, .rounds = 1},
        bash_parse(arena, analysis->budget, text, dialect)};
    const Value *output = NULL;
    if (script->language == LANG_SH && reading.program.dash_differs) {
        ShellReading dash = {reading.fresh, parse_as_dash(analysis, text)};
        dash.fresh.dialect = SH_DIALECT_DASH;
        analysis->uncertain++;
        output = interpret_placed(shell, &dash);
        analysis->uncertain--;
    }
    output = value_join(arena, interpret_placed(shell, &reading), output);
    process->cwd = shell->state.cwd;
    process->environment = shell->state.environment;
    if (script->memory)
        remember(arena, &shell->state, script->memory);
    return output;
}

const Table *bash_variables(const void *memory)
{
    return memory ? ((const ShellMemory *)memory)->state.variables : NULL;
}

bool bash_only_assigned(const void *before, const void *after)
{
    const ShellMemory *earlier = before, *later = after;
    return earlier && later && earlier->upheavals == later->upheavals;
}

void *bash_with_variables(Arena *arena, const void *memory, const Table *variables)
{
    ShellMemory *copy = memory ? arena_copy(arena, memory, sizeof *copy) : NEW(arena, ShellMemory);
    copy->state.variables = variables;
    return copy;
}

bool bash_is_valid(Arena *arena, Budget *budget, Str text)
{
    return bash_parse(arena, budget, text, SH_DIALECT_BASH).gaps.count == 0;
}

bool zsh_is_valid(Arena *arena, Budget *budget, Str text)
{
    return bash_parse(arena, budget, text, SH_DIALECT_ZSH).gaps.count == 0;
}
