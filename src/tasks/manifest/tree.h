/* A project's JSON, YAML, TOML or INI file, as one kind of tree. */
#pragma once

#include "base/str.h"

/* Text, a list, or a mapping, whose items have keys. */
typedef struct Manifest {
    Str key, text;
    Str written; /* where it starts in the file, to the end of its line at most */
    VEC(struct Manifest *) items;
} Manifest;

Manifest *manifest_add(Arena *arena, Manifest *parent, Str key, Str written);

/* These accept NULL, and give NULL or empty for what is absent. */
const Manifest *manifest_get(const Manifest *mapping, Str key);
/* A path of keys with dots between. */
const Manifest *manifest_at(const Manifest *mapping, const char *path);
Str manifest_text(const Manifest *mapping, const char *path);
/* A list's items, or else the value itself. */
size_t manifest_count(const Manifest *value);
const Manifest *manifest_item(const Manifest *value, size_t index);
StrVec manifest_texts(Arena *arena, const Manifest *value);
