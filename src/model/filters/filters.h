/* The core filters, in three families. */
#pragma once

#include "model/apply/frame.h"

/* One use of a filter. */
typedef struct {
    Filter filter;
    unsigned mode;
    bool negated;
    Str argument;     /* as text, one alternative at a time */
    const Value *key; /* the same as a value, unless it is a literal */
} FilterUse;

/* text.c: each text gives any number of texts. */
void filter_text(ModelFrame *frame, const Value *one, const void *use, Values *row);
/* single.c: each alternative is kept, dropped or made into one other value. */
void filter_single(ModelFrame *frame, const Value *one, const void *use, Values *row);
