/* Code under analysis, and places in it. */
#pragma once

#include "base/language.h"
#include "base/offsets.h"

/* Byte offsets; `end` is exclusive. */
typedef struct {
    uint32_t start, end;
} Span;

typedef struct Source Source;

/* Zero is nowhere. */
typedef struct {
    const Source *source;
    Span span;
} Site;

/* Nested code has a `parent`. A block of the user's input has none, and `map` says where its
 * bytes stand in that input. */
struct Source {
    Str text;
    Str file;    /* the script that it was read from, if any */
    Site parent; /* the command or call that runs it */
    Site origin; /* where its text was written, if known */
    OffsetMap map;
    unsigned input; /* which of a session's inputs a block came from */
};

static inline Str site_text(Site site)
{
    return site.source ? str_slice(site.source->text, site.span.start, site.span.end) : (Str){0};
}
