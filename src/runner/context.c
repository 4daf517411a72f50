/* Code is judged as the sandbox will really see it. */
#include "runner/context.h"

#include "base/limits.h"
#include "os/file.h"

static bool home_shows_a_grant(const SandboxSettings *settings)
{
    for (size_t i = 0; i < settings->read.count; i++)
        if (path_within(settings->read.items[i], STR(SANDBOX_HOME)))
            return true;
    return path_within(sandbox_workspace(settings), STR(SANDBOX_HOME));
}

SessionOptions runner_context(const SandboxSettings *settings)
{
    return (SessionOptions){
        .place = {sandbox_workspace(settings), sandbox_start_folder(settings), STR(SANDBOX_HOME)},
        .will_run = true,
        .read_disk = settings->write.len > 0,
        .disk_workspace = settings->write,
        .disposable = !settings->write.len,
        .disposable_home = !home_shows_a_grant(settings),
    };
}

/* As the gate would find it on a disk: a program has no text, and text that is too long is lost. */
static Str input_text(Arena *arena, Str path)
{
    static const char lost = HOLE_LOST;
    char buffer[80];
    Str text = {0};
    file_read_head(path.ptr, buffer, sizeof buffer, &text);
    if (text_has(str_cut(&text, '\n'), '\0'))
        return (Str){0};
    return file_read_regular(arena, path.ptr, LIMIT_SCRIPT_BYTES, &text) == 0
               ? text_from_bytes(arena, text)
               : (Str){&lost, 1};
}

Report *context_check(Arena *arena, const SandboxSettings *settings, Str script,
                      const Request *request)
{
    SessionOptions options = runner_context(settings);
    StatedDisk inputs = {0};
    for (size_t i = 0; i < settings->inputs.count; i++) {
        Str path = settings->inputs.items[i];
        PUSH(arena, &inputs,
             (StatedPart){STATED_COMMITTED, text_from_bytes(arena, path_name(path)),
                          input_text(arena, path)});
    }
    options.stated_disk = inputs.count ? &inputs : NULL;
    options.script = script;
    return engine_check(settings->policy, &options, request);
}
