/* Simple commands, and the functions that they may call. */
#pragma once

#include "lang/bash/variables.h"

/* An argument of `declare` or its like that was written as an assignment. */
typedef struct {
    const Value *word; /* stands for it among the arguments */
    Assignment assignment;
} Declared;

typedef struct {
    const ShNode *node;
    Site site;
    Values argv;         /* never empty */
    const Value *plural; /* as in Fields */
    VEC(Declared) declared;
} Call;

/* command.c */

Outcome run_simple(Shell *shell, const ShNode *node);
/* Runs a builtin or a program, even if a function has its name. */
Outcome call_command(Shell *shell, const Call *call);
/* Runs a program. Returns its output without writing it. */
const Value *call_program(Shell *shell, const Call *call);
/* The call without its first words, of which it has more than `count`. */
Call call_shifted(const Call *call, size_t count);
/* A word as a program receives it. */
const Value *word_exported(Shell *shell, const Value *word);

/* dash.c */

/* What the call prints if the shell is dash; NULL if it is no different. */
const Value *dash_output(Shell *shell, const Call *call);

/* functions.c */

void function_define(Shell *shell, const ShNode *node);
Outcome function_call(Shell *shell, Function *function, const Call *call);
/* Makes a name local to the running function. False if there is none. */
bool function_localise(Shell *shell, Str name);
/* After `declare -g` has replaced `before`: if that was a local, it is the global that changes. */
void function_assign_global(Shell *shell, Str name, const Value *before);
/* `export -f`, and the other end of it. */
void function_export(Shell *shell, Str name);
void functions_import(Shell *shell);
/* What `declare -f` prints for the names from argument `first` on. */
const Value *function_sources(Shell *shell, const Call *call, size_t first);
/* Analyses, with unknown arguments, the functions that nothing has called. */
void functions_run_uncalled(Shell *shell);
