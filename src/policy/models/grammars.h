/* The commands with grammars of their own, in src/commands, as models name them. */
#pragma once

/* clang-format off */
/* X(constant, name) */
#define MODEL_GRAMMARS(X) \
    X(ECHO, "echo") X(PRINTF, "printf") X(TR, "tr") X(FIELDS, "fields") \
    X(CHARACTERS, "characters") X(HEAD, "head") X(TAIL, "tail") X(GREP, "grep") X(SED, "sed") \
    X(SED_COMMANDS, "sed-commands") X(AWK, "awk") X(SQL, "sql") X(PATCH, "patch") \
    X(LOOKUP, "lookup") X(CMD_LINE, "cmd-line") X(WINDOWS_WORDS, "windows-words")
/* clang-format on */

#define GRAMMAR_CONSTANT(constant, name) GRAMMAR_##constant,
#define GRAMMAR_NAME(constant, name) name " "
#define GRAMMAR_NAMES MODEL_GRAMMARS(GRAMMAR_NAME)

/* The last is reached by `parse: find`. */
typedef enum { MODEL_GRAMMARS(GRAMMAR_CONSTANT) GRAMMAR_FIND } Grammar;
