/* Copying, moving, linking and packing. */
#include "model/files/touch.h"
#include "model/paths.h"
#include "model/work/work.h"

/* One source on its way to one destination. */
typedef struct {
    Analysis *analysis;
    const Process *process;
    Site site;
    FileOptions options;
    const Value *from, *to;
} Transfer;

/* The names that it may get. Where `to` may be a folder or not, both. */
typedef struct {
    const Value *plain;
    const Value *other; /* or NULL */
} Destination;

static Truth is_folder(const Transfer *transfer)
{
    Analysis *analysis = transfer->analysis;
    Str text = alt_of(transfer->to).text, name = path_name(text), path;
    if (transfer->options.flags & FILE_EXACT || !text.len)
        return TRUTH_NO;
    if (transfer->options.flags & FILE_INTO || str_ends(text, STR("/")) || str_among(name, ". .."))
        return TRUTH_YES;
    if (value_known_text(files_resolve(analysis, transfer->process, transfer->to), &path)) {
        DiskKind kind = work_kind(analysis, transfer->process, path);
        if (kind == DISK_FOLDER || path_within(analysis->place.workspace, path) ||
            path_within(analysis->place.home, path) || str_is(path, "/tmp"))
            return TRUTH_YES;
    }
    bool looks_so = text_is_known(name) && !analysis_lists(analysis, "precious-files", name) &&
                    !path_within(text, STR("/dev")) &&
                    (!text_has(str_skip(name, 1), '.') || str_ends(name, STR(".d")));
    return looks_so && !str_equal(name, path_name(alt_of(transfer->from).text)) ? TRUTH_MAYBE
                                                                                : TRUTH_NO;
}

static Destination destination_of(const Transfer *transfer)
{
    Arena *arena = transfer->analysis->arena;
    Truth folder = is_folder(transfer);
    if (folder == TRUTH_NO)
        return (Destination){transfer->to};
    Str name = path_name(alt_of(transfer->from).text);
    const Value *inside =
        value_text_like(arena, transfer->to, path_join(arena, alt_of(transfer->to).text, name));
    return folder == TRUTH_YES ? (Destination){inside} : (Destination){transfer->to, inside};
}

static void each_transfer(Transfer transfer, void (*carry_out)(const Transfer *))
{
    Arena *arena = transfer.analysis->arena;
    const Value *sources = paths_slashed(transfer.analysis, transfer.process, transfer.from);
    const Value *targets = paths_slashed(transfer.analysis, transfer.process, transfer.to);
    unsigned doubt = sources->count * targets->count > 1;
    transfer.analysis->uncertain += doubt;
    FOR_EACH (from, arena, sources) {
        FOR_EACH (to, arena, targets) {
            transfer.from = from;
            transfer.to = to;
            carry_out(&transfer);
        }
    }
    transfer.analysis->uncertain -= doubt;
}

/* A copy of an installed program behaves as the original does. */
static const Value *as_wrapper(Analysis *analysis, const Value *from, const Value *contents)
{
    Str path;
    if (!value_known_text(from, &path) || !files_is_opaque(contents) ||
        !str_among(path_name(path_parent(path)), "bin sbin") || text_has(path, '\''))
        return contents;
    return value_text_like(analysis->arena, contents,
                           str_format(analysis->arena, "'%.*s' \"$@\"\n", STR_ARG(path)));
}

/* Copies those of the entries that lie in one folder to the other, in `*table`. */
static void rebase(Analysis *analysis, const Table **table, const Table *entries, Str source,
                   Str target)
{
    Arena *arena = analysis->arena;
    for (TableScan from = {entries}; table_next(&from);) {
        budget_spend(analysis->budget, 1);
        if (!path_within(from.name, source) ||
            (from.name.len == source.len && table != &analysis->links))
            continue;
        Str moved = str_concat(arena, target, str_skip(from.name, source.len));
        *table = table_add(arena, *table, moved, from.value);
    }
}

/* What the code has put in a folder goes where the folder goes, and so does a link. */
static void carry_tree(const Transfer *transfer, const Value *names)
{
    Analysis *analysis = transfer->analysis;
    const Value *sources = paths_resolve(analysis, transfer->process, transfer->from, false);
    names = paths_resolve(analysis, transfer->process, names, false);
    const Table *files = analysis->files, *links = analysis->links;
    FOR_ALTS (source, sources) {
        FOR_ALTS (name, names) {
            Str from = source->text, to = name->text;
            if (text_has_open_hole(path_name(from)) || path_within(to, from))
                continue;
            if (table_may_hold_below(files, from))
                rebase(analysis, &analysis->files, files, from, to);
            rebase(analysis, &analysis->links, links, from, to);
        }
    }
}

/* Of the paths that a relative source may be, the one in the same directory as the destination. */
static Str source_for(const Value *sources, Str destination)
{
    Str best = {0};
    size_t most = 0;
    FOR_ALTS (source, sources) {
        size_t shared = 0;
        while (shared < destination.len && str_at(source->text, shared) == destination.ptr[shared])
            shared++;
        if (shared > most || (shared == most && (!best.len || str_compare(source->text, best) < 0)))
            best = source->text, most = shared;
    }
    return best;
}

