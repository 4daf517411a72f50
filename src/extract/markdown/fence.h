/* The readings of a message's fences, which markdown.c merges. */
#pragma once

#include "extract/block.h"

typedef enum { READER_COMMONMARK, READER_AUTOGEN_CLASSIC, READER_AUTOGEN_CORE } FenceReader;

typedef struct {
    FenceReader reader;
    Str tag;
    Str body; /* the lines between the fences, as they stand in the message */
    Str code; /* the body as this reader hands it on */
    OffsetMap map;
} Fence;

typedef VEC(Fence) Fences;

/* Each appends what it finds, in order. */
void commonmark_fences(Arena *arena, Budget *budget, Str text, Fences *fences);
/* AutoGen 0.2 and AG2. */
void autogen_classic_fences(Arena *arena, Str text, Fences *fences);
/* AutoGen 0.4, set up for the space-separated, lower-case `tags`. */
void autogen_core_fences(Arena *arena, Str text, const char *tags, Fences *fences);
