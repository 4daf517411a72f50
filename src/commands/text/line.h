/* What awk shares with the other tools that work line by line. */
#pragma once

#include "model/posix_regex.h"

/* The mark for a part of this line that cannot be told. */
Str line_stand_in(Str line);
/* `&` and `\1` in `replacement` stand for what matched. False if nothing did. */
bool line_substitute(Analysis *analysis, const Regex *pattern, Str replacement, bool global,
                     Str *line);
