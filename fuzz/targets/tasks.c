/* Shell code that starts a task runner, and then the files of its project. */
#include "support/disk.h"
#include "support/properties.h"

void fuzz(Arena *arena, Str input)
{
    Request request = {.code = disk_lay_out(arena, input), .language = LANG_BASH};
    require_sound_check(arena, default_policy(), request);
}
