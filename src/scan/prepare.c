#include "scan/baseline.h"

Str scan_prepare(Arena *arena, ScanOptions *options, Str baseline)
{
    Place here = {0}, given = options->place, whole = given;
    place_discover(arena, &here);
    options->root = here.workspace;
    /* What was not given comes from the transcripts, not from this machine. */
    place_discover(arena, &whole);
    options->place = (Place){given.workspace.len ? whole.workspace : (Str){0},
                             given.cwd.len ? whole.cwd : (Str){0},
                             given.home.len ? whole.home : (Str){0}, .platform = given.platform};
    if (!baseline.len)
        return (Str){0};
    /* A baseline that lies among the transcripts is not one of them. */
    options->excludes.capacity = options->excludes.count; /* the caller's must not change */
    PUSH(arena, &options->excludes, path_name(baseline));
    return baseline_read(arena, baseline, &options->baseline);
}
