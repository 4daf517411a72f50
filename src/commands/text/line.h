/* What the tools that work line by line share. */
#pragma once

#include "model/posix_regex.h"

typedef struct {
    Str text;
    int64_t number;
    bool last;
    bool counted; /* those two are sure: no mark in the input stands for more lines */
} Line;

void line_print(Buf *out, Str text);
/* The mark for a part of this line that cannot be told. */
Str line_stand_in(Str line);
/* `&` and `\1` in `replacement` stand for what matched. False if nothing did. */
bool line_substitute(Analysis *analysis, const Regex *pattern, Str replacement, bool global,
                     Str *line);
