/* Commands with grammars of their own, which a model reaches with `through:NAME` or `parse: find`.
 * They touch files and run code only through model/files.h and model/nested.h. */
#pragma once

#include "model/apply/frame.h"

/* Hands the values to the reader of that grammar, below. */
GrammarReader commands_read;

const Value *format_echo(Arena *arena, Values words);
/* The format is the first word. Its backslashes are plain unless it `has_escapes`. */
const Value *format_printf(ModelFrame *frame, Values words, bool has_escapes);
/* What these print for the text; NULL if their arguments are beyond us. */
const Value *tr_output(ModelFrame *frame, const Value *text, Values sets);
const Value *lines_output(ModelFrame *frame, Grammar tool, const Value *text, Values arguments);
const Value *awk_output(ModelFrame *frame, Values files, Values sources);

Values sed_commands(ModelFrame *frame, Values scripts);
/* Gives `.` for a patch that we cannot read. `strip`, which may be NULL, is the number of `-p`. */
Values patch_files(ModelFrame *frame, Values patches, const Value *strip);
/* Binds the names that docs/models.md lists for `parse: find`. */
void find_bind(ModelFrame *frame);
/* What follows `/c` or `/k`, as cmd reads it; or NULL. */
const Value *command_line_of_cmd(ModelFrame *frame, Values words);
RowMaker sql_statements, lookup_values, command_line_words;
