/* Reading a policy file together with all that it extends and includes. */
#pragma once

#include "base/sha256.h"
#include "policy/load/builder.h"

/* Files that are applied together: one that is or extends a policy, after those it includes. */
typedef VEC(const Node *) FileGroup;

typedef struct {
    Str path;              /* canonical, but for a link in its last name */
    VEC(FileGroup) groups; /* what is extended comes first */
    StrVec files;          /* canonical */
    const Policy *preset;  /* that the chain of `extends` ends in, if it names one */
    const Node *extends;   /* where it does */
    Digest digest;         /* of the contents of all the files */
    LayerKind kind;
    Trust trust;
} Layer;

/* The layer is TRUST_FULL unless it is a project's that the user has not trusted. */
Layer layer_gather(Builder *builder, Str path, LayerKind kind);
/* Every stile.yaml in `directory` and the folders above it, the outermost first. */
StrVec project_files(Arena *arena, Str directory);
