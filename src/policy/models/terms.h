/* Loading the expressions and steps of a model. */
#pragma once

#include "policy/models/tables.h"

typedef struct ModelScope {
    Loader *loader;
    const struct ModelScope *parent; /* of a subcommand */
    const Node *patterns;
    Buf names;     /* all that may follow `$`, separated by spaces */
    bool any_name; /* in a call, where other names are keyword arguments */
} ModelScope;

Term term_load(ModelScope *scope, const Node *node);
Term term_load_steps(ModelScope *scope, const Node *node);
/* A mapping from names to expressions. */
Term term_load_bindings(ModelScope *scope, const Node *node);
