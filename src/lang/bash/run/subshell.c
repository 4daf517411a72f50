/* Shells within the shell: subshells, pipelines and substitutions, and the traps at their end. */
#include "lang/bash/run/run.h"
#include "model/files.h"
#include "model/work/work.h"

typedef struct {
    Site site;
    const Value *code;
    const Script *script;
    const Table *variables; /* when it was set */
} Trap;

struct ShellScope {
    ShellOutcome exits;
    VEC(Trap) traps;
};

/* Bash numbers process substitutions down from here. */
enum { FIRST_SUBSTITUTION = 63 };

/* Only traps look at the variables of a shell that has exited, so do not join them for nothing. */
static void add_exit(Shell *shell, ShellState *exits, const ShellState *state)
{
    if (shell->scope->traps.count || exits->reach != state->reach) {
        *exits = state_join(shell, exits, state);
        return;
    }
    const Printed *output = output_join(shell, exits->output, state->output);
    *exits = *state;
    exits->output = output;
}

ShellOutcome scope_exit(Shell *shell, ShellOutcome status)
{
    add_exit(shell, &shell->scope->exits.ok, &status.ok);
    add_exit(shell, &shell->scope->exits.failed, &status.failed);
    return outcome_ended(shell);
}

/* Whether the code may assign a variable and come back. It is tried, and leaves no trace. */
static bool may_steer(Shell *shell, Site site, const Value *code)
{
    Str text = word_text(code);
    if (is_variable_name(text) && !table_get(shell->state.functions, text))
        return true; /* a function that is yet to be defined */
    Analysis analysis = *shell->analysis;
    Shell before = *shell;
    ShellScope scope = {0};
    shell->scope = &scope;
    shell->loop = NULL;
    shell->returns = &scope.exits;
    shell->summaries = NULL;
    shell->state.descriptors = NULL;
    variables_doubt(shell);
    const Table *variables = shell->state.variables;
    ShellState after = outcome_state(shell, run_code(shell, site, STR("trap"), code));
    *shell = before;
    *shell->analysis = analysis;
    return after.reach > REACH_RULED_OUT && after.variables != variables;
}

void trap_add(Shell *shell, Site site, const Value *code, bool interrupts)
{
    if (interrupts && !(shell->state.modes & MODE_UNFOLLOWED) && may_steer(shell, site, code))
        shell->state.modes |= MODE_UNFOLLOWED;
    ShellScope *scope = shell->scope;
    Trap trap = {site, code, shell->script, shell->state.variables};
    budget_spend(shell->budget, scope->traps.count);
    for (size_t i = 0; i < scope->traps.count; i++) {
        Trap *old = &scope->traps.items[i];
        if (value_equal(old->code, code)) {
            old->variables = table_join(shell->arena, old->variables, trap.variables);
            return;
        }
    }
    PUSH(shell->arena, &scope->traps, trap);
}

/* A trap sees the variables at the end, and also the locals of the function that set it. It may
 * run earlier, so none of them is sure. */
static void run_traps(Shell *shell, ShellOutcome *outcome)
{
    const Script *script = shell->script;
    ShellState end = outcome_state(shell, *outcome);
    shell->analysis->uncertain++;
    for (size_t i = 0; i < shell->scope->traps.count; i++) {
        Trap trap = shell->scope->traps.items[i];
        shell->state = end;
        for (TableScan scan = {trap.variables}; table_next(&scan);)
            if (!table_get(end.variables, scan.name))
                variable_refine(shell, scan.name, scan.value);
        shell->state.reach = end.reach == REACH_RULED_OUT ? REACH_UNLIKELY : end.reach;
        variables_doubt(shell);
        shell->script = trap.script;
        end.output =
            outcome_state(shell, run_code(shell, trap.site, STR("trap"), trap.code)).output;
    }
    shell->analysis->uncertain--;
    shell->script = script;
    outcome->ok.output = outcome->failed.output = end.output;
}

ShellOutcome run_scope(Shell *shell, NodeRunner *runner, const ShNode *node)
{
    ShellScope scope = {0}, *outer = shell->scope;
    ShellLoop *loop = shell->loop;
    ShellOutcome *returns = shell->returns;
    shell->scope = &scope;
    shell->scopes++;
    shell->loop = NULL;
    shell->returns = returns ? &scope.exits : NULL;

    scope_exit(shell, runner(shell, node));
    ShellOutcome outcome = scope.exits;
    if (scope.traps.count)
        run_traps(shell, &outcome);

    shell->scope = outer;
    shell->scopes--;
    shell->loop = loop;
    shell->returns = returns;
    return outcome;
}

ShellOutcome run_subshell(Shell *shell, NodeRunner *runner, const ShNode *node)
{
    ShellState before = shell->state;
    ShellOutcome inner = run_scope(shell, runner, node), outcome = {before, before};
    const Printed *output = outcome_state(shell, inner).output;
    outcome.ok.output = inner.ok.reach >= inner.failed.reach ? inner.ok.output : output;
    outcome.failed.output = inner.failed.reach >= inner.ok.reach ? inner.failed.output : output;
    return outcome;
}

