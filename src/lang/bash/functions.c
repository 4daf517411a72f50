/* Functions: each call is followed into the body, with its own arguments and locals. */
#include "lang/bash/command.h"
#include "lang/bash/redirect.h"

struct Function {
    const ShNode *node;
    const Script *script; /* that defined it */
    bool called;
    unsigned recursions; /* calls from within itself, since it was entered from outside */
};

struct Frame {
    const Function *function;
    unsigned forks; /* this and the next: as the shell had them on entry */
    size_t decisions;
    const ShNode *clone; /* the last command that ran the function again in a new process */
    VEC(Shadowed) shadowed;
    Frame *caller;
};

/* As bash names them in the environment. */
#define EXPORTED_PREFIX "BASH_FUNC_"

void function_define(Shell *shell, const ShNode *node)
{
    Str key = node_key(shell, node);
    const Value *value = table_get(shell->definitions, key);
    if (!value) {
        Function *function = NEW(shell->arena, Function);
        /* A library's functions are there to be left unused. */
        *function = (Function){node, shell->script, .called = shell->sourcing > 0};
        value = shell_pointer(shell, function);
        shell->definitions = table_set(shell->arena, shell->definitions, key, value);
        PUSH(shell->arena, &shell->defined, function);
    }
    shell->state.functions = table_set(shell->arena, shell->state.functions, node->name, value);
}

void function_export(Shell *shell, Str name)
{
    Str key = str_concat(shell->arena, STR(EXPORTED_PREFIX), name);
    shell->state.environment = table_set(shell->arena, shell->state.environment, key,
                                         table_get(shell->state.functions, name));
}

static void import_function(void *context, Str name, const Value *value)
{
    Shell *shell = context;
    budget_spend(shell->budget, 1);
    if (str_take(&name, STR(EXPORTED_PREFIX)) && value->alts[0].kind == ALT_PRIVATE)
        shell->state.functions = table_set(shell->arena, shell->state.functions, name, value);
}

void functions_import(Shell *shell)
{
    table_each(shell->state.environment, import_function, shell);
}

const Value *function_sources(Shell *shell, const Call *call, size_t first)
{
    Buf sources = {shell->arena};
    for (size_t i = first; i < call->argv.count; i++) {
        const Value *value = table_get(shell->state.functions, call->argv.items[i]->alts[0].text);
        if (!value || value->count > 1 || value->alts[0].kind != ALT_PRIVATE)
            return shell_hole(shell, HOLE_OUTPUT);
        const Function *function = value->alts[0].pointer;
        buf_add(&sources, site_text((Site){function->script->source, function->node->span}));
        buf_byte(&sources, '\n');
    }
    return sources.len ? shell_text(shell, buf_str(&sources)) : shell_hole(shell, HOLE_OUTPUT);
}

bool function_localise(Shell *shell, Str name)
{
    Frame *frame = shell->frame;
    if (!frame)
        return false;
    const Value *local = table_get(shell->state.locals, name);
    if (local && local->count == 1)
        return true;
    size_t at = 0;
    while (at < frame->shadowed.count && !str_equal(frame->shadowed.items[at].name, name))
        at++;
    budget_spend(shell->budget, 1 + at / 8);
    Shadowed outer = variable_shadow(shell, name);
    if (at == frame->shadowed.count)
        PUSH(shell->arena, &frame->shadowed, outer);
    else if (!local) /* another path made it local first */
        frame->shadowed.items[at].value =
            value_join(shell->arena, frame->shadowed.items[at].value, outer.value);
    shell->state.locals =
        table_set(shell->arena, shell->state.locals, name, value_number(shell->arena, 1));
    variable_refine(shell, name, value_none(shell->arena));
    variable_set_attributes(shell, name, variable_attributes(shell, name) & ATTRIBUTE_EXPORT);
    return true;
}

void function_assign_global(Shell *shell, Str name, const Value *before)
{
    Shadowed *global = NULL;
    for (Frame *frame = shell->frame; frame; frame = frame->caller) {
        budget_spend(shell->budget, 1 + frame->shadowed.count / 8);
        for (size_t i = 0; i < frame->shadowed.count; i++)
            if (str_equal(frame->shadowed.items[i].name, name))
                global = &frame->shadowed.items[i];
    }
    const Value *after = table_get(shell->state.variables, name);
    if (!global || !after)
        return;
    /* Frames are shared between paths, so neither value is sure to be gone. */
    global->value = value_join(shell->arena, global->value, after);
    variable_refine(shell, name, value_join(shell->arena, before, after));
}

