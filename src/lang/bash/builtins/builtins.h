/* The builtins that change the shell. Those that do not, such as echo, have models. */
#pragma once

#include "lang/bash/run/run.h"

/* A builtin whose status we do not know. */
typedef void ShellAction(Shell *shell, const ShellCall *call);

struct Builtin {
    const char *name;
    /* The options that take a value. Its call then has `options`, and only the name and the
     * operands for words. NULL leaves the words as they are. */
    const char *valued;
    ShellBuiltin *run;
    ShellAction *act; /* if `run` is NULL */
    bool not_in_dash;
};

/* Whether any of these options was given. */
static inline bool call_has(const ShellCall *call, const char *letters)
{
    return text_has_any(call->options.set, letters);
}

/* NULL if the option was not given. */
static inline const Value *call_option(const ShellCall *call, char letter)
{
    return table_get(call->options.values, (Str){&letter, 1});
}

/* table.c */

/* `rows` end with an empty one. NULL if none has the name. */
const Builtin *builtin_among(const Builtin *rows, Str name);

/* control.c */
ShellBuiltin builtin_true, builtin_test, builtin_exit, builtin_return, builtin_eval, builtin_source,
    builtin_exec, builtin_command, builtin_trap;
ShellAction builtin_type, builtin_alias, builtin_hash;

/* declare.c */
ShellBuiltin builtin_let;
ShellAction builtin_declare, builtin_unset, builtin_printf, builtin_compgen;
/* Assigns to the variable that a word names. */
void assign_named(Shell *shell, Site site, const Value *name, const Value *value, bool is_array);

/* settings.c */
ShellBuiltin builtin_set, builtin_shift, builtin_getopts;
ShellAction builtin_shopt;
/* `setopt`, `shopt` and `set -o`. */
void set_option(Shell *shell, Site site, Str name, bool on);

/* directories.c */
ShellBuiltin builtin_cd, builtin_pushd, builtin_pwd;

/* read.c */
ShellBuiltin builtin_read;
ShellAction builtin_mapfile;

/* zsh.c: NULL unless the call is to a builtin that bash lacks, or has in another form. */
const Builtin *zsh_builtin(const ShellCall *call);
