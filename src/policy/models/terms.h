/* Loading the expressions and steps of a model. */
#pragma once

#include "policy/models/tables.h"
#include "policy/tables.h"

typedef struct ModelScope {
    Loader *loader;
    const Policy *policy;            /* for the filters that are defined so far */
    const struct ModelScope *parent; /* of a subcommand */
    const Node *patterns;
    Buf names;     /* all that may follow `$`, separated by spaces */
    bool any_name; /* in a call, where other names are keyword arguments */
    /* In the definition of a filter: its argument, and the name that `$EACH` stands for. */
    FilterArgument takes;
    Str each;
} ModelScope;

/* terms.c */
Term term_load(ModelScope *scope, const Node *node);
Term term_load_name(ModelScope *scope, const Node *node, Str name);
Term term_load_steps(ModelScope *scope, const Node *node);
/* A mapping from names to expressions. */
Term term_load_bindings(ModelScope *scope, const Node *node);

/* filters.c */
/* `text` is what stands between two `|`. */
Term filter_load(ModelScope *scope, const Node *node, Term input, Str text);
Model filter_define(ModelScope *scope, const Node *node);
