/* What the files that turn an input into readings share. */
#pragma once

#include "engine/check.h"

/* How much of a reading counts. */
typedef enum {
    KEEP_ALL,
    KEEP_EFFECTS,       /* its syntax errors would only stop it */
    KEEP_COMMAND_LINES, /* and its doubt counts only on lines that look like commands */
    KEEP_DEFINITE,      /* its doubt is not worth a question */
    KEEP_RETURNS,       /* only the programs that get a carriage return in an argument */
} Keep;

/* reading.c. `kernel` is NULL for a process of its own. */
void reading_interpret(Check *check, const Block *block, Kernel *kernel, Keep keep);
/* How much of the text a shell would run before its first syntax error. */
size_t reading_shell_extent(Check *check, Str text);
void reading_report_gap(Check *check, const Block *block, size_t at, const char *kind, Str cause);

/* input.c: a block in any language, a notebook's cell too. */
void input_analyse_block(Check *check, const Block *block);

/* untagged.c: a block whose tag names no language. */
void untagged_analyse(Check *check, Block block);
/* Whether the line that `site` starts on looks like prose or a program's output. */
bool untagged_is_prose(Check *check, Site site);

/* notebook.c: false if the input is no notebook, and was not analysed. */
bool notebook_analyse(Check *check);
