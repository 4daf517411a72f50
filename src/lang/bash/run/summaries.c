/* Once a script is followed coarsely, a function is not followed again for a call that earlier
 * ones have covered. Its effects are recorded already, so only what it assigns and prints is. */
#include "lang/bash/run/run.h"

typedef struct {
    Arena *arena;
    ShellState entry; /* widened over the calls so far, with only the variables that were read */
    const Table *reads, *writes, *files;
    const Value *input, *output;
    ShellState exit;
} CallSummary;

/* `into`, with what `from` has under each of the `names`. */
static const Table *overlaid(Shell *shell, const Table *into, const Table *from, const Table *names)
{
    for (TableScan scan = {names}; table_next(&scan);) {
        const Value *value = table_get(from, scan.name);
        budget_spend(shell->budget, 1);
        into = value ? table_set(shell->arena, into, scan.name, value) : into;
    }
    return into;
}

static const Value *note_write(void *context, Str name, const Value *after, const Value *before)
{
    (void)before;
    CallSummary *summary = context;
    summary->writes = table_set(summary->arena, summary->writes, name, after);
    return after;
}

static void follow(Shell *shell, CallSummary *summary, ShellFunction *function)
{
    const Table *outer_reads = shell->reads, *variables = shell->state.variables;
    Descriptor *capture = shell->capture;
    shell->state = summary->entry;
    variables = overlaid(shell, variables, summary->entry.variables, summary->entry.variables);
    shell->state.variables = variables;
    shell->reads = summary->reads;
    if (summary->input)
        descriptor_pipe_in(shell, summary->input);
    descriptor_pipe_out(shell);
    shell->analysis->uncertain++;
    ShellOutcome outcome = function_run(shell, function, summary->entry.arguments);
    shell->analysis->uncertain--;
    summary->output = captured_text(shell, &outcome);
    summary->exit = outcome_state(shell, outcome);
    summary->arena = shell->arena;
    summary->writes = NULL;
    table_merge(shell->arena, summary->exit.variables, variables, note_write, summary);
    summary->reads = shell->reads;
    summary->entry.variables = overlaid(shell, NULL, variables, summary->reads);
    summary->files = table_join(shell->arena, summary->files, shell->analysis->files);
    shell->reads = outer_reads;
    shell->capture = capture;
}

ShellOutcome run_summarised(Shell *shell, ShellFunction *function, const Value *arguments)
{
    Arena *arena = shell->arena;
    Str key = pointer_key(shell, function);
    const Alt *kept = value_only(table_get(shell->summaries, key));
    CallSummary *summary = kept ? kept->pointer : NEW(arena, CallSummary), old = *summary;
    shell->summaries = table_set(arena, shell->summaries, key, shell_pointer(shell, summary));
    ShellState caller = shell->state, entry = caller;
    entry.variables = overlaid(shell, NULL, caller.variables, summary->reads);
    entry.guards = entry.locals = entry.unread = NULL;
    entry.output = NULL;
    entry.arguments = arguments;
    entry.reach = REACH_LIVE;
    summary->entry.descriptors = entry.descriptors;
    summary->entry = state_widen(shell, &summary->entry, &entry);
    summary->input = value_widen(arena, summary->input, descriptor_input(shell, 0));
    summary->files = table_join(arena, summary->files, shell->analysis->files);
    if (!kept || !state_settled(&old.entry, &summary->entry) || old.input != summary->input ||
        old.files != summary->files)
        follow(shell, summary, function);

    /* The function may have left any of what it assigns as it was. */
    ShellState after = caller;
    after.variables = overlaid(shell, caller.variables, summary->writes, summary->writes);
    after.environment = summary->exit.environment;
    after.attributes = summary->exit.attributes;
    after.functions = summary->exit.functions;
    after.aliases = summary->exit.aliases;
    after.modes |= summary->exit.modes & ~(unsigned)(MODE_ERREXIT | MODE_ASTRAY);
    after.cwd = summary->exit.cwd == summary->entry.cwd ? caller.cwd : summary->exit.cwd;
    caller.variables = overlaid(shell, after.variables, caller.variables, summary->writes);
    shell->state = state_limited(state_join(shell, &caller, &after), summary->exit.reach);
    shell->reads = table_join(arena, shell->reads, summary->reads);
    descriptor_write(shell, 1, summary->output);
    return outcome_of(shell, TRUTH_MAYBE);
}