/* `input` is NULL to inherit it. */
static const Value *subshell_output(Shell *shell, const ShNode *node, const Value *input)
{
    ShellState before = shell->state;
    Descriptor *capture = shell->capture;
    if (input)
        descriptor_pipe_in(shell, input);
    descriptor_pipe_out(shell);
    ShellOutcome outcome = run_scope(shell, run_node, node);
    const Value *output = captured_text(shell, &outcome);
    shell->capture = capture;
    shell->state = before;
    return output;
}

static ShellOutcome run_stages(Shell *shell, const ShNode *node)
{
    ShellState before = shell->state;
    const Value *piped = NULL;
    size_t last = node->children.count - 1;

    WorkStretch earlier = work_stretch(shell->analysis);
    WorkStretch outer = work_overlap(shell->analysis, earlier);
    for (size_t i = 0; i < last; i++) {
        shell->stage = node->children.items[i];
        piped = subshell_output(shell, shell->stage, piped);
        earlier.end = work_mark(shell->analysis);
        work_overlap(shell->analysis, earlier);
    }
    descriptor_pipe_in(shell, piped);
    ShellOutcome outcome = (before.modes & MODE_LASTPIPE) || is_zsh(shell)
                               ? run_node(shell, node->children.items[last])
                               : run_subshell(shell, run_node, node->children.items[last]);
    work_overlap(shell->analysis, outer);
    ShellState after = outcome_state(shell, outcome);
    after.descriptors = before.descriptors;
    after.reach = before.reach;
    shell->state = after;
    return outcome_of(shell, TRUTH_MAYBE);
}

/* Whether the effects from `first` on write what the network sent to a file that they read. */
static bool feeds_back(Shell *shell, size_t first)
{
    const Effects *effects = &shell->analysis->effects;
    const Table *read = NULL;
    budget_spend(shell->budget, (effects->count - first) / 8);
    for (size_t i = first; i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (effect->kind == EFFECT_READ)
            read = table_set(shell->arena, read, effect->path, shell->state.cwd);
        if (effect->kind == EFFECT_WRITE && (effect->taint.kinds & TAINT_NETWORK) &&
            table_get(read, effect->path))
            return true;
    }
    return false;
}

ShellOutcome run_pipeline(Shell *shell, const ShNode *node)
{
    ShellState before = shell->state;
    size_t first = shell->analysis->effects.count;
    shell->forks++;
    ShellOutcome outcome = run_stages(shell, node);
    if (feeds_back(shell, first)) { /* the stages run at once, so a named pipe closes a circle */
        shell->state = before;
        outcome = run_stages(shell, node);
    }
    shell->forks--;
    return outcome;
}

static const Value *without_last_newlines(Shell *shell, const Value *one, Str text,
                                          const void *has_others)
{
    text = text_strip(text, STR("\n"), SIDE_RIGHT);
    if (text.len == 0 && *(const bool *)has_others)
        return shell_hole(shell, HOLE_VACANT);
    return value_text_like(shell->arena, one, text);
}

/* `$(<file)` */
static const Value *file_contents(Shell *shell, const ShNode *node)
{
    if (node->kind != SH_SIMPLE || node->arguments.count || node->assignments.count ||
        node->redirects.count != 1 || node->redirects.items[0]->kind != SH_READ)
        return NULL;
    ShellState before = shell->state;
    redirect_keep(shell, node);
    const Value *contents = descriptor_input(shell, 0);
    shell->state = before;
    return contents ? contents : shell_hole(shell, HOLE_INPUT);
}

const Value *substitute_command(Shell *shell, const ShNode *body)
{
    unsigned modes = shell->state.modes;
    shell->state.modes &= ~(unsigned)MODE_ERREXIT;
    const Value *output = file_contents(shell, body);
    output = output ? output : subshell_output(shell, body, NULL);
    shell->state.modes = modes;
    bool has_others = output->count > 1;
    /* A model says what a command prints when all goes well. */
    return shell_unsure(shell, shell_map(shell, output, without_last_newlines, &has_others),
                        TAINT_DOUBTED);
}

const Value *substitute_process(Shell *shell, const ShPart *part)
{
    Str path =
        str_format(shell->arena, "/dev/fd/%d", FIRST_SUBSTITUTION - (int)shell->substitutions);
    shell->substitutions++;
    shell->forks++;
    if (part->kind == SH_PROCESS_IN) {
        files_remember(shell->analysis, path, subshell_output(shell, part->body, NULL));
    } else {
        files_remember(shell->analysis, path, shell_hole(shell, HOLE_INPUT));
        PUSH(shell->arena, &shell->consumers, (Consumer){path, part->body});
    }
    shell->forks--;
    return shell_text(shell, path);
}

void consumers_run(Shell *shell, size_t first)
{
    for (size_t i = first; i < shell->consumers.count; i++) {
        Consumer consumer = shell->consumers.items[i];
        const Value *input = files_load(shell->analysis, consumer.path);
        descriptor_write(
            shell, 1,
            subshell_output(shell, consumer.body, input ? input : shell_hole(shell, HOLE_INPUT)));
    }
    shell->consumers.count = first;
}
