/* The builtins that change the shell. Those that do not, such as echo, have models. */
#pragma once

#include "lang/bash/run/run.h"

/* The options that lead a builtin's arguments. */
typedef struct {
    Str set, cleared; /* the letters after `-`, and after `+` */
    Values values;    /* parallel to `set`; NULL for a letter that takes none */
    size_t operands;  /* the index of the first word after them */
} Letters;

/* table.c */

/* `valued` lists the letters that take a value. */
Letters letters_parse(Shell *shell, const ShellCall *call, const char *valued);
/* Whether any of them was given. */
bool letters_have(const Letters *letters, const char *wanted);
/* NULL if the option was not given. */
const Value *letters_value(const Letters *letters, char letter);

/* control.c */
ShellBuiltin builtin_true, builtin_test, builtin_exit, builtin_return, builtin_break, builtin_eval,
    builtin_source, builtin_exec, builtin_type, builtin_command, builtin_alias, builtin_hash,
    builtin_trap;

/* declare.c */
ShellBuiltin builtin_declare, builtin_unset, builtin_let, builtin_printf, builtin_compgen;
/* Assigns to the variable that a word names. */
void assign_named(Shell *shell, Site site, const Value *name, const Value *value, bool is_array);

/* settings.c */
ShellBuiltin builtin_set, builtin_shopt, builtin_shift, builtin_getopts;

/* directories.c */
ShellBuiltin builtin_cd, builtin_pushd, builtin_pwd;

/* read.c */
ShellBuiltin builtin_read, builtin_mapfile;

/* zsh.c: NULL unless the call is to a builtin that bash lacks, or has in another form. */
ShellBuiltin *zsh_builtin(const ShellCall *call);
/* `setopt`, and `set -o`. */
void zsh_set_option(Shell *shell, Site site, Str name, bool on);
