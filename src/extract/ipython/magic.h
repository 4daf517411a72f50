/* IPython's `!` escapes and line magics, rewritten as the Python that they amount to. */
#pragma once

#include "extract/block.h"
#include "extract/rewrite.h"
#include "extract/tables.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Str text;
    const MagicAlias **aliases;
    Blocks blocks;
    Rewrite out; /* the Python that is being written */
} NotebookCell;

/* Adds a part of the cell as a block. */
Block *cell_add(NotebookCell *cell, Language language, Str code);

/* NULL if the table lacks the name. */
const Magic *magic_find(const Magic *table, Str name);
/* What follows the options, as in `%timeit -n 3`. */
Str magic_operands(const Magic *magic, Str arguments);
/* The name that `%alias_magic` made this one stand for, or else itself. */
Str magic_renamed(const NotebookCell *cell, Str name);
/* Whether IPython takes `line`, alone in a cell, for a magic that lacks its `%`. */
bool magic_is_implied(const NotebookCell *cell, Str line);

/* Writes an expression or statement for `line`, which starts with `!`, `%` or a magic's name.
 * `captured` says that its result is assigned. A magic such as `%time` only wraps other code:
 * then this writes nothing and returns that code. */
Str magic_rewrite(NotebookCell *cell, Str line, bool captured);

/* fields.c: IPython fills `{expression}` and `$name` into a magic's arguments. */

/* Writes an expression for `text` with Python's values filled in. */
void fields_expand(NotebookCell *cell, Str text);
/* Adds whatever else in braces could be evaluated, as tentative blocks. */
void fields_add_doubtful(NotebookCell *cell, Str text);
