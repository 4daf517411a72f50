/* Finds where the body of an HTTP message ends, as its bytes pass by. */
#pragma once

#include "base/str.h"

typedef enum {
    BODY_DONE,
    BODY_BROKEN,
    BODY_COUNTED, /* `left` bytes */
    BODY_ENDLESS, /* until the connection closes */
    BODY_CHUNKED, /* at the start of a chunk */
    /* Within the chunked coding. */
    BODY_CHUNK_SIZE,
    BODY_CHUNK_EXTENSION,
    BODY_CHUNK_DATA,
    BODY_CHUNK_END,
    BODY_TRAILERS,
    BODY_TRAILER,
} BodyStage;

typedef struct {
    BodyStage stage;
    uint64_t left;
    bool after_return; /* a line feed must come next */
} Body;

/* How many of the next `bytes` belong to the body. */
size_t body_take(Body *body, Str bytes);
