/* On Windows a program gets one line of text, which it splits into arguments itself. */
#pragma once

#include "base/str.h"

/* As the C runtime does: backslashes before a quote escape it and each other. */
StrVec command_line_split(Arena *arena, Str line);
