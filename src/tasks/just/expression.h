/* just's expressions, evaluated as they are read. */
#pragma once

#include "tasks/task.h"

/* A variable is evaluated when it is first used, since it may be defined after its use. */
typedef struct {
    Str text;
    bool is_evaluated;
    TaskPlace place;
} JustVariable;

typedef struct {
    TaskHost *host;
    const TaskFile *file;
    Str folder;
    const Table *globals, *parameters;
    TaskPlace place;
    bool skipping; /* in an arm that is not taken */
} JustScope;

/* Takes one expression, or one operand of one, off the front of `*text`. */
Str just_expression(JustScope *scope, Str *text);
Str just_operand(JustScope *scope, Str *text);
Str just_variable(JustScope *scope, Str name);
/* A recipe's line, with its `{{…}}` filled in. */
Str just_interpolate(JustScope *scope, Str line);

/* These pass over spaces first. */
bool just_take(Str *text, const char *token);
Str just_take_name(Str *text);
