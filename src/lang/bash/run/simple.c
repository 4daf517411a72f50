/* Simple commands: their words, their assignments and their redirections. */
#include "lang/bash/run/run.h"
#include "model/files.h"
#include "model/secrets.h"

static Splits declared_word(Shell *shell, ShellCall *call, const ShAssignment *syntax)
{
    Declared declared = {.assignment = expand_assignment(shell, syntax)};
    const Value *name = shell_text(shell, str_concat(shell->arena, syntax->name, STR("=")));
    declared.word = value_concat(shell->arena, name, declared.assignment.value);
    PUSH(shell->arena, &call->declared, declared);
    return splits_of_word(shell, declared.word);
}

static Splits expand_arguments(Shell *shell, ShellCall *call)
{
    Splits splits = {0};
    for (size_t i = 0; i < call->node->arguments.count; i++) {
        const ShArgument *argument = &call->node->arguments.items[i];
        splits_extend(shell, &splits,
                      argument->assignment ? declared_word(shell, call, argument->assignment)
                                           : expand_word(shell, &argument->word));
    }
    if (splits.count == 0)
        PUSH(shell->arena, &splits, (Fields){0});
    return splits;
}

/* `set -x` prints each word and assigned value, before the command's own redirections apply. */
static void trace(Shell *shell, const Value *word)
{
    if (shell->state.modes & MODE_TRACE && word && word->taint.kinds & TAINT_PLAINTEXT)
        descriptor_write(shell, 2, word);
}

/* Assignments before a command last only as long as it does. */
static ShellOutcome run_with_assignments(Shell *shell, const ShellCall *call)
{
    VEC(Shadowed) shadowed = {0};
    for (size_t i = 0; i < call->node->assignments.count; i++) {
        const ShAssignment *syntax = &call->node->assignments.items[i];
        Assignment assignment = expand_assignment(shell, syntax);
        if (call_count(call)) {
            PUSH(shell->arena, &shadowed, variable_shadow(shell, syntax->name));
            variable_set_attributes(shell, syntax->name,
                                    variable_attributes(shell, syntax->name) | ATTRIBUTE_EXPORT);
        }
        if (may_be_dash(shell) && (syntax->append || syntax->is_array || syntax->subscript))
            shell->state.modes |= MODE_UNFOLLOWED;
        if (shell->state.modes & MODE_TRACE)
            trace(shell, secrets_setting(shell->analysis, shell->script->source->file, syntax->name,
                                         assignment.value));
        assignment_apply(shell, &assignment);
    }
    /* With only redirections, zsh copies the input. */
    if (is_zsh(shell) && !call->node->arguments.count && !call->node->assignments.count)
        descriptor_write(shell, 1, process_input(shell->analysis, shell_process(shell)));
    if (call_count(call) == 0)
        return outcome_of(shell, TRUTH_MAYBE);
    ShellOutcome outcome = call_run(shell, call, shell->state.functions);
    shell->last_word = call_word(call, call_count(call) - 1);
    for (size_t i = shadowed.count; i-- > 0;) {
        bool persists =
            str_among(call_text(call, 0),
                      may_be_dash(shell) ? ": . eval export readonly set" : "export readonly");
        variable_restore(shell, &outcome.ok, &shadowed.items[i], !persists);
        variable_restore(shell, &outcome.failed, &shadowed.items[i], !persists);
    }
    return outcome;
}

static ShellOutcome run_splits(Shell *shell, ShellCall *call, Splits splits)
{
    ShellWays ways = ways_begin(shell, splits.count);
    for (size_t i = 0; i < splits.count; i++) {
        call->fields = splits.items[i];
        for (size_t j = 0; j < call_count(call) && !call->declared.count; j++)
            call->fields.words.items[j] = shell_coarsened(shell, call_word(call, j));
        ways_add(shell, &ways, run_with_assignments(shell, call));
    }
    return ways_end(shell, &ways);
}

/* In `tool f > f` the file is taken to be read, whatever the tool, and it is empty by then. */
static void note_output_as_operand(Shell *shell, const ShellCall *call)
{
    const Descriptor *output = descriptor_at(shell, 1);
    Str path;
    if (!output || !output->path || output->append || !value_known_text(output->path, &path) ||
        str_among(call_text(call, 0), "echo printf"))
        return;
    for (size_t i = 1; i < call_count(call); i++)
        if (str_equal(call_text(call, i), path))
            files_note(shell->analysis, descriptor_opener(shell, output), output->path, NOTE_READ);
}

ShellOutcome run_simple(Shell *shell, const ShNode *node)
{
    ShellCall call = {node, site_of(shell, node->span)};
    Splits splits = expand_arguments(shell, &call);
    call.fields = splits.items[0];
    for (size_t i = 0; i < call_count(&call); i++)
        trace(shell, call_word(&call, i));
    bool keeps = splits.count == 1 && call_count(&call) == 1 && str_is(call_text(&call, 0), "exec");
    if (keeps)
        redirect_keep(shell, node);
    if (keeps || node->redirects.count == 0)
        return run_splits(shell, &call, splits);
    const Redirection *redirection = redirect_begin(shell, node);
    /* A program's redirections are expanded in its own process, so what they assign may be lost. */
    if (shell->state.variables != redirection->before.variables)
        shell->state.variables = state_join(shell, &shell->state, &redirection->before).variables;
    note_output_as_operand(shell, &call);
    ShellOutcome outcome = run_splits(shell, &call, splits);
    redirect_end(shell, redirection, &outcome);
    return outcome;
}
