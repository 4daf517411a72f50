/* Shells within the shell: subshells, pipelines and substitutions, and the traps at their end. */
#include "lang/bash/expand.h"
#include "lang/bash/redirect.h"
#include "model/files.h"

typedef struct {
    Site site;
    const Value *code;
    const Script *script;
    const Table *variables; /* when it was set */
} Trap;

struct Scope {
    Outcome exits;
    VEC(Trap) traps;
};

/* Bash numbers process substitutions down from here. */
enum { FIRST_SUBSTITUTION = 63 };

/* Only traps look at the variables of a shell that has exited, so do not join them for nothing. */
static void add_exit(Shell *shell, State *exits, const State *state)
{
    if (shell->scope->traps.count || exits->reach != state->reach) {
        *exits = state_join(shell, exits, state);
        return;
    }
    const Output *output = output_join(shell, exits->output, state->output);
    *exits = *state;
    exits->output = output;
}

Outcome scope_exit(Shell *shell, Truth success)
{
    Outcome outcome = outcome_of(shell, success);
    add_exit(shell, &shell->scope->exits.ok, &outcome.ok);
    add_exit(shell, &shell->scope->exits.failed, &outcome.failed);
    State ended = state_limited(shell->state, REACH_ENDED);
    return (Outcome){ended, ended};
}

void trap_add(Shell *shell, Site site, const Value *code)
{
    Scope *scope = shell->scope;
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

static const Value *prefer_first(void *context, Str name, const Value *a, const Value *b)
{
    (void)context, (void)name;
    return a ? a : b;
}

/* A trap sees the variables at the end, and also the locals of the function that set it. */
static void run_traps(Shell *shell, Outcome *outcome)
{
    const Script *script = shell->script;
    State end = outcome_state(shell, outcome);
    shell->analysis->uncertain++;
    for (size_t i = 0; i < shell->scope->traps.count; i++) {
        Trap trap = shell->scope->traps.items[i];
        shell->state = end;
        shell->state.variables =
            table_merge(shell->arena, end.variables, trap.variables, prefer_first, NULL);
        shell->script = trap.script;
        Outcome after = run_code(shell, trap.site, STR("trap"), trap.code);
        end.output = outcome_state(shell, &after).output;
    }
    shell->analysis->uncertain--;
    shell->script = script;
    outcome->ok.output = outcome->failed.output = end.output;
}

Outcome run_scope(Shell *shell, Runner *runner, const ShNode *node)
{
    Scope scope = {0}, *outer = shell->scope;
    Loop *loop = shell->loop;
    Outcome *returns = shell->returns;
    shell->scope = &scope;
    shell->loop = NULL;
    shell->returns = returns ? &scope.exits : NULL;

    Outcome outcome = runner(shell, node);
    add_exit(shell, &scope.exits.ok, &outcome.ok);
    add_exit(shell, &scope.exits.failed, &outcome.failed);
    outcome = scope.exits;
    if (scope.traps.count)
        run_traps(shell, &outcome);

    shell->scope = outer;
    shell->loop = loop;
    shell->returns = returns;
    return outcome;
}

Outcome run_subshell(Shell *shell, Runner *runner, const ShNode *node)
{
    State before = shell->state;
    Outcome inner = run_scope(shell, runner, node), outcome = {before, before};
    const Output *output = outcome_state(shell, &inner).output;
    outcome.ok.output = inner.ok.reach >= inner.failed.reach ? inner.ok.output : output;
    outcome.failed.output = inner.failed.reach >= inner.ok.reach ? inner.failed.output : output;
    return outcome;
}

const Value *subshell_output(Shell *shell, const ShNode *node, const Value *input)
{
    State before = shell->state;
    Descriptor *capture = shell->capture;
    if (input)
        descriptor_pipe_in(shell, input);
    descriptor_pipe_out(shell);
    Outcome outcome = run_scope(shell, run_node, node);
    const Value *output = captured_text(shell, &outcome);
    shell->capture = capture;
    shell->state = before;
    return output;
}

static Outcome run_stages(Shell *shell, const ShNode *node)
{
    State before = shell->state;
    const Value *piped = NULL;
    size_t last = node->children.count - 1;
    for (size_t i = 0; i < last; i++)
        piped = subshell_output(shell, node->children.items[i], piped);
    descriptor_pipe_in(shell, piped);
    Outcome outcome = before.options & OPTION_LASTPIPE
                          ? run_node(shell, node->children.items[last])
                          : run_subshell(shell, run_node, node->children.items[last]);
    State after = outcome_state(shell, &outcome);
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

Outcome run_pipeline(Shell *shell, const ShNode *node)
{
    State before = shell->state;
    size_t first = shell->analysis->effects.count;
    shell->forks++;
    Outcome outcome = run_stages(shell, node);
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
    while (str_ends(text, STR("\n")))
        text.len--;
    if (text.len == 0 && *(const bool *)has_others)
        return shell_vacant(shell);
    return value_text_like(shell->arena, one, text);
}

/* `$(<file)` */
static const Value *file_contents(Shell *shell, const ShNode *node)
{
    while (node->kind == SH_SEQUENCE && node->children.count == 1)
        node = node->children.items[0];
    if (node->kind != SH_SIMPLE || node->arguments.count || node->assignments.count ||
        node->redirects.count != 1 || node->redirects.items[0]->kind != SH_READ)
        return NULL;
    State before = shell->state;
    redirect_keep(shell, node);
    const Value *contents = descriptor_input(shell, 0);
    shell->state = before;
    return contents ? contents : shell_hole(shell, HOLE_INPUT);
}

const Value *substitute_command(Shell *shell, const ShNode *body)
{
    unsigned options = shell->state.options;
    shell->state.options &= ~(unsigned)OPTION_ERREXIT;
    const Value *output = file_contents(shell, body);
    output = output ? output : subshell_output(shell, body, NULL);
    shell->state.options = options;
    bool has_others = output->count > 1;
    /* A model says what a command prints when all goes well. */
    return shell_assumed(shell, shell_map(shell, output, without_last_newlines, &has_others));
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
