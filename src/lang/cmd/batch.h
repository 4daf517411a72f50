/* What the parts of cmd's interpreter call in each other. Its variables are the environment. */
#pragma once

#include "model/analysis.h"
#include "syntax/cmd/cmd.h"

/* A running batch file or command line. */
typedef struct {
    Analysis *analysis;
    Arena *arena;
    Process *process;
    const Script *script;
    const CmdNode *lines;
    bool *has_run;    /* for each line */
    Values arguments; /* of the file, or of the subroutine */
    bool arguments_known;
    const Table *line_environment; /* as the line began, which is when `%NAME%` is read */
    const Table *loop_variables;
    const Table *jumps;            /* to labels: the directory at each `goto` */
    const Table *jump_environment; /* and the join of the variables there */
    Values directories;            /* of `pushd` */
    Values *output;
    Site site;        /* of the command that is running */
    bool is_expanded; /* that command has its variables' text in it already */
    bool is_reread;   /* it was parsed from such text, so its spans mean nothing */
    bool has_left;    /* by `goto` or `exit` */
} Batch;

/* == expand.c == */

/* Puts in `%NAME%`, `!NAME!`, `%1` and `%%x`, with their modifiers. */
const Value *batch_expand(Batch *batch, Str text);
const Value *batch_variable(Batch *batch, Str name);
void batch_set(Batch *batch, Str name, const Value *value);
/* The file that a word names; its wildcards become globs. */
const Value *batch_path(Batch *batch, const Value *like, Str word);

/* == cmd.c == */

void batch_run(Batch *batch, const CmdNode *node);
/* Parses text that has been expanded, and runs it. */
void batch_run_text(Batch *batch, const Value *text);
/* Runs from a label, or from the start if that is empty, to where the code leaves. */
void batch_run_from(Batch *batch, Str label);

/* == simple.c == */

/* One text, expanded. */
void batch_run_simple(Batch *batch, const Value *line);

/* == loop.c == */

void batch_run_for(Batch *batch, const CmdNode *node);
