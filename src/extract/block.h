/* Finding the code in a model's reply or in a notebook cell. */
#pragma once

#include "base/budget.h"
#include "base/source.h"

typedef struct {
    Language language; /* LANG_UNKNOWN if the tag names none; LANG_OTHER is a gap */
    Str tag;           /* as written */
    Str code;
    OffsetMap map; /* from offsets in `code` to offsets in the text that it was found in */
    bool visible;  /* a reader would see it as a block of code; only these are ever run */
    bool data;     /* `json`, `text` and the like: only there because `filename` is set */
    Str filename;  /* the file that a first-line `# filename:` comment or %%writefile names */
    bool append;   /* to that file */
    bool in_cell;  /* a notebook's kernel runs it, or starts what does */
    Str option;    /* a file name that the interpreter would take for an option */
    /* An extractor's odd reading of prose or of another block. Python counts only if it parses, as
     * nothing runs otherwise; in shell, what it does counts and its syntax errors do not. */
    bool tentative;
} Block;

typedef VEC(Block) Blocks;

/* Every block that CommonMark or an AutoGen extractor would take, in order. Readings that agree
 * give one block; those that differ may overlap. Blocks keep their prompts and CRLF line ends. */
Blocks markdown_blocks(Arena *arena, Budget *budget, Str text);

typedef struct MagicAlias MagicAlias;

/* A cell as IPython would run it: Python in which `!cmd` and magics have become calls, or the
 * body of a cell magic in its own language. `*aliases`, at first NULL, goes from one cell to the
 * next and borrows from each. */
Blocks ipython_blocks(Arena *arena, Budget *budget, Str text, const MagicAlias **aliases);

/* The commands of a console transcript (`$ ` or `>>> ` prompts), without prompts and output.
 * False if the block has no prompts. */
bool console_commands(Arena *arena, const Block *block, Block *commands);
