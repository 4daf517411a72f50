/* Where sandboxed code finds its workspace, and itself. */
#include <limits.h>

#include "os/folder.h"
#include "sandbox/sandbox.h"

Str sandbox_workspace(const SandboxSettings *settings)
{
    return settings->project.len ? settings->write : STR(SANDBOX_WORKSPACE);
}

Str sandbox_start_folder(const SandboxSettings *settings)
{
    return settings->project.len ? settings->project : STR(SANDBOX_WORKSPACE);
}

/* Such a script looks for its inputs, and leaves its results, beside itself. Any other is kept out
 * of a fresh workspace, which it may expect to be empty. */
static bool asks_where_it_is(Str code)
{
    for (Str words = STR("__file__ argv[0] $0 ${0 BASH_SOURCE"); words.len;)
        if (str_contains(code, str_cut(&words, ' ')))
            return true;
    return false;
}

Str sandbox_script(Arena *arena, const SandboxSettings *settings, Str name, Str code)
{
    Str last = path_name(name), folder = STR(SANDBOX_SCRIPTS);
    if (!last.len || last.len > NAME_MAX || str_among(last, ". ..") || text_has(last, '/') ||
        text_has(name, '\0'))
        return (Str){0};
    EntryStatus status;
    Str real = entry_real_path(arena, name);
    if (path_within(real, settings->write) && entry_status(real.ptr, &status) == 0 &&
        status.type == ENTRY_IS_FILE)
        return str_concat(arena, sandbox_workspace(settings), str_skip(real, settings->write.len));

    bool is_taken = settings->write.len > 0;
    for (size_t i = 0; i < settings->inputs.count; i++)
        is_taken |= str_equal(path_name(settings->inputs.items[i]), last);
    if (!is_taken && asks_where_it_is(code))
        folder = STR(SANDBOX_WORKSPACE);
    return str_copy(arena, path_join(arena, folder, last));
}
