/* The commands with grammars of their own, in src/commands, as models name them. */
#pragma once

#define GRAMMAR_NAMES                                                                              \
    "echo printf tr fields characters head tail grep sed sed-commands awk sql patch lookup "       \
    "cmd-line windows-words"

typedef enum {
    GRAMMAR_ECHO,
    GRAMMAR_PRINTF,
    GRAMMAR_TR,
    GRAMMAR_FIELDS,
    GRAMMAR_CHARACTERS,
    GRAMMAR_HEAD,
    GRAMMAR_TAIL,
    GRAMMAR_GREP,
    GRAMMAR_SED,
    GRAMMAR_SED_COMMANDS,
    GRAMMAR_AWK,
    GRAMMAR_SQL,
    GRAMMAR_PATCH,
    GRAMMAR_LOOKUP,
    GRAMMAR_CMD_LINE,
    GRAMMAR_WINDOWS_WORDS,
    GRAMMAR_FIND, /* reached by `parse: find` */
} Grammar;