static void leave_frame(Shell *shell, const Frame *frame, const State *caller, State *state)
{
    budget_spend(shell->budget, frame->shadowed.count);
    for (size_t i = 0; i < frame->shadowed.count; i++) {
        const Shadowed *shadowed = &frame->shadowed.items[i];
        const Value *local = table_get(state->locals, shadowed->name);
        if (local)
            variable_restore(shell, state, shadowed, local->count == 1 || !shadowed->value);
    }
    state->locals = caller->locals;
    state->arguments = caller->arguments;
    state->descriptors = caller->descriptors;
}

static Outcome run_body(Shell *shell, Function *function, const Value *arguments)
{
    Frame frame = {function, shell->forks, shell->decisions, .caller = shell->frame};
    State caller = shell->state;
    const Script *script = shell->script;
    Loop *loop = shell->loop;
    Outcome *returns = shell->returns, outcome = {0};
    shell->frame = &frame;
    shell->script = function->script;
    shell->loop = NULL;
    shell->returns = &outcome;
    shell->state.arguments = arguments;
    shell->state.locals = NULL;

    Outcome end = run_node(shell, function->node->body);
    const Table *descriptors = outcome_state(shell, &end).descriptors;
    outcome_add(shell, &outcome, &end);
    caller.descriptors = descriptors; /* a `return` may have left its redirections in force */
    leave_frame(shell, &frame, &caller, &outcome.ok);
    leave_frame(shell, &frame, &caller, &outcome.failed);

    shell->frame = frame.caller;
    shell->script = script;
    shell->loop = loop;
    shell->returns = returns;
    return outcome;
}

/* A function that starts copies of itself: with nothing to stop it, or two at a time with no
 * arguments by which they could make progress. */
static void check_fork_bomb(Shell *shell, Frame *active, const Call *call)
{
    if (shell->forks == active->forks)
        return;
    bool twice = active->clone && active->clone != call->node && call->argv.count == 1;
    active->clone = call->node;
    if (twice || shell->decisions == active->decisions) {
        Process process = shell_process(shell);
        emit_action(shell->analysis, &process, call->site, STR("system.fork-bomb"), NULL);
    }
}

/* The arguments for a call from within the function itself; NULL if it is not to be followed. */
static const Value *recursive_arguments(Shell *shell, Function *function, const Value *arguments)
{
    if (shell->state.reach < REACH_LIVE && function->recursions > 0)
        return NULL;
    if (++function->recursions <= LIMIT_RECURSIVE_CALLS)
        return arguments;
    const Value *any = items_any(shell->arena, arguments->alts[0].items);
    if (function->recursions > LIMIT_RECURSIVE_CALLS + 1 || !any)
        return NULL;
    return value_list(shell->arena, NULL, 0, any);
}

static Outcome skip_call(Shell *shell)
{
    descriptor_write(shell, 1, shell_hole(shell, HOLE_OUTPUT));
    return outcome_of(shell, TRUTH_MAYBE);
}

Outcome function_call(Shell *shell, Function *function, const Call *call)
{
    const Value *arguments =
        value_list(shell->arena, call->argv.items + 1, call->argv.count - 1, call->plural);
    Frame *active = NULL;
    size_t depth = 0;
    for (Frame *frame = shell->frame; frame; frame = frame->caller, depth++)
        active = !active && frame->function == function ? frame : active;
    function->called = true;
    if (active) {
        check_fork_bomb(shell, active, call);
        arguments = recursive_arguments(shell, function, arguments);
        if (!arguments)
            return skip_call(shell);
    } else {
        function->recursions = 0;
    }
    if (depth >= LIMIT_SHELL_CALL_DEPTH) {
        Process process = shell_process(shell);
        emit_gap(shell->analysis, &process, call->site, "budget",
                 STR("functions call each other too deeply"));
        return skip_call(shell);
    }

    const Trace *outer = shell->process.trace;
    shell->process.trace = arena_copy(shell->arena, &(Trace){call->site, outer}, sizeof(Trace));
    Outcome outcome = run_body(shell, function, arguments);
    shell->process.trace = outer;
    return outcome;
}

/* Callers tend to follow what they call, so going backwards gives helpers their real arguments. */
void functions_run_uncalled(Shell *shell)
{
    State end = shell->state;
    end.reach = REACH_LIVE;
    const Value *arguments = value_list(shell->arena, NULL, 0, shell_hole(shell, HOLE_INPUT));
    shell->analysis->uncertain++;
    while (shell->defined.count) {
        Function *function = shell->defined.items[--shell->defined.count];
        if (function->called)
            continue;
        function->called = true;
        shell->state = end;
        function_define(shell, function->node);
        run_body(shell, function, arguments);
    }
    shell->analysis->uncertain--;
    shell->state = end;
}
