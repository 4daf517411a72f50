/* Folding integers, for every language. */
#pragma once

#include "base/str.h"

/* Applies one of  + - * / % ** << >> & | ^ < <= > >= == != && ||  as C would: `/` rounds towards
 * zero, and a test gives 0 or 1. False for any other operator, or if there is no result that fits.
 */
bool number_fold(Str op, int64_t a, int64_t b, int64_t *result);
