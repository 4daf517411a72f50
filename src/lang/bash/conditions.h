/* Tests and `case`: deciding them where we can, and learning from them either way. */
#pragma once

#include "lang/bash/shell.h"

/* `[[ … ]]` */
Outcome run_test(Shell *shell, const ShNode *node);
/* `test` or `[`, whose expanded words are `argv`. */
Outcome test_arguments(Shell *shell, const ShNode *node, Values argv);
/* Whether `subject`, the value of `word`, matches the pattern. */
Outcome test_pattern(Shell *shell, const ShWord *word, const Value *subject, const Value *pattern);

/* A test can tell what an unknown value is: past `[[ $d == $prefix* ]]`, one with that start. That
 * holds only while every path that meets has made such a test, so it is kept in State.guards,
 * beside the value. Returns `value`, that of a variable or a positional parameter, as the guards
 * narrow it. */
const Value *guarded_value(Shell *shell, Str name, const Value *value);
TableMerge guards_merge;
