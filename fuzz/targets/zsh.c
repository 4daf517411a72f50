/* zsh code. */
#include "support/disk.h"
#include "support/properties.h"

void fuzz(Arena *arena, Str input)
{
    fuzz_code(arena, input, LANG_ZSH, DISK_WORKSPACE "/s.sh");
}
