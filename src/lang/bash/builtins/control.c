/* The builtins that run code or steer the script. */
#include "lang/bash/builtins/builtins.h"

/* And `false`. */
ShellOutcome builtin_true(Shell *shell, const ShellCall *call)
{
    return outcome_of(shell, str_is(call_text(call, 0), "false") ? TRUTH_NO : TRUTH_YES);
}

ShellOutcome builtin_test(Shell *shell, const ShellCall *call)
{
    return test_arguments(shell, call->node, call->fields.words);
}

/* The status that `exit` or `return` gives. */
static ShellOutcome given_status(Shell *shell, const ShellCall *call)
{
    int64_t status;
    if (call_count(call) != 2 || !value_known_number(call_word(call, 1), &status))
        return outcome_of(shell, TRUTH_MAYBE);
    return outcome_by(shell, status % 256 ? TRUTH_NO : TRUTH_YES, call_word(call, 1)->taint.kinds);
}

ShellOutcome builtin_exit(Shell *shell, const ShellCall *call)
{
    return call_count(call) > 2 ? outcome_by(shell, TRUTH_NO, TAINT_ASSUMED)
                                : scope_exit(shell, given_status(shell, call));
}

ShellOutcome builtin_return(Shell *shell, const ShellCall *call)
{
    if (!shell->returns)
        return outcome_of(shell, TRUTH_MAYBE);
    outcome_add(shell, shell->returns, given_status(shell, call));
    return outcome_ended(shell);
}

ShellOutcome builtin_eval(Shell *shell, const ShellCall *call)
{
    Values words = call_exported(shell, call, 1 + str_is(call_text(call, 1), "--"));
    return run_code(shell, call->site, STR("eval"), values_text(shell->arena, words, STR(" ")));
}

ShellOutcome builtin_source(Shell *shell, const ShellCall *call)
{
    if (call_count(call) == 1)
        return outcome_of(shell, TRUTH_MAYBE);
    Process *process = shell_process(shell);
    process->via = STR("source");
    const Value *path = word_exported(shell, call_word(call, 1));
    Scripts scripts = nested_file(shell->analysis, process, call->site, LANG_BASH, path);
    const Value *arguments = call_count(call) > 2 ? shell->state.arguments : NULL;
    if (arguments)
        shell->state.arguments = fields_as_list(shell, &call->fields, 2);
    ShellOutcome *returns = shell->returns, outcome = {0};
    shell->returns = &outcome;
    shell->sourcing++;
    ShellOutcome end = run_scripts(shell, call->site, scripts, scripts.count < path->count);
    shell->sourcing--;
    shell->returns = returns;
    outcome_add(shell, &outcome, end);
    if (arguments)
        outcome.ok.arguments = outcome.failed.arguments = arguments;
    return outcome;
}

ShellOutcome builtin_exec(Shell *shell, const ShellCall *call)
{
    if (call_count(call) == 1)
        return outcome_by(shell, TRUTH_YES, TAINT_ASSUMED);
    ShellCall program = call_shifted(shell, call, 1, NULL);
    descriptor_write(shell, 1, call_program(shell, &program));
    return scope_exit(shell, outcome_of(shell, TRUTH_MAYBE));
}

/* Where the first of the programs is, which is all that a script goes on to use. */
static void print_program_path(Shell *shell, const Value *name)
{
    const Value *path = value_edit(shell->arena, word_exported(shell, name), program_path);
    descriptor_write(shell, 1, shell_line(shell, path));
}

void builtin_type(Shell *shell, const ShellCall *call)
{
    if (call_has(call, "pP") && call_count(call) > 1)
        print_program_path(shell, call_word(call, 1));
    else
        descriptor_write(shell, 1, shell_hole(shell, HOLE_OUTPUT));
}

/* And `builtin`. */
ShellOutcome builtin_command(Shell *shell, const ShellCall *call)
{
    if (call_count(call) == 1)
        return outcome_of(shell, TRUTH_MAYBE);
    ShellCall inner = call_shifted(shell, call, 1, NULL);
    if (call_has(call, "vV"))
        print_program_path(shell, call_word(call, 1));
    else if (is_zsh(shell) && str_is(call_text(call, 0), "command")) /* never a builtin there */
        descriptor_write(shell, 1, call_program(shell, &inner));
    else
        return call_run(shell, &inner, NULL);
    return outcome_of(shell, TRUTH_MAYBE);
}

void builtin_alias(Shell *shell, const ShellCall *call)
{
    for (size_t i = 1; i < call_count(call); i++) {
        const Value *word = call_word(call, i);
        FOR_EACH (one, shell->arena, word) {
            Str text = word_text(one), name = str_cut(&text, '=');
            const Value *other = word->count > 1 ? table_get(shell->state.aliases, name) : NULL;
            if (text.len)
                shell->state.aliases =
                    table_set(shell->arena, shell->state.aliases, name,
                              shell_join(shell, other, value_text_like(shell->arena, one, text)));
        }
    }
}

/* `hash -p PATH NAME` comes to the same as an alias. */
void builtin_hash(Shell *shell, const ShellCall *call)
{
    const Value *path = call_option(call, 'p');
    for (size_t i = 1; path && i < call_count(call); i++)
        shell->state.aliases =
            table_set(shell->arena, shell->state.aliases, call_text(call, i), path);
}

ShellOutcome builtin_trap(Shell *shell, const ShellCall *call)
{
    Str text = call_text(call, 1);
    int64_t signal_number;
    if (call->options.set.len || call_count(call) < 3 || text.len == 0 || str_is(text, "-") ||
        str_to_int(text, &signal_number))
        return outcome_of(shell, TRUTH_MAYBE);
    bool interrupts = false;
    for (size_t i = 2; i < call_count(call); i++)
        interrupts |= !str_among(call_text(call, i), "EXIT exit 0");
    trap_add(shell, call->site, word_exported(shell, call_word(call, 1)), interrupts);
    return outcome_by(shell, TRUTH_YES, TAINT_ASSUMED);
}
