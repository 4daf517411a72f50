/* An answer that may not be known. */
#pragma once

#include <stdbool.h>

typedef enum { TRUTH_NO, TRUTH_MAYBE, TRUTH_YES } Truth;

static inline Truth truth_from(bool holds)
{
    return holds ? TRUTH_YES : TRUTH_NO;
}

static inline Truth truth_not(Truth a)
{
    return (Truth)(TRUTH_YES - a);
}

static inline Truth truth_and(Truth a, Truth b)
{
    return a < b ? a : b;
}

static inline Truth truth_or(Truth a, Truth b)
{
    return a > b ? a : b;
}
