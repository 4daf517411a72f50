/* The builtins that change the shell. Those that do not, such as echo, have models. */
#pragma once

#include "lang/bash/command.h"

typedef Outcome Builtin(Shell *shell, const Call *call);

/* The options that lead a builtin's arguments. */
typedef struct {
    Str set, cleared; /* the letters after `-`, and after `+` */
    Values values;    /* parallel to `set`; NULL for a letter that takes none */
    size_t operands;  /* the index of the first word after them */
} Options;

/* builtins.c */

/* NULL if the first word, which has one alternative, does not name one. */
Builtin *builtin_find(const Call *call);
/* `valued` lists the letters that take a value. */
Options options_parse(Shell *shell, const Call *call, const char *valued);
bool options_have(const Options *options, char letter);
/* NULL if the option was not given. */
const Value *options_value(const Options *options, char letter);
/* Assigns to the variable that a word names. */
void assign_named(Shell *shell, const Call *call, const Value *name, const Value *value,
                  bool is_array);

/* declare.c */
Builtin builtin_declare, builtin_unset, builtin_set, builtin_shopt, builtin_shift, builtin_let;

/* directories.c */
Builtin builtin_cd, builtin_pushd, builtin_popd, builtin_pwd;
bool directory_is_scratch(const Place *place, Str path);

/* input.c */
Builtin builtin_read, builtin_mapfile, builtin_getopts;
