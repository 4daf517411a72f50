/* Models of commands and library calls: loading them, and finding them by name. */
#pragma once

#include "policy/yaml/document.h"

typedef struct Model Model;
typedef struct Policy Policy;

typedef enum {
    MODEL_COMMAND,
    MODEL_CALL,
    MODEL_ATTRIBUTE,
    MODEL_ALIAS,
    MODEL_FILTER,
    MODEL_NATIVE
} ModelKind;

typedef struct {
    ModelKind kind;
    uint32_t hash; /* of the name; searching by it touches fewer pages than comparing text */
    Str name;
    const Model *model;
} ModelEntry;

typedef VEC(ModelEntry) ModelEntries;

/* Loads one item of a `models:` list, and adds an entry for each name that it covers. The item's
 * `tests` key is left for the caller to read. `policy` has the filters that are defined so far. */
void model_load(Loader *loader, const Policy *policy, const Node *node, ModelEntries *entries);
/* Sorts for model_search(). Returns an entry that occurs twice, or NULL. */
const ModelEntry *model_sort(ModelEntries *entries);
const Model *model_search(const ModelEntry *entries, size_t count, ModelKind kind, Str name);
