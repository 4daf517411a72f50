#include "cli/stop/latest.h"

#include <errno.h>

#include "cli/log/log.h"

static bool is_in_project(Arena *arena, const Json *record, Str project)
{
    /* A sandbox's workspace says nothing of where stile was started. */
    Str started_in = log_text(arena, record, "started_in");
    Str workspace = log_text(arena, record, "workspace");
    if (started_in.len)
        return path_within(started_in, project);
    return workspace.len ? path_within(project, workspace)
                         : str_equal(log_text(arena, record, "cwd"), project);
}

LatestStop stop_find_latest(const Args *args, bool waivable)
{
    Arena *arena = cli_arena();
    Place place = cli_place(args);
    LatestStop stop = {.workspace = place.workspace.len ? place.workspace : place.cwd};
    Str wanted = args->operands.count ? args->operands.items[0] : (Str){0};
    LogInput input;
    log_open(&input, &(Args){.log = args->log});
    /* Lines are copied to where only the latest stop's are kept. */
    Arena kept = arena_make(SIZE_MAX / 2, arena->exhausted);
    StrVec lines = {0};
    Str id = {0};
    bool has_log = input.walk.error != ENOENT;
    while (has_log && log_next_line(&input)) {
        const Json *record = input.line.kind == LINE_RECORD ? input.line.json : NULL;
        Str own = log_text(&input.scratch, record, "stop");
        if (!record || json_is(json_get(record, "verdict"), "allow") ||
            json_get(record, "confirmed") || (waivable && !own.len) ||
            !(wanted.len ? str_starts(own, wanted)
                         : is_in_project(&input.scratch, record, stop.workspace)))
            continue;
        if (!json_get(record, "same_call") || !str_equal(own, id)) {
            arena_release(&kept);
            lines = (StrVec){0};
            id = str_copy(&kept, own);
        }
        PUSH(&kept, &lines, str_copy(&kept, input.line.text));
    }
    for (size_t i = 0; i < lines.count; i++)
        PUSH(arena, &stop.records, log_read_line(arena, str_copy(arena, lines.items[i])));
    stop.id = str_copy(arena, id);
    arena_release(&kept);
    arena_release(&input.scratch);
    if (wanted.len && !stop.records.count)
        cli_warn("the log has no stop %s", wanted.ptr);
    else if (!stop.records.count)
        cli_warn("the log has no stop%s in %.*s", waivable ? " that can be waived" : "",
                 STR_ARG(stop.workspace));
    return stop;
}
