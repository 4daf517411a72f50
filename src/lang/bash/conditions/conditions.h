/* Tests and `case`: deciding them where we can, and learning from them either way. */
#pragma once

#include "lang/bash/expand/expand.h"

typedef struct {
    const ShWord *word; /* NULL if we cannot tell which word it came from */
    const Value *value;
    Str text; /* if it could be an operator */
} Tested;

/* grammar.c */

/* `[[ … ]]` */
ShellOutcome run_test(Shell *shell, const ShNode *node);
/* `test` or `[`, whose expanded words are `argv`. */
ShellOutcome test_arguments(Shell *shell, const ShNode *node, Values argv);

/* narrow.c */

/* `-n`; or if `only_needed`, a test such as `-d` that cannot hold for the empty text. */
ShellOutcome test_filled(Shell *shell, const Tested *operand, bool only_needed);
ShellOutcome test_pattern(Shell *shell, const Tested *subject, const Value *pattern);
/* `=~` */
ShellOutcome test_regex(Shell *shell, const Tested *subject, const Value *regex);

/* proofs.c: what a text that matches must look like, with `hole` for what is left open. Each gives
 * the empty text if that says nothing about where a path lies. */

Str proved_by_pattern(Shell *shell, Str pattern, char hole);
Str proved_by_regex(Shell *shell, Str regex, char hole);
