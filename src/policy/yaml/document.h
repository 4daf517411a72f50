/* A YAML file as a tree with positions, and the way that loaders report a bad one. */
#pragma once

#include "base/language.h"
#include "base/unicode.h"

typedef enum { NODE_SCALAR, NODE_SEQUENCE, NODE_MAPPING } NodeKind;

typedef struct Node Node;

typedef struct {
    const Node *key, *value;
} NodePair;

/* Aliases are already resolved, and duplicate keys refused. */
struct Node {
    NodeKind kind;
    Str file;
    Position where;
    Str text;    /* of a scalar */
    bool quoted; /* so `"true"` is not `true` */
    VEC(const Node *) items;
    VEC(NodePair) pairs;
};

typedef struct {
    Arena *arena;
    jmp_buf *failed;
    Str error; /* "file:line:column: cause", set on the jump */
} Loader;

_Noreturn void loader_fail(Loader *loader, const Node *node, const char *format, ...)
    PRINTF_LIKE(3);
/* Fails with "unknown <what> 'x'", suggesting the nearest of the space-separated `known`. */
_Noreturn void loader_unknown(Loader *loader, const Node *node, const char *what, Str name,
                              const char *known);

/* The one of the space-separated `known` that `name` is probably a misspelling of, or empty. */
Str nearest_word(Str name, const char *known);

/* An empty file gives a blank node. */
const Node *document_parse(Loader *loader, Str file, Str bytes);

/* NULL if the key is absent. */
const Node *node_get(const Node *mapping, const char *key);
/* NULL, or a key with nothing or `null` after it. It passes for an empty mapping or sequence. */
bool node_is_blank(const Node *node);
/* Fails if the key is absent or blank. */
const Node *node_require(Loader *loader, const Node *mapping, const char *key);
/* These fail on a node of the wrong kind. */
void node_expect_mapping(Loader *loader, const Node *node);
/* A mapping whose keys are all among the space-separated `keys`. */
void node_expect_keys(Loader *loader, const Node *node, const char *keys);
Str node_text(Loader *loader, const Node *node);
bool node_bool(Loader *loader, const Node *node);
/* Which of the space-separated `choices` the node spells, in any case. */
size_t node_choice(Loader *loader, const Node *node, const char *what, const char *choices);
/* One of the languages that pass the test. */
Language node_language(Loader *loader, const Node *node, bool (*test)(Language));
/* Its text, which must compile as a regular expression. */
Str node_regex(Loader *loader, const Node *node);
/* A sequence's items, or the node itself if it is not one; 0 for NULL. */
size_t node_count(const Node *node);
const Node *node_item(const Node *node, size_t index);
/* "file:line" */
Str node_origin(Arena *arena, const Node *node);
