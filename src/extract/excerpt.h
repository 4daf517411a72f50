/* Text taken out of a document, which remembers where each of its bytes stood. */
#pragma once

#include "base/json.h"

typedef struct Excerpt {
    Str text;
    const char *base;            /* what `map` counts from: in `outer`, or else in the document */
    OffsetMap map;               /* from offsets in `text` */
    const struct Excerpt *outer; /* set if the excerpt was taken from another one */
} Excerpt;

/* Part of `outer` as it stands, or of the document if that is NULL. */
Excerpt excerpt_of(Str text, const Excerpt *outer);
/* A string, decoded. Any other value gives empty text at that value's place. */
Excerpt excerpt_of_json(Arena *arena, const Json *json, const Excerpt *outer);
/* Strings joined without separators, as notebooks keep their cells; or a single string. */
Excerpt excerpt_of_lines(Arena *arena, const Json *json, const Excerpt *outer);
/* The byte of the document that `offset` came from; NULL for an excerpt of nothing. */
const char *excerpt_locate(const Excerpt *excerpt, size_t offset);
