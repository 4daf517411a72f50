/* Analysis.files maps canonical paths to contents. A None among a file's alternatives stands for
 * whatever it held before the code ran. */
#include "model/files/touch.h"
#include "model/paths.h"
#include "model/work/work.h"

const Value *files_resolve(Analysis *analysis, const Process *process, const Value *path)
{
    return paths_resolve(analysis, process, path, true);
}

Touched files_touch(Analysis *analysis, const Process *process, Site site, EffectKind kind,
                    const Value *path, unsigned flags, Taint taint)
{
    Arena *arena = analysis->arena;
    Touched touched = {0};
    FOR_EACH (given, arena, value_as_text(arena, path)) {
        if (alt_of(given).text.len == 0)
            continue;
        FOR_EACH (one, arena, paths_resolve(analysis, process, given, kind != EFFECT_DELETE)) {
            Effect *effect = emit(analysis, process, site, kind);
            effect->path = alt_of(one).text;
            effect->origin = one->origin;
            effect->recursive = flags & FILE_RECURSIVE;
            effect->listing = flags & FILE_LISTING;
            effect->taint = taint;
            PUSH(arena, &touched, effect);
        }
    }
    return touched;
}

const Value *files_load(Analysis *analysis, Str path)
{
    Arena *arena = analysis->arena;
    const Value *written = table_get(analysis->files, path);
    const Value *contents = written ? value_drop_kind(arena, written, ALT_NONE) : NULL;
    if ((written && contents == written) || !analysis->disk || !text_is_known(path) ||
        !paths_inside(analysis, path) || analysis_lists_path(analysis, "unfollowed-files", path))
        return contents;
    budget_spend(analysis->budget, 100);
    Str bytes;
    bool is_read = disk_read(analysis->disk, arena, path, &bytes);
    return value_join(arena, contents, is_read ? value_text(arena, bytes) : NULL);
}

StrVec files_matching(Analysis *analysis, Str path)
{
    Buf pattern = {analysis->arena};
    for (size_t i = 0; i < path.len; i++) {
        char c = path.ptr[i];
        if (!is_mark(c))
            buf_byte(&pattern, '\\');
        buf_byte(&pattern, is_mark(c) ? '*' : c);
        i += c == GLOB_DEEP; /* its slash too, since it may stand for no folder */
    }
    StrVec paths = {0};
    for (TableScan file = {analysis->files}; table_next(&file);) {
        budget_spend_bytes(analysis->budget, file.name.len);
        if (text_matches(file.name, buf_str(&pattern)))
            PUSH(analysis->arena, &paths, file.name);
    }
    return paths;
}

void files_remember(Analysis *analysis, Str path, const Value *contents)
{
    analysis->files =
        table_set(analysis->arena, analysis->files, path, value_as_text(analysis->arena, contents));
}

/* That of the files that the code has written in a tree, or that a path with globs may name. */
static Taint taint_within(Analysis *analysis, Str folder, Str suffix)
{
    Taint taint = {0};
    for (TableScan file = {analysis->files, TABLE_TAINTED}; table_next(&file);) {
        budget_spend(analysis->budget, 1);
        if (path_within(file.name, folder) && str_ends(file.name, suffix))
            taint = taint_join(taint, taint_derived(file.value->taint));
    }
    return taint;
}

static Taint taint_of(Analysis *analysis, const Process *process, Str path, unsigned flags)
{
    Taint taint = {0};
    Str known = text_known_prefix(path);
    if (text_has(path, GLOB_ANY) || text_has(path, GLOB_DEEP))
        taint = taint_within(analysis, str_slice(known, 0, str_find_last_byte(known, '/')),
                             flags & FILE_RECURSIVE ? (Str){0} : text_known_suffix(path));
    else if (flags & FILE_RECURSIVE)
        taint = taint_within(analysis, path, (Str){0});
    if (analysis_lists_path(analysis, "secret-files", path))
        taint.kinds |= TAINT_SECRET;
    if (!process->remote && paths_outside(analysis, path) &&
        !analysis_lists_path(analysis, "machine-facts", path))
        taint.kinds |= TAINT_OUTSIDE_FILE;
    return taint;
}

static const Value *contents_of(Analysis *analysis, const Process *process, Str path,
                                unsigned flags)
{
    Arena *arena = analysis->arena;
    if (str_among(path, "/dev/stdin /dev/fd/0 /proc/self/fd/0"))
        return process_input(analysis, process);
    if (str_is(path, "/dev/null"))
        return value_text(arena, STR(""));

    /* Only code is worth reading from the disk; data may be large. */
    const Value *written = table_get(analysis->files, path);
    bool is_code = !process->remote && (written || analysis->disk) &&
                   analysis_lists_path(analysis, "followed-files", path);
    const Value *contents = is_code ? files_load(analysis, path) : NULL;
    Taint taint = taint_of(analysis, process, path, flags);
    /* What the code itself wrote there is no news to its author. */
    bool is_secret =
        taint.kinds & TAINT_SECRET && analysis_lists_path(analysis, "unprinted-files", path) &&
        !(written && !process->remote && disk_status(analysis->disk, path).kind == DISK_MISSING);
    is_secret |=
        analysis->disk && !process->remote && !written && work_shows_secret(analysis, path);
    const Value *unknown = value_hole(arena, HOLE_INPUT, (Taint){is_secret ? TAINT_PLAINTEXT : 0});
    if (!is_code && written)
        contents = value_join(arena, value_drop_kind(arena, written, ALT_NONE),
                              value_may_be(written, ALT_NONE) ? unknown : NULL);
    return value_tainted(arena, contents ? contents : unknown, taint);
}

