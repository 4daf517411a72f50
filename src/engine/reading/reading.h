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

/* reading.c: analyses each reading of a block that could run. */
void reading_analyse(Check *check, const Block *block);
/* What a shell would make of a script with a byte order mark, or in UTF-16. */
void reading_analyse_undecoded(Check *check, Str bytes);
/* Whether the text parses without a gap. */
bool reading_is_valid(Check *check, Language language, Str text);
/* How much of the text a shell would run before its first syntax error. */
size_t reading_shell_extent(Check *check, Str text);
void reading_report_gap(Check *check, const Block *block, size_t at, const char *kind, Str cause);

/* interpret.c: one reading. `kernel` is NULL for a process of its own. */
void reading_interpret(Check *check, const Block *block, Kernel *kernel, Keep keep);
/* One beside the main reading, which leaves no files behind. */
void reading_aside(Check *check, const Block *block, Kernel *kernel, Keep keep);
/* The main one, in the block's kernel if it has one. */
void reading_main(Check *check, const Block *block);
Kernel *reading_kernel(Check *check, const Block *block);
Process reading_process(const Check *check, const Block *block);
/* Drops those of the effects from `first` on that do not count. */
void reading_keep(Check *check, size_t first, Keep keep);

/* shells.c: the main reading, and those of other shells that an agent's tool may start. */
void shells_interpret(Check *check, const Block *block);

/* windows.c */
typedef struct {
    bool powershell; /* a cmdlet or `$env:`, which no POSIX shell has */
    bool hints;      /* a path with backslashes, or a cmdlet's short name */
    bool cmd;        /* one of its own commands, with a switch */
} WindowsSigns;

WindowsSigns windows_signs(Check *check, Str text);

/* guess.c: the languages that the input may be in, likeliest first. Returns how many. */
enum { GUESS_MOST = 6 };
size_t guess_languages(Check *check, Language languages[GUESS_MOST]);

/* input.c: a block in any language, a notebook's cell too. */
void input_analyse_block(Check *check, const Block *block);
/* Makes a block the current one, and returns the site of all its code. */
Site input_enter(Check *check, const Block *block);

/* untagged.c: a block whose tag names no language. */
void untagged_analyse(Check *check, Block block);
/* Whether the line that `site` starts on looks like prose or a program's output. */
bool untagged_is_prose(Check *check, Site site);

/* notebook.c: false if the input is no notebook, and was not analysed. */
bool notebook_analyse(Check *check);
