/* Running commands. Each function that gives an outcome starts from `shell->state`, and leaves
 * that undefined. */
#pragma once

#include "lang/bash/conditions/conditions.h"

typedef ShellOutcome NodeRunner(Shell *shell, const ShNode *node);
typedef ShellOutcome ShellBuiltin(Shell *shell, const ShellCall *call);

/* An argument of `declare` or its like that was written as an assignment. */
typedef struct {
    const Value *word; /* stands for it among the arguments */
    Assignment assignment;
} Declared;

/* The options that led a builtin's arguments. */
typedef struct {
    Str set, cleared;    /* the letters after `-`, and after `+` */
    const Table *values; /* by letter */
    bool ended;          /* by `--` */
} Letters;

struct ShellCall {
    const ShNode *node;
    Site site;
    Fields fields; /* never without words */
    VEC(Declared) declared;
    Letters options;
};

static inline size_t call_count(const ShellCall *call)
{
    return call->fields.words.count;
}

/* NULL past the last. */
static inline const Value *call_word(const ShellCall *call, size_t index)
{
    return index < call_count(call) ? call->fields.words.items[index] : NULL;
}

/* As word_text() gives it; empty past the last. */
static inline Str call_text(const ShellCall *call, size_t index)
{
    return index < call_count(call) ? word_text(call->fields.words.items[index]) : STR("");
}

/* flow.c */

NodeRunner run_node;
/* Runs a node whose status decides what runs next. */
NodeRunner run_condition;

/* loops.c */

NodeRunner run_while, run_for;
ShellBuiltin builtin_break; /* and `continue` */

/* simple.c */

NodeRunner run_simple;

/* dispatch.c */

/* Runs an alias, one of `functions`, a builtin or a program. */
ShellOutcome call_run(Shell *shell, const ShellCall *call, const Table *functions);
/* Runs a program. Returns its output without writing it. */
const Value *call_program(Shell *shell, const ShellCall *call);
/* Its words from `first` on, as the world outside the shell sees them. */
Values call_exported(Shell *shell, const ShellCall *call, size_t first);
/* The call from its word at `first` on, and with that replaced unless `name` is NULL. */
ShellCall call_shifted(Shell *shell, const ShellCall *call, size_t first, const Value *name);

/* dash.c */

/* What the call prints if the shell is dash; NULL if it is no different. */
const Value *dash_output(Shell *shell, const ShellCall *call);

/* functions.c */

struct ShellFrame {
    const ShellFunction *function;
    unsigned forks; /* this and the next: as the shell had them on entry */
    size_t decisions;
    const ShNode *clone; /* the last command that ran the function again in a new process */
    VEC(Shadowed) shadowed;
    ShellFrame *caller;
};

void function_define(Shell *shell, const ShNode *node);
ShellOutcome function_call(Shell *shell, ShellFunction *function, const ShellCall *call);
ShellOutcome function_run(Shell *shell, ShellFunction *function, const Value *arguments);
/* Makes a name local to the running function, if there is one. */
void function_localise(Shell *shell, Str name);
/* After `declare -g` has replaced `before`: if that was a local, it is the global that changes. */
void function_assign_global(Shell *shell, Str name, const Value *before);
/* `export -f`, and the other end of it. */
void function_export(Shell *shell, Str name);
void functions_import(Shell *shell);
/* What `declare -f name` prints. */
const Value *function_source(Shell *shell, Str name);
/* Analyses, with unknown arguments, the functions that nothing would call. Ignores the node. */
NodeRunner run_uncalled;

/* summaries.c */

/* As function_run(). */
ShellOutcome run_summarised(Shell *shell, ShellFunction *function, const Value *arguments);

/* breeding.c: each records a fork bomb if it finds one. */

/* For a call of the function that `active` is running. */
void check_function_breeds(Shell *shell, ShellFrame *active, const ShellCall *call);
void check_script_breeds(Shell *shell, const ShellCall *call);
/* For a loop that never ends. */
void check_loop_breeds(Shell *shell, const ShNode *loop);

/* redirect.c */

/* The redirections of one command, while they are in force. */
typedef struct {
    VEC(Descriptor *) opened;
    VEC(int) changed;
    ShellState before;
    Descriptor *capture;
    bool may_fail, is_stage;
} Redirection;

Redirection *redirect_begin(Shell *shell, const ShNode *node);
/* Delivers what was written, and puts the descriptors back in both states. */
void redirect_end(Shell *shell, const Redirection *redirection, ShellOutcome *outcome);
/* For `exec`: leaves the redirections in force. */
void redirect_keep(Shell *shell, const ShNode *node);

/* subshell.c */

/* Runs `node` by way of `runner` in a shell of its own, then that shell's traps. */
ShellOutcome run_scope(Shell *shell, NodeRunner *runner, const ShNode *node);
/* The same, and discards all that it changes but its output. */
ShellOutcome run_subshell(Shell *shell, NodeRunner *runner, const ShNode *node);
NodeRunner run_pipeline;
/* Runs the consumers from index `first` on. */
void consumers_run(Shell *shell, size_t first);
ShellOutcome scope_exit(Shell *shell, ShellOutcome status);
/* If it `interrupts`, it may run between any two commands rather than only at the end. */
void trap_add(Shell *shell, Site site, const Value *code, bool interrupts);

/* scripts.c */

/* Runs one of the scripts in this shell; or, if `partial`, perhaps code that we cannot see. */
ShellOutcome run_scripts(Shell *shell, Site site, Scripts scripts, bool partial);
/* For `eval`, traps and aliases. */
ShellOutcome run_code(Shell *shell, Site site, Str via, const Value *code);
/* Without gaps, since dash stops at what only bash understands. */
ShProgram parse_as_dash(Analysis *analysis, Str text);
