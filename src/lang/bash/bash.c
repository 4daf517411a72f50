/* The way in: starting a shell, and running a script, or code within it, in that shell. */
#include "lang/bash/bash.h"
#include "lang/bash/command.h"
#include "lang/bash/redirect.h"

/* What a persistent shell carries from one script to the next. */
typedef struct {
    State state;
    unsigned serial;
} Memory;

const Script *script_derived(Shell *shell, Site site, Str text, const Value *value)
{
    Source *source = NEW(shell->arena, Source);
    *source = (Source){text, .parent = site, .origin = value->origin};
    return arena_copy(shell->arena, &(Script){LANG_BASH, source, value->taint}, sizeof(Script));
}

void report_gaps(Shell *shell, const ShProgram *program)
{
    for (size_t i = 0; i < program->gaps.count; i++) {
        const ShGap *gap = &program->gaps.items[i];
        Process process = shell_process(shell);
        emit_gap(shell->analysis, &process, site_of(shell, gap->span), "syntax",
                 str_of(gap->cause));
    }
}

static ShProgram parse_as_dash(Analysis *analysis, Str text)
{
    ShProgram program = bash_parse(analysis->arena, analysis->budget, text, SH_DIALECT_DASH);
    program.gaps.count = 0; /* dash stops at what only bash understands */
    return program;
}

/* Nested code can read differently in dash although the script around it does not. */
static Outcome run_both_readings(Shell *shell, const ShProgram *program)
{
    State before = shell->state;
    shell->analysis->uncertain++;
    Outcome outcome = run_node(shell, program->root);
    shell->state = before;
    Outcome other =
        run_node(shell, parse_as_dash(shell->analysis, shell->script->source->text).root);
    shell->analysis->uncertain--;
    outcome_add(shell, &outcome, &other);
    return outcome;
}

static Outcome run_nested(Shell *shell, Site site, const Script *script)
{
    Process process = shell_process(shell);
    if (!nesting_enter(shell->analysis, &process, site))
        return outcome_of(shell, TRUTH_MAYBE);
    const Script *outer = shell->script;
    shell->script = script;
    ShProgram program =
        bash_parse(shell->arena, shell->budget, script->source->text, shell->dialect);
    report_gaps(shell, &program);
    bool differs = shell->may_be_dash && shell->dialect == SH_DIALECT_BASH && program.dash_differs;
    Outcome outcome = differs ? run_both_readings(shell, &program) : run_node(shell, program.root);
    shell->script = outer;
    nesting_leave(shell->analysis);
    return outcome;
}

Outcome run_scripts(Shell *shell, Site site, Scripts scripts, bool partial)
{
    State before = shell->state;
    Outcome result = partial ? outcome_of(shell, TRUTH_MAYBE) : (Outcome){0};
    unsigned doubt = scripts.count + partial > 1;
    shell->analysis->uncertain += doubt;
    for (size_t i = 0; i < scripts.count; i++) {
        shell->state = before;
        Outcome outcome = run_nested(shell, site, &scripts.items[i]);
        outcome_add(shell, &result, &outcome);
    }
    shell->analysis->uncertain -= doubt;
    return result;
}

Outcome run_code(Shell *shell, Site site, Str via, const Value *code)
{
    Process process = shell_process(shell);
    process.via = via;
    Scripts scripts =
        nested_code(shell->analysis, &process, site, LANG_BASH, shell_export(shell, code));
    return run_scripts(shell, site, scripts, scripts.count < code->count);
}

/* Uncalled functions may set traps of their own, so they too need a scope. */
static Outcome run_uncalled(Shell *shell, const ShNode *unused)
{
    (void)unused;
    functions_run_uncalled(shell);
    return outcome_of(shell, TRUTH_MAYBE);
}

static void start(Shell *shell, const Process *process, const Script *script)
{
    const Memory *memory = script->memory ? *script->memory : NULL;
    const Value *rest = script->arguments_known ? NULL : shell_hole(shell, HOLE_INPUT);
    shell->process.from = LANG_BASH;
    shell->process.via = STR("");
    shell->serial = memory ? memory->serial : 0;
    if (memory)
        shell->state = memory->state;
    else
        shell->state.arguments =
            value_list(shell->arena, script->arguments.items, script->arguments.count, rest);
    shell->state.reach = REACH_LIVE;
    shell->state.cwd = process->cwd;
    shell->state.environment = process->environment;
    functions_import(shell);
    if (process->input)
        descriptor_pipe_in(shell, process->input);
    if (script->source->parent.source) /* nobody reads what the outermost script prints */
        descriptor_pipe_out(shell);
}

static const Value *interpret(Analysis *analysis, Process *process, const Script *script,
                              const ShProgram *program, ShDialect dialect)
{
    Shell *shell = NEW(analysis->arena, Shell);
    *shell = (Shell){.analysis = analysis,
                     .arena = analysis->arena,
                     .budget = analysis->budget,
                     .process = *process,
                     .script = arena_copy(analysis->arena, script, sizeof *script),
                     .name = script->name,
                     .dialect = dialect,
                     .reads_last_word = str_contains(script->source->text, STR("$_")),
                     .may_be_dash = script->language == LANG_SH,
                     .rounds = 1};
    shell->main = shell->script;
    start(shell, process, script);
    report_gaps(shell, program);
    Outcome outcome = run_scope(shell, run_node, program->root);
    const Value *output =
        shell->capture ? captured_text(shell, &outcome) : shell_text(shell, STR(""));

    State end = outcome_state(shell, &outcome);
    shell->state = end;
    run_scope(shell, run_uncalled, NULL);
    process->cwd = end.cwd;
    process->environment = end.environment;
    if (script->memory)
        *script->memory = arena_copy(shell->arena, &(Memory){end, shell->serial}, sizeof(Memory));
    return output;
}

const Value *bash_interpret(Analysis *analysis, Process *process, const Script *script)
{
    Str text = script->source->text;
    ShProgram program = bash_parse(analysis->arena, analysis->budget, text, SH_DIALECT_BASH);
    const Value *other_output = NULL;
    if (script->language == LANG_SH && program.dash_differs) {
        ShProgram dash = parse_as_dash(analysis, text);
        Process child = *process;
        Script forgetful = *script;
        forgetful.memory = NULL;
        analysis->uncertain++;
        other_output = interpret(analysis, &child, &forgetful, &dash, SH_DIALECT_DASH);
        analysis->uncertain--;
    }
    return value_join(analysis->arena,
                      interpret(analysis, process, script, &program, SH_DIALECT_BASH),
                      other_output);
}

bool bash_is_valid(Arena *arena, Budget *budget, Str text)
{
    return bash_parse(arena, budget, text, SH_DIALECT_BASH).gaps.count == 0;
}
