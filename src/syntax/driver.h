/* Runs tree-sitter under the budget, with all of its memory in a temporary arena.
 *
 * Nothing that tree-sitter makes needs deleting, and none of it outlives the callback. A callback
 * may jump through `arena` or `budget`, but through nothing else: those two jumps are intercepted
 * so that the temporary arena is released on the way out. */
#pragma once

#include <tree_sitter/api.h>

#include "base/budget.h"
#include "base/source.h"

/* NULL if the language has none. */
const TSLanguage *tree_grammar(Language language);

/* Parses `text` and calls `lower` with the root. */
void tree_parse(Arena *arena, Budget *budget, Language language, Str text,
                void (*lower)(void *context, TSNode root), void *context);

/* Calls `work`, which may use any of tree-sitter's functions, and tree_root(). */
void tree_scope(Arena *arena, Budget *budget, void (*work)(void *context), void *context);
TSNode tree_root(Language language, Str text);
TSNode tree_root_by(const TSLanguage *grammar, Str text);
