/* find's expression, read once for what it may select and again for each file that is there. */
#pragma once

#include "commands/commands.h"

typedef enum {
    FIND_OR, /* also `,` */
    FIND_CLOSE,
    FIND_OPEN,
    FIND_NOT,
    FIND_RUN,
    FIND_DELETE,
    FIND_SAVE, /* prints to a file */
    FIND_SHOW, /* prints more than the path */
    FIND_PRINT,
    FIND_SETTING, /* always true */
    FIND_PRUNE,
    FIND_NAME,
    FIND_TEST,
} FindRole;

enum {
    FIND_CHANGES = 1 << FIND_RUN | 1 << FIND_DELETE,
    FIND_ACTIONS = FIND_CHANGES | 1 << FIND_SAVE | 1 << FIND_SHOW | 1 << FIND_PRINT,
};

typedef struct {
    FindRole role;
    Str word;
    Values arguments;
} FindPrimary;

typedef struct {
    VEC(FindPrimary) primaries;
    unsigned roles; /* a bit for each that occurs */
    int64_t least_depth, most_depth;
} FindExpression;

/* Says that `found`, the globs that stand for what find selects below `root`, name only what
 * passes `expression`. */
void find_narrow(ModelFrame *frame, const Value *root, const Value *found,
                 FindExpression expression);
