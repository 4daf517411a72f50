/* A batch file, on Windows. */
#include "support/properties.h"

void fuzz(Arena *arena, Str input)
{
    fuzz_windows_code(arena, input, LANG_CMD);
}
