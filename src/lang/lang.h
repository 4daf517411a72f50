/* The way into every interpreter. base/languages.h says which one a language has. */
#pragma once

#include "model/analysis.h"

typedef struct {
    Interpreter *interpret;
    bool (*parses)(Arena *arena, Budget *budget, Str text);
} FrontEnd;

/* The language must be one that is interpreted. */
Interpreter lang_interpret;
/* Whether the text parses without a gap. */
bool lang_parses(Arena *arena, Budget *budget, Language language, Str text);
