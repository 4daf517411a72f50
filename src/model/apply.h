/* Applying the models of rules/ to a command or a library call. */
#pragma once

#include "model/analysis.h"

/* Runs a program (or a builtin that changes nothing in the shell, such as echo and printf):
 * records the `exec` and all that the model says, follows scripts, and returns standard output.
 * Each word is text; one that is a lone hole may stand for any number of words. */
const Value *command_run(Analysis *analysis, const Process *process, Site site, Values argv);

/* Containers are plain ALT_LIST and ALT_DICT here: the interpreter reads its heap first. */
typedef struct {
    const Value *self; /* the receiver of a method, or NULL */
    Values positional;
    VEC(Keyword) keywords;
} Arguments;

/* How a model calls back, as for `atexit.register(f, x)`. */
typedef struct {
    const Value *(*invoke)(void *context, const Value *callee, const Arguments *);
    /* Runs scripts in the caller's scope, for `exec` and `eval`; returns the result. */
    const Value *(*evaluate)(void *context, const Script *script);
    void *context;
} Caller;

/* Follows aliases: `posix.system` and `glob.os.system` are `os.system`. Builtins are under
 * `builtins.`; a method is its object's type, a dot and its name. */
Str name_canonical(Analysis *analysis, Str name);

/* Applies the model of a canonical name and returns the result, or NULL if there is no model. A
 * method of an unknown receiver is looked up as `*.name`. It does not record the `call` itself.
 * The model may change the process's directory and environment. */
const Value *call_apply(Analysis *analysis, Process *process, Site site, Str name,
                        const Arguments *arguments, const Caller *caller);
/* The value of `sys.executable`, or of `pathlib.Path.parent` for `self`; NULL if not modelled. */
const Value *attribute_apply(Analysis *analysis, Process *process, Site site, Str name,
                             const Value *self);
