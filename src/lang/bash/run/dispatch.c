/* Finding what the first word of a command names, and running that. */
#include "lang/bash/run/run.h"
#include "model/apply.h"
#include "value/codec.h"

ShellCall call_shifted(Shell *shell, const ShellCall *call, size_t first, const Value *name)
{
    ShellCall shifted = *call;
    size_t count = call_count(call) - first;
    const Value **words =
        arena_copy(shell->arena, call->fields.words.items + first, count * sizeof name);
    words[0] = name ? name : words[0];
    shifted.fields.words = (Values){words, count, count};
    return shifted;
}

Values call_exported(Shell *shell, const ShellCall *call, size_t first)
{
    Values argv = {0};
    for (size_t i = first; i < call_count(call); i++)
        PUSH(shell->arena, &argv, word_exported(shell, call_word(call, i)));
    return argv;
}

/* Whether the effects from `first` on delete a tree, or many files, in the current directory. */
static bool sweeps_directory(Shell *shell, size_t first)
{
    const Effects *effects = &shell->analysis->effects;
    for (size_t i = first; i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (effect->kind == EFFECT_DELETE && (effect->recursive || text_has_glob(effect->path)))
            FOR_ALTS (cwd, shell->state.cwd)
                if (path_within(effect->path, cwd->text))
                    return true;
    }
    return false;
}

const Value *call_program(Shell *shell, const ShellCall *call)
{
    Process *process = shell_process(shell);
    Values argv = call_exported(shell, call, 0);
    size_t first = shell->analysis->effects.count;
    const Value *output = command_run(shell->analysis, process, call->site, argv);
    if (shell->state.stranded && sweeps_directory(shell, first)) {
        process->cwd = shell->state.stranded;
        shell->analysis->uncertain++;
        command_run(shell->analysis, process, call->site, argv);
        shell->analysis->uncertain--;
    }
    return output;
}

/* Asking a program about a listed entry is a test of it, unless the program changes something. */
static bool only_looks(Shell *shell, size_t first)
{
    const Effects *effects = &shell->analysis->effects;
    for (size_t i = first; i < effects->count; i++)
        if (effects->items[i]->kind != EFFECT_EXEC && effects->items[i]->kind != EFFECT_READ)
            return false;
    return true;
}

/* As `eval "$name=\$value"` has: an assignment to a variable whose name we do not know. */
static bool is_unnamed_assignment(const ShellCall *call)
{
    Str text = call_text(call, 0), name = str_cut(&text, '=');
    if (call_count(call) > 1 || text_is_known(name) || text_has(name, HOLE_LOST) ||
        (call_word(call, 0)->taint.kinds & TAINT_NETWORK))
        return false;
    for (size_t i = 0; i < name.len; i++)
        if (!is_word(name.ptr[i]) && !is_hole(name.ptr[i]))
            return false;
    const ShPart *written = call->node->arguments.items[0].word.parts;
    return written && written->kind == SH_TEXT && text_has(written->text, '=');
}

static ShellOutcome run_builtin(Shell *shell, const Builtin *builtin, const ShellCall *call)
{
    Effect *effect = emit(shell->analysis, &shell->process, call->site, EFFECT_EXEC);
    Values argv = call_exported(shell, call, 0);
    effect->name = effect->via = call_text(call, 0);
    effect->args = argv.items;
    effect->arg_count = argv.count;
    return builtin_run(shell, builtin, call);
}

static ShellOutcome run_program(Shell *shell, const ShellCall *call)
{
    if (is_unnamed_assignment(call)) {
        variables_doubt(shell);
        return outcome_of(shell, TRUTH_MAYBE);
    }
    check_script_breeds(shell, call);
    size_t first = shell->analysis->effects.count;
    const Value *output = call_program(shell, call);
    shell->filters +=
        shell->listed && only_looks(shell, first) && !str_among(call_text(call, 0), "echo printf");
    descriptor_write(
        shell, 1, shell_join(shell, output, may_be_dash(shell) ? dash_output(shell, call) : NULL));
    return outcome_of(shell, TRUTH_MAYBE);
}

static ShellOutcome run_command(Shell *shell, const ShellCall *call)
{
    const Builtin *builtin = builtin_find(shell, call);
    shell->command = call->site;
    ShellOutcome outcome = builtin ? run_builtin(shell, builtin, call) : run_program(shell, call);
    /* After `2>&1`, a failure prints a message, and that can quote the arguments. */
    if (descriptor_is_captured(shell, 2) && !str_among(call_text(call, 0), "echo false"))
        outcome.failed.output =
            output_add(shell, outcome.failed.output, shell_hole(shell, HOLE_OUTPUT));
    return outcome;
}

static ShellOutcome run_alias(Shell *shell, const ShellCall *call, const Value *alias)
{
    Values words = call_shifted(shell, call, 0, alias).fields.words;
    for (size_t i = 1; i < words.count; i++)
        words.items[i] = value_edit(shell->arena, words.items[i], codec_shell_quote);
    const Table *aliases = shell->state.aliases;
    shell->state.aliases = table_set(shell->arena, aliases, call_text(call, 0), NULL);
    ShellOutcome outcome =
        run_code(shell, call->site, STR("alias"), values_text(shell->arena, words, STR(" ")));
    outcome.ok.aliases = outcome.failed.aliases = aliases;
    return outcome;
}

/* The first word has one alternative. Whether aliases are expanded depends on options, on quotes
 * and on the shell, so an alias is only one more way. */
static ShellOutcome run_named(Shell *shell, const ShellCall *call, const Table *all_functions)
{
    const Value *alias = table_get(shell->state.aliases, call_text(call, 0));
    const Value *functions = table_get(all_functions, call_text(call, 0));
    if (!alias && !functions)
        return run_command(shell, call);
    alias = alias ? value_if_filled(shell, alias) : NULL;
    functions = functions ? functions : value_none(shell->arena);
    ShellWays ways = ways_begin(shell, functions->count + (alias != NULL));
    if (alias)
        ways_add(shell, &ways, run_alias(shell, call, alias));
    FOR_ALTS (function, functions)
        ways_add(shell, &ways,
                 function->kind == ALT_PRIVATE ? function_call(shell, function->pointer, call)
                                               : run_command(shell, call));
    return ways_end(shell, &ways);
}

ShellOutcome call_run(Shell *shell, const ShellCall *call, const Table *functions)
{
    const Value *names = call_word(call, 0);
    budget_enter(shell->budget);
    ShellWays ways = ways_begin(shell, names->count);
    FOR_EACH (name, shell->arena, names) {
        ShellCall one = names->count == 1 ? *call : call_shifted(shell, call, 0, name);
        ways_add(shell, &ways, run_named(shell, &one, functions));
    }
    budget_leave(shell->budget);
    /* As in `if ${FORCE:-false}`. */
    unsigned kinds = names->taint.kinds | (call->fields.unsure ? TAINT_ASSUMED : 0);
    return outcome_loosened(shell, ways_end(shell, &ways), reach_against(kinds));
}
