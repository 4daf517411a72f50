/* Functions: each call is followed into the body, with its own arguments and locals. */
#include "lang/bash/run/run.h"

struct ShellFunction {
    const ShNode *node;
    const Script *script; /* that defined it */
    bool called;
    unsigned recursions; /* calls from within itself, since it was entered from outside */
};

/* As bash names them in the environment. */
#define EXPORTED_PREFIX "BASH_FUNC_"

void function_define(Shell *shell, const ShNode *node)
{
    Str key = pointer_key(shell, node);
    const Value *value = table_get(shell->definitions, key);
    if (!value) {
        ShellFunction *function = NEW(shell->arena, ShellFunction);
        /* A library's functions are there to be left unused. */
        *function = (ShellFunction){node, shell->script, .called = shell->sourcing > 0};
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

void functions_import(Shell *shell)
{
    for (TableScan scan = {shell->state.environment, TABLE_PRIVATE}; table_next(&scan);) {
        budget_spend(shell->budget, 1);
        if (str_take(&scan.name, STR(EXPORTED_PREFIX)) && value_may_be(scan.value, ALT_PRIVATE))
            shell->state.functions =
                table_set(shell->arena, shell->state.functions, scan.name, scan.value);
    }
}

const Value *function_source(Shell *shell, Str name)
{
    const Alt *only = value_only_of(table_get(shell->state.functions, name), ALT_PRIVATE);
    if (!only)
        return shell_hole(shell, HOLE_OUTPUT);
    const ShellFunction *function = only->pointer;
    Str source = site_text((Site){function->script->source, function->node->span});
    return shell_text(shell, str_concat(shell->arena, source, STR("\n")));
}

static Shadowed *find_shadowed(Shell *shell, ShellFrame *frame, Str name)
{
    budget_spend(shell->budget, 1 + frame->shadowed.count / 8);
    for (size_t i = 0; i < frame->shadowed.count; i++)
        if (str_equal(frame->shadowed.items[i].name, name))
            return &frame->shadowed.items[i];
    return NULL;
}

void function_localise(Shell *shell, Str name)
{
    const Value *local = table_get(shell->state.locals, name);
    if (!shell->frame || value_only(local))
        return;
    Shadowed outer = variable_shadow(shell, name), *old = find_shadowed(shell, shell->frame, name);
    if (!old)
        PUSH(shell->arena, &shell->frame->shadowed, outer);
    else if (!local) /* another path made it local first */
        old->value = shell_join(shell, old->value, outer.value);
    shell->state.locals =
        table_set(shell->arena, shell->state.locals, name, value_number(shell->arena, 1));
    /* In dash it keeps its value. */
    const Value *kept = may_be_dash(shell) ? outer.value : NULL;
    variable_refine(shell, name, shell_join(shell, value_none(shell->arena), kept));
    variable_set_attributes(shell, name, variable_attributes(shell, name) & ATTRIBUTE_EXPORT);
}

void function_assign_global(Shell *shell, Str name, const Value *before)
{
    Shadowed *global = NULL;
    for (ShellFrame *frame = shell->frame; frame; frame = frame->caller) {
        Shadowed *found = find_shadowed(shell, frame, name);
        global = found ? found : global;
    }
    const Value *after = table_get(shell->state.variables, name);
    if (!global || !after)
        return;
    /* Frames are shared between paths, so neither value is sure to be gone. */
    global->value = shell_join(shell, global->value, after);
    variable_refine(shell, name, shell_join(shell, before, after));
}

static void leave_frame(Shell *shell, const ShellState *caller, ShellState *state)
{
    const ShellFrame *frame = shell->frame;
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

ShellOutcome function_run(Shell *shell, ShellFunction *function, const Value *arguments)
{
    ShellFrame frame = {function, shell->forks, shell->decisions, .caller = shell->frame};
    ShellState caller = shell->state;
    const Script *script = shell->script;
    ShellLoop *loop = shell->loop;
    ShellOutcome *returns = shell->returns, outcome = {0};
    function->called = true;
    shell->frame = &frame;
    shell->function_name = function->node->name;
    shell->script = function->script;
    shell->loop = NULL;
    shell->returns = &outcome;
    shell->state.arguments = arguments;
    shell->state.locals = NULL;

    ShellOutcome end = run_node(shell, sh_body(function->node));
    /* A `return` may have left its redirections in force. */
    caller.descriptors = (end.ok.reach >= end.failed.reach ? end.ok : end.failed).descriptors;
    outcome_add(shell, &outcome, end);
    leave_frame(shell, &caller, &outcome.ok);
    leave_frame(shell, &caller, &outcome.failed);

    shell->frame = frame.caller;
    shell->function_name = frame.caller ? frame.caller->function->node->name : STR("");
    shell->script = script;
    shell->loop = loop;
    shell->returns = returns;
    return outcome;
}

/* The arguments for a call from within the function itself; NULL if it is not to be followed. The
 * last one that is followed stands for all that are deeper. */
static const Value *recursive_arguments(Shell *shell, ShellFunction *function, const Value *list)
{
    bool unlikely = shell->state.reach < REACH_LIVE && function->recursions > 0;
    if (unlikely || ++function->recursions > LIMIT_RECURSIVE_CALLS + 1)
        return NULL;
    if (function->recursions > 1)
        shell->state.modes |= MODE_UNFOLLOWED;
    if (function->recursions <= LIMIT_RECURSIVE_CALLS)
        return list;
    const Value *any = items_any(shell->arena, alt_of(list).items);
    return any ? shell_list(shell, (Values){0}, any) : NULL;
}

ShellOutcome function_call(Shell *shell, ShellFunction *function, const ShellCall *call)
{
    const Value *arguments = fields_as_list(shell, &call->fields, 1);
    ShellFrame *active = NULL;
    size_t depth = 0;
    for (ShellFrame *frame = shell->frame; frame; frame = frame->caller, depth++)
        active = !active && frame->function == function ? frame : active;
    if (active) {
        check_function_breeds(shell, active, call);
        arguments = recursive_arguments(shell, function, arguments);
    } else {
        function->recursions = 0;
    }
    if (arguments && depth >= LIMIT_SHELL_CALL_DEPTH)
        shell_gap(shell, call->site, "budget", "functions call each other too deeply");
    if (!arguments || depth >= LIMIT_SHELL_CALL_DEPTH) {
        descriptor_write(shell, 1, shell_hole(shell, HOLE_OUTPUT));
        return outcome_of(shell, TRUTH_MAYBE);
    }
    const Trace *outer = shell->process.trace;
    shell->process.trace = arena_copy(shell->arena, &(Trace){call->site, outer}, sizeof(Trace));
    ShellOutcome outcome = is_coarse(shell) && !active ? run_summarised(shell, function, arguments)
                                                       : function_run(shell, function, arguments);
    shell->process.trace = outer;
    return outcome;
}

/* A function that code which is ruled out would call is no more uncalled than that code is. */
static void rule_out_callee(void *context, const ShNode *command)
{
    Shell *shell = context;
    Str name = sh_command_name(command);
    budget_spend(shell->budget, shell->defined.count / 16);
    for (size_t i = 0; i < shell->defined.count; i++) {
        ShellFunction *function = shell->defined.items[i];
        if (function->called || !str_equal(function->node->name, name))
            continue;
        function->called = true;
        PUSH(shell->arena, &shell->ruled_out, sh_body(function->node));
    }
}

/* Callers tend to follow what they call, so going backwards gives helpers their real arguments. */
ShellOutcome run_uncalled(Shell *shell, const ShNode *node)
{
    (void)node;
    ShellState end = shell->state;
    end.reach = REACH_LIVE;
    const Value *arguments = shell_list(shell, (Values){0}, shell_hole(shell, HOLE_INPUT));
    bool doubted = false;
    shell->analysis->uncertain++;
    while (shell->defined.count) {
        ShellFunction *function = shell->defined.items[shell->defined.count - 1];
        shell->state = end;
        while (!function->called && shell->ruled_out.count)
            sh_each_command(shell->budget, shell->ruled_out.items[--shell->ruled_out.count],
                            rule_out_callee, shell);
        shell->defined.count--;
        if (function->called)
            continue;
        if (!doubted) /* its caller may set any of them */
            variables_doubt(shell);
        doubted = true;
        end = shell->state;
        function_define(shell, function->node);
        function_run(shell, function, arguments);
    }
    shell->analysis->uncertain--;
    shell->state = end;
    return outcome_of(shell, TRUTH_MAYBE);
}
