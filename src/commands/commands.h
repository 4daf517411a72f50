/* Commands with grammars of their own, which a model reaches with `through:NAME` or `parse: find`.
 * They touch files and run code only through model/files.h and model/nested.h. */
#pragma once

#include "model/apply/frame.h"

/* Hands the values to the reader of that grammar. */
GrammarReader commands_read;

/* The readers. Those of line tools give nothing if their arguments are beyond them. */
GrammarReader awk_read, command_line_read, find_read, format_read, lines_read, lookup_read,
    patch_read, sed_read, sql_read;
