#include "model/paths.h"

#include "base/limits.h"

bool paths_inside(Analysis *analysis, Str path)
{
    return path_within(path, analysis->place.workspace) ||
           path_within(path, analysis->place.tmpdir) ||
           analysis_lists_path(analysis, "scratch", path);
}

bool paths_outside(Analysis *analysis, Str path)
{
    return str_at(path, 0) == '/' && !paths_inside(analysis, path);
}

/* Where the link at a canonical path leads, or NULL if there is no link that we know of. */
static const Value *link_target(Analysis *analysis, const Process *process, Str path)
{
    Arena *arena = analysis->arena;
    const Value *made = table_get(analysis->links, path);
    if (made)
        return made;
    if (str_is(path_parent(path_parent(path)), "/proc")) {
        if (str_is(path_name(path), "root"))
            return value_text(arena, STR("/"));
        if (str_is(path, "/proc/self/cwd"))
            return process->cwd;
    }
    /* The way to the workspace stays as the user spelt it, or the workspace would lie outside. */
    if (!analysis->disk || process->remote || !text_is_known(path) ||
        path_within(analysis->place.workspace, path) || !paths_inside(analysis, path))
        return NULL;
    budget_spend(analysis->budget, 20);
    Str target;
    if (!disk_read_link(analysis->disk, arena, path, &target))
        return NULL;
    return value_text(arena, text_from_bytes(arena, target));
}

/* Component by component, because `link/..` is not `.`. */
static const Value *walk(Analysis *analysis, const Process *process, Str path, bool follow,
                         unsigned *hops)
{
    Arena *arena = analysis->arena;
    Str done = str_at(path, 0) == '/' ? STR("/") : STR("");
    for (Str rest = path; rest.len;) {
        Str name = str_cut(&rest, '/');
        budget_spend_bytes(analysis->budget, done.len + name.len);
        Str next = path_join(arena, done, name);
        if (name.len == 0 || name.ptr[0] == '.')
            next = path_normalise(arena, next);
        const Value *target = rest.len || follow ? link_target(analysis, process, next) : NULL;
        if (!target) {
            done = next;
            continue;
        }
        if (*hops == LIMIT_LINK_HOPS) /* in all, or links with several targets would multiply */
            return value_hole(arena, HOLE_LOST, (Taint){0});
        ++*hops;
        const Value *result = NULL;
        FOR_ALTS (alt, target) {
            Str to = alt->text;
            to = is_open_hole(str_at(to, 0)) ? to : path_join(arena, done, to);
            to = str_concat(arena, to, rest.len ? str_concat(arena, STR("/"), rest) : rest);
            result = value_join(arena, result, walk(analysis, process, to, follow, hops));
        }
        return result;
    }
    return value_text(arena, path_normalise(arena, done));
}

static const Value *resolve_one(Analysis *analysis, const Process *process, Str cwd, Str path,
                                bool follow)
{
    Arena *arena = analysis->arena;
    budget_spend_bytes(analysis->budget, cwd.len + path.len);
    Str whole = is_open_hole(str_at(path, 0)) ? path : path_join(arena, cwd, path);
    if (!analysis->links && !analysis->disk && !str_contains(whole, STR("/proc/")))
        return value_text(arena, path_normalise(arena, whole));
    return walk(analysis, process, whole, follow || str_ends(path, STR("/")), &(unsigned){0});
}

/* On Windows, `/x` is on the current drive, except to a POSIX shell, which has a root of its own.
 * What is canonical already stays as it is. */
static Str as_read(Analysis *analysis, const Process *process, Str cwd, Str path)
{
    Platform platform = process_platform(analysis, process);
    path = path_read(analysis->arena, platform, cwd, path);
    if (platform != PLATFORM_WINDOWS || process->from == LANG_BASH || str_at(path, 0) != '/' ||
        path_within(path, analysis->place.workspace) || path_within(path, analysis->place.home))
        return path;
    Str rest = str_skip(path, 1);
    return str_among(str_cut(&rest, '/'), "mnt dev tmp")
               ? path
               : str_concat(analysis->arena, path_drive(cwd), path);
}

static Str respelt(Arena *arena, Str path, const void *context)
{
    const Analysis *analysis = context;
    return policy_respell(analysis->policy, arena, &analysis->place, path);
}

/* `..` leads no higher than a drive's root. */
static Str within_drive(Arena *arena, Str cwd, Str path)
{
    Str whole = is_open_hole(str_at(path, 0)) ? path : path_join(arena, cwd, path);
    Str drive = path_drive(whole);
    return drive.len && str_contains(path, STR(".."))
               ? str_concat(arena, drive, path_resolve(arena, STR("/"), str_skip(whole, drive.len)))
               : path;
}

static const Value *resolve_from(Analysis *analysis, const Process *process, Str cwd, Str path,
                                 bool follow)
{
    Platform platform = process_platform(analysis, process);
    path = as_read(analysis, process, cwd, path);
    if (platform == PLATFORM_WINDOWS)
        path = within_drive(analysis->arena, cwd, path);
    const Value *resolved = resolve_one(analysis, process, cwd, path, follow);
    bool is_plain = platform == PLATFORM_LINUX && !path_drive(path).len && !path_drive(cwd).len;
    return is_plain || process->remote
               ? resolved
               : value_map_text(analysis->arena, resolved, respelt, analysis);
}

static Str slashed(Arena *arena, Str path, const void *context)
{
    Platform platform = *(const Platform *)context;
    return platform == PLATFORM_WINDOWS ? str_replace_byte(arena, path, '\\', '/')
                                        : path_read(arena, platform, (Str){0}, path);
}

const Value *paths_slashed(Analysis *analysis, const Process *process, const Value *path)
{
    Platform platform = process_platform(analysis, process);
    path = value_as_text(analysis->arena, path);
    return value_has_mark(path, '\\') ? value_map_text(analysis->arena, path, slashed, &platform)
                                      : path;
}

const Value *paths_resolve(Analysis *analysis, const Process *process, const Value *path,
                           bool follow)
{
    Arena *arena = analysis->arena;
    path = value_as_text(arena, path);
    const Value *result = NULL;
    FOR_EACH (one, arena, path) {
        Str text = alt_of(one).text;
        bool relative = str_at(text, 0) != '/' && !is_open_hole(str_at(text, 0));
        bool needs_cwd = relative || process_platform(analysis, process) == PLATFORM_WINDOWS;
        FOR_EACH (cwd, arena, needs_cwd ? process->cwd : one) {
            const Value *resolved = resolve_from(analysis, process, alt_of(cwd).text, text, follow);
            Site origin = relative && cwd->origin.source ? cwd->origin : one->origin;
            result = value_join(arena, result,
                                origin.source ? value_from(arena, resolved, origin) : resolved);
        }
    }
    return value_tainted(arena, result, path->taint);
}
