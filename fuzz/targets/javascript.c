/* JavaScript. A first line of `//ts` makes it TypeScript. */
#include "support/disk.h"
#include "support/properties.h"

void fuzz(Arena *arena, Str input)
{
    Language language = str_starts(input, STR("//ts")) ? LANG_TYPESCRIPT : LANG_JAVASCRIPT;
    fuzz_code(arena, input, language, DISK_WORKSPACE "/s.js");
}