static void copy_one(const Transfer *transfer)
{
    Analysis *analysis = transfer->analysis;
    Arena *arena = analysis->arena;
    const Process *process = transfer->process;
    unsigned flags = transfer->options.flags, recursive = flags & FILE_RECURSIVE;
    const Value *contents =
        files_read(analysis, process, transfer->site, transfer->from, recursive);
    contents = value_as_text(arena, as_wrapper(analysis, transfer->from, contents));
    const Value *sources = paths_resolve(analysis, process, transfer->from, !(flags & FILE_WHOLE));
    Destination names = destination_of(transfer);
    Touched writes = files_touch(analysis, process, transfer->site, EFFECT_WRITE, names.plain,
                                 recursive, contents->taint);
    for (size_t i = 0; i < writes.count; i++) {
        Str source = source_for(sources, writes.items[i]->path);
        work_copy(analysis, writes.items[i], source,
                  files_exclusions(analysis, source, transfer->options.except), flags);
        bool is_certain = writes.count == 1 && !names.other && !(flags & FILE_SPARE);
        Str path = writes.items[i]->path;
        /* A template's copy shows nothing of the dotenv file that it replaced. Other files keep
         * what they held, or a copy that fails would launder it. */
        if (is_certain && !analysis->uncertain && !table_get(analysis->files, path) &&
            analysis_lists(analysis, "precious-files", path_name(path)))
            files_remember(analysis, path, contents);
        else
            files_store(analysis, path, contents, false, is_certain);
    }
    if (names.other) {
        analysis->uncertain++;
        files_write(analysis, process, transfer->site, names.other, contents,
                    recursive | FILE_AMEND);
        analysis->uncertain--;
    }
    if (flags & (FILE_RECURSIVE | FILE_WHOLE))
        carry_tree(transfer, value_join(arena, names.plain, names.other));
}

void files_copy(Analysis *analysis, const Process *process, Site site, const Value *from,
                const Value *to, FileOptions options)
{
    each_transfer((Transfer){analysis, process, site, options, from, to}, copy_one);
}

void files_move(Analysis *analysis, const Process *process, Site site, const Value *from,
                const Value *to, FileOptions options)
{
    options.flags |= FILE_WHOLE;
    files_copy(analysis, process, site, from, to, options);
    /* Moving loses nothing, so it is recursive only where we know that it uproots a whole tree. */
    bool uproots = false;
    FOR_ALTS (path, paths_resolve(analysis, process, from, false))
        uproots |= path_within(analysis->place.home, path->text) ||
                   path_within(analysis->place.workspace, path->text) ||
                   analysis_lists(analysis, "rooted-folders", path_name(path->text));
    files_delete(analysis, process, site, from,
                 (FileOptions){FILE_SPARE | (uproots ? FILE_RECURSIVE : 0)});
}

static void link_as(const Transfer *transfer, const Value *name, bool is_plain)
{
    Analysis *analysis = transfer->analysis;
    Arena *arena = analysis->arena;
    FOR_EACH (one, arena, paths_resolve(analysis, transfer->process, name, false)) {
        Effect *effect = emit(analysis, transfer->process, transfer->site, EFFECT_WRITE);
        Str path = effect->path = alt_of(one).text;
        effect->origin = one->origin;
        bool replaces = transfer->options.flags & FILE_FORCE &&
                        disk_status(analysis->disk, path).kind == DISK_FILE;
        work_write(analysis, effect, transfer->from, replaces ? FILE_FORCE : FILE_AMEND);
        if (!is_plain || text_has_open_hole(path_name(path)) || is_glob(str_at(path_name(path), 0)))
            continue;
        analysis->links = (analysis->uncertain ? table_add : table_set)(arena, analysis->links,
                                                                        path, transfer->from);
    }
}

static void link_one(const Transfer *transfer)
{
    Analysis *analysis = transfer->analysis;
    Transfer linking = *transfer;
    /* A link that is made a second time, as in a loop, is replaced. */
    FOR_ALTS (name, paths_resolve(analysis, transfer->process, transfer->to, false))
        if (!(linking.options.flags & FILE_INTO) && table_get(analysis->links, name->text))
            linking.options.flags |= FILE_EXACT;
    /* Where the name may be a folder to link into, the plainer reading is the one remembered. */
    Destination names = destination_of(&linking);
    if (names.other)
        link_as(&linking, names.other, false);
    link_as(&linking, names.plain, true);
}

void files_link(Analysis *analysis, const Process *process, Site site, const Value *target,
                const Value *name, FileOptions options)
{
    each_transfer((Transfer){analysis, process, site, options, target, name}, link_one);
}

const Value *files_pack(Analysis *analysis, const Process *process, Site site, const Value *from,
                        const Value *archive, FileOptions options)
{
    Arena *arena = analysis->arena;
    Taint taint = files_read(analysis, process, site, from, FILE_RECURSIVE)->taint;
    if (analysis->disk) {
        const Value *archives = archive ? files_resolve(analysis, process, archive) : NULL;
        FOR_ALTS (path, files_resolve(analysis, process, from)) {
            StrVec except = files_exclusions(analysis, path->text, options.except);
            FOR_ALTS (name, archives ? archives : value_text(arena, STR("")))
                if (work_pack(analysis, process, path->text, except, name->text))
                    taint.kinds |= TAINT_SECRET;
        }
    }
    return value_from(arena, value_hole(arena, HOLE_OUTPUT, taint_derived(taint)), site);
}