const Value *files_read(Analysis *analysis, const Process *process, Site site, const Value *path,
                        unsigned flags)
{
    Arena *arena = analysis->arena;
    Touched reads = files_touch(analysis, process, site, EFFECT_READ, path, flags, (Taint){0});
    const Value *contents = NULL;
    for (size_t i = 0; i < reads.count && flags & FILE_LISTING; i++)
        work_list(analysis, reads.items[i]->path, flags & FILE_RECURSIVE);
    for (size_t i = 0; i < reads.count && !(flags & FILE_LISTING); i++) {
        Str file = reads.items[i]->path;
        work_note(analysis, process, file, NOTE_READ);
        contents = value_join(arena, contents, contents_of(analysis, process, file, flags));
    }
    if (!contents)
        return value_hole(arena, HOLE_INPUT, (Taint){0});
    return value_or_from(arena, contents, site);
}

void files_store(Analysis *analysis, Str path, const Value *contents, bool append, bool certain)
{
    Arena *arena = analysis->arena;
    if (path_within(path, STR("/dev")) && !path_within(path, STR("/dev/shm")) &&
        !(path_within(path, STR("/dev/fd")) && table_get(analysis->files, path)))
        return;
    /* Two unknown names need not be one file, so only taint passes between them. */
    if (text_has_open_hole(path_name(path))) {
        if (!(contents->taint.kinds & (TAINT_NETWORK | TAINT_SECRET)))
            return;
        contents = value_hole(arena, HOLE_OUTPUT, contents->taint);
        append = certain = false;
    }
    const Value *before = table_get(analysis->files, path);
    before = before ? before : value_none(arena);
    if (append) {
        /* Text that only grows holds all that it held before, even if this line never runs. */
        const Value *known = files_load(analysis, path);
        budget_spend_bytes(analysis->budget,
                           known && known->count == 1 ? alt_of(known).text.len : 0);
        if (known && value_may_be(before, ALT_NONE) &&
            analysis_lists_path(analysis, "unprinted-files", path))
            known = value_tainted(arena, known, (Taint){TAINT_PLAINTEXT});
        contents =
            known ? value_concat(arena, known, contents) : value_join(arena, before, contents);
    } else if (!certain || analysis->uncertain || files_is_opaque(contents)) {
        /* An edit that we cannot follow must not launder what the file held. */
        contents = value_join(arena, contents, before);
    }
    analysis->files = table_set(arena, analysis->files, path, contents);
}

void files_write(Analysis *analysis, const Process *process, Site site, const Value *path,
                 const Value *contents, unsigned flags)
{
    Arena *arena = analysis->arena;
    contents =
        contents ? value_as_text(arena, contents) : value_hole(arena, HOLE_OUTPUT, (Taint){0});
    Touched writes =
        files_touch(analysis, process, site, EFFECT_WRITE, path, flags, contents->taint);
    for (size_t i = 0; i < writes.count; i++) {
        work_write(analysis, writes.items[i], contents, flags);
        files_store(analysis, writes.items[i]->path, contents, flags & FILE_APPEND,
                    writes.count == 1);
    }
}

StrVec files_exclusions(Analysis *analysis, Str folder, Values globs)
{
    Arena *arena = analysis->arena;
    StrVec patterns = {0};
    for (size_t i = 0; i < globs.count; i++) {
        FOR_ALTS (alt, value_as_text(arena, globs.items[i])) {
            Str glob = text_from_pattern(arena, alt->text);
            Str anywhere = str_format(arena, "%c/%.*s", GLOB_DEEP, STR_ARG(glob));
            /* Tools differ in whether a pattern starts at the folder's name or below it. */
            Str above = path_join(arena, path_parent(folder), glob);
            if (glob.len)
                PUSH(arena, &patterns, path_resolve(arena, folder, anywhere));
            if (text_has(str_skip(glob, 1), '/'))
                PUSH(arena, &patterns, path_normalise(arena, above));
        }
    }
    return patterns;
}

void files_delete(Analysis *analysis, const Process *process, Site site, const Value *path,
                  FileOptions options)
{
    Arena *arena = analysis->arena;
    Touched deletes =
        files_touch(analysis, process, site, EFFECT_DELETE, path, options.flags, path->taint);
    Str like = options.like ? value_summary(arena, files_resolve(analysis, process, options.like))
                            : (Str){0};
    for (size_t i = 0; i < deletes.count; i++) {
        Str folder = path_parent(deletes.items[i]->path);
        work_delete(analysis, deletes.items[i], like,
                    files_exclusions(analysis, folder, options.except), options.flags);
    }
    if (deletes.count == 1 && !analysis->uncertain)
        analysis->links = table_set(arena, analysis->links, deletes.items[0]->path, NULL);
}

void files_chmod(Analysis *analysis, const Process *process, Site site, const Value *path,
                 unsigned flags)
{
    Touched changes = files_touch(analysis, process, site, EFFECT_CHMOD, path, flags, (Taint){0});
    for (size_t i = 0; i < changes.count; i++)
        changes.items[i]->is_new = work_is_new(analysis, changes.items[i]);
}

void files_note(Analysis *analysis, const Process *process, const Value *path, FileNote note)
{
    if (analysis->disk)
        FOR_ALTS (alt, files_resolve(analysis, process, path))
            work_note(analysis, process, alt->text, note);
}
