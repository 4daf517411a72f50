/* Analysis.files maps canonical paths to contents. A None among a file's alternatives stands for
 * whatever it held before the code ran. */
#include "model/files.h"

#include "model/paths.h"

const Value *files_resolve(Analysis *analysis, const Process *process, const Value *path)
{
    return paths_resolve(analysis, process, path, true);
}

static bool is_listed(Analysis *analysis, const char *list, Str path)
{
    return policy_list_has_path(analysis->policy, analysis->arena, str_of(list), path,
                                &analysis->place);
}

/* Records an effect on each path that `path` may name, and returns those. An empty path names no
 * file, so operations on it fail. */
static Values touch(Analysis *analysis, const Process *process, Site site, EffectKind kind,
                    const Value *path, unsigned flags, Taint taint)
{
    Arena *arena = analysis->arena;
    Values touched = {0};
    path = value_as_text(arena, path);
    for (size_t i = 0; i < path->count; i++) {
        if (path->alts[i].text.len == 0)
            continue;
        const Value *resolved =
            paths_resolve(analysis, process, value_alt(arena, path, i), kind != EFFECT_DELETE);
        for (size_t j = 0; j < resolved->count; j++) {
            const Value *one = value_alt(arena, resolved, j);
            Effect *effect = emit(analysis, process, site, kind);
            effect->path = one->alts[0].text;
            effect->origin = one->origin;
            effect->recursive = flags & FILE_RECURSIVE;
            effect->listing = flags & FILE_LISTING;
            effect->taint = taint;
            PUSH(arena, &touched, one);
        }
    }
    return touched;
}

static const Value *load_from_disk(Analysis *analysis, Str path)
{
    const Disk *disk = &analysis->disk;
    Str bytes;
    if (!disk->read || !text_is_known(path) || !paths_inside(analysis, path) ||
        is_listed(analysis, "unfollowed-files", path))
        return NULL;
    budget_spend(analysis->budget, 100);
    if (!disk->read(disk->context, analysis->arena, path, &bytes))
        return NULL;
    return value_text(analysis->arena, bytes);
}

const Value *files_load(Analysis *analysis, Str path)
{
    Arena *arena = analysis->arena;
    const Value *written = table_get(analysis->files, path), *contents = NULL;
    if (!written)
        return load_from_disk(analysis, path);
    for (size_t i = 0; i < written->count; i++)
        contents = value_join(arena, contents,
                              written->alts[i].kind == ALT_NONE ? load_from_disk(analysis, path)
                                                                : value_alt(arena, written, i));
    return contents;
}

typedef struct {
    Analysis *analysis;
    Str pattern;
    StrVec paths;
} GlobSearch;

static void gather_match(void *context, Str path, const Value *contents)
{
    (void)contents;
    GlobSearch *search = context;
    budget_spend_bytes(search->analysis->budget, path.len);
    if (text_matches(path, search->pattern))
        PUSH(search->analysis->arena, &search->paths, path);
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
    GlobSearch search = {analysis, buf_str(&pattern)};
    table_each(analysis->files, gather_match, &search);
    return search.paths;
}

void files_remember(Analysis *analysis, Str path, const Value *contents)
{
    analysis->files =
        table_set(analysis->arena, analysis->files, path, value_as_text(analysis->arena, contents));
}

typedef struct {
    Analysis *analysis;
    Str folder, suffix;
    Taint taint;
} TaintSearch;

static void gather_taint(void *context, Str path, const Value *contents)
{
    TaintSearch *search = context;
    budget_spend(search->analysis->budget, 1);
    if (path_within(path, search->folder) && str_ends(path, search->suffix))
        search->taint = taint_join(search->taint, taint_derived(contents->taint));
}

static Taint taint_of(Analysis *analysis, const Process *process, Str path, unsigned flags)
{
    TaintSearch search = {analysis, path};
    bool has_glob = text_has(path, GLOB_ANY) || text_has(path, GLOB_DEEP);
    if (has_glob) {
        Str known = text_known_prefix(path);
        search.folder = str_slice(known, 0, str_find_last_byte(known, '/'));
        search.suffix = flags & FILE_RECURSIVE ? (Str){0} : text_known_suffix(path);
    }
    if (has_glob || flags & FILE_RECURSIVE)
        table_each(analysis->files, gather_taint, &search);
    if (is_listed(analysis, "secret-files", path))
        search.taint.kinds |= TAINT_SECRET;
    if (!process->remote && paths_outside(analysis, path) &&
        !is_listed(analysis, "machine-facts", path))
        search.taint.kinds |= TAINT_OUTSIDE_FILE;
    return search.taint;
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
    bool is_code = !process->remote && (written || analysis->disk.read) &&
                   is_listed(analysis, "followed-files", path);
    const Value *contents = is_code ? files_load(analysis, path) : NULL;
    Taint taint = taint_of(analysis, process, path, flags);
    /* What the code itself wrote there is no news to its author. */
    bool is_secret = taint.kinds & TAINT_SECRET && is_listed(analysis, "unprinted-files", path);
    const Value *unknown = value_hole(arena, HOLE_INPUT, (Taint){is_secret ? TAINT_PLAINTEXT : 0});
    for (size_t i = 0; !is_code && written && i < written->count; i++)
        contents =
            value_join(arena, contents,
                       written->alts[i].kind == ALT_NONE ? unknown : value_alt(arena, written, i));
    return value_tainted(arena, contents ? contents : unknown, taint);
}

const Value *files_read(Analysis *analysis, const Process *process, Site site, const Value *path,
                        unsigned flags)
{
    Arena *arena = analysis->arena;
    Values paths = touch(analysis, process, site, EFFECT_READ, path, flags, (Taint){0});
    const Value *contents = NULL;
    for (size_t i = 0; i < paths.count && !(flags & FILE_LISTING); i++)
        contents = value_join(arena, contents,
                              contents_of(analysis, process, paths.items[i]->alts[0].text, flags));
    if (!contents)
        return value_hole(arena, HOLE_INPUT, (Taint){0});
    return contents->origin.source ? contents : value_from(arena, contents, site);
}

static bool is_wholly_unknown(const Value *text)
{
    return text->count == 1 && text_is_unknown(text->alts[0].text);
}

static void store(Analysis *analysis, Str path, const Value *contents, bool append, bool certain)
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
        budget_spend_bytes(analysis->budget, known ? known->alts[0].text.len : 0);
        contents =
            known ? value_concat(arena, known, contents) : value_join(arena, before, contents);
    } else if (!certain || analysis->uncertain || is_wholly_unknown(contents)) {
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
    Values paths = touch(analysis, process, site, EFFECT_WRITE, path, flags, contents->taint);
    for (size_t i = 0; i < paths.count; i++)
        store(analysis, paths.items[i]->alts[0].text, contents, flags & FILE_APPEND,
              paths.count == 1);
}

void files_delete(Analysis *analysis, const Process *process, Site site, const Value *path,
                  unsigned flags)
{
    Values paths = touch(analysis, process, site, EFFECT_DELETE, path, flags, path->taint);
    if (paths.count == 1 && !analysis->uncertain)
        analysis->links =
            table_set(analysis->arena, analysis->links, paths.items[0]->alts[0].text, NULL);
}

void files_chmod(Analysis *analysis, const Process *process, Site site, const Value *path,
                 unsigned flags)
{
    touch(analysis, process, site, EFFECT_CHMOD, path, flags, (Taint){0});
}

static bool is_surely_folder(Analysis *analysis, const Process *process, const Value *path)
{
    Str text = path->alts[0].text;
    if (str_ends(text, STR("/")) || str_among(path_name(text), ". .."))
        return true;
    text = files_resolve(analysis, process, path)->alts[0].text;
    return path_within(analysis->place.workspace, text) ||
           path_within(analysis->place.home, text) || str_is(text, "/tmp");
}

/* The names that a copy of `from` may get. Where `to` may be a folder or not, both. */
static const Value *destinations(Analysis *analysis, const Process *process, const Value *from,
                                 const Value *to, unsigned flags)
{
    Arena *arena = analysis->arena;
    from = value_as_text(arena, from);
    to = value_as_text(arena, to);
    const Value *names = NULL;
    for (size_t i = 0; i < to->count; i++) {
        const Value *one = value_alt(arena, to, i);
        Str text = one->alts[0].text, name = path_name(text);
        bool into = !(flags & FILE_EXACT) && text.len &&
                    (flags & FILE_INTO || is_surely_folder(analysis, process, one));
        bool like_folder = !(flags & FILE_EXACT) && text_is_known(name) && text.len &&
                           !path_within(text, STR("/dev")) &&
                           (!text_has(str_skip(name, 1), '.') || str_ends(name, STR(".d")));
        if (!into)
            names = value_join(arena, names, one);
        for (size_t j = 0; (into || like_folder) && j < from->count; j++) {
            if (!into && str_equal(name, path_name(from->alts[j].text)))
                continue;
            Str inside = path_join(arena, text, path_name(from->alts[j].text));
            names = value_join(arena, names, value_text_like(arena, one, inside));
        }
    }
    return names;
}

/* A copy of an installed program behaves as the original does. */
static const Value *as_wrapper(Analysis *analysis, const Value *from, const Value *contents)
{
    Str path;
    if (!value_known_text(from, &path) || !is_wholly_unknown(contents) ||
        !str_among(path_name(path_parent(path)), "bin sbin") || text_has(path, '\''))
        return contents;
    return value_text_like(analysis->arena, contents,
                           str_format(analysis->arena, "'%.*s' \"$@\"\n", STR_ARG(path)));
}

typedef struct {
    Analysis *analysis;
    Str from, to;
    const Table **table;
} Rebase;

static void rebase_entry(void *context, Str path, const Value *value)
{
    const Rebase *rebase = context;
    Arena *arena = rebase->analysis->arena;
    budget_spend(rebase->analysis->budget, 1);
    bool is_link = rebase->table == &rebase->analysis->links;
    if (!path_within(path, rebase->from) || (path.len == rebase->from.len && !is_link))
        return;
    Str moved = str_concat(arena, rebase->to, str_skip(path, rebase->from.len));
    *rebase->table = table_set(arena, *rebase->table, moved,
                               value_join(arena, table_get(*rebase->table, moved), value));
}

/* What the code has put in a folder goes where the folder goes, and so does a link. */
static void carry_tree(Analysis *analysis, const Process *process, const Value *from,
                       const Value *names)
{
    from = paths_resolve(analysis, process, from, false);
    names = paths_resolve(analysis, process, names, false);
    const Table *files = analysis->files, *links = analysis->links;
    for (size_t i = 0; i < from->count * names->count; i++) {
        Rebase rebase = {analysis, from->alts[i / names->count].text,
                         names->alts[i % names->count].text, &analysis->files};
        if (text_has_open_hole(path_name(rebase.from)) || path_within(rebase.to, rebase.from))
            continue;
        table_each(files, rebase_entry, &rebase);
        rebase.table = &analysis->links;
        table_each(links, rebase_entry, &rebase);
    }
}

void files_copy(Analysis *analysis, const Process *process, Site site, const Value *from,
                const Value *to, unsigned flags)
{
    Arena *arena = analysis->arena;
    const Value *contents = files_read(analysis, process, site, from, flags & FILE_RECURSIVE);
    contents = value_as_text(arena, as_wrapper(analysis, from, contents));
    const Value *names = destinations(analysis, process, from, to, flags);
    files_write(analysis, process, site, names, contents, flags & FILE_RECURSIVE);
    if (flags & (FILE_RECURSIVE | FILE_WHOLE))
        carry_tree(analysis, process, from, names);
}

void files_move(Analysis *analysis, const Process *process, Site site, const Value *from,
                const Value *to, unsigned flags)
{
    files_copy(analysis, process, site, from, to, flags | FILE_WHOLE);
    /* Moving loses nothing, so it is recursive only where we know that it uproots a whole tree. */
    const Value *paths = paths_resolve(analysis, process, from, false);
    bool uproots = false;
    for (size_t i = 0; i < paths->count; i++) {
        Str path = paths->alts[i].text;
        uproots |= path_within(analysis->place.home, path) ||
                   path_within(analysis->place.workspace, path) ||
                   policy_list_has(analysis->policy, analysis->arena, STR("rooted-folders"),
                                   path_name(path));
    }
    files_delete(analysis, process, site, from, uproots ? FILE_RECURSIVE : 0);
}

void files_link(Analysis *analysis, const Process *process, Site site, const Value *target,
                const Value *name, unsigned flags)
{
    Arena *arena = analysis->arena;
    target = value_as_text(arena, target);
    /* A link that is made a second time, as in a loop, is replaced. */
    if (!(flags & FILE_INTO) &&
        table_get(analysis->links, paths_resolve(analysis, process, name, false)->alts[0].text))
        flags |= FILE_EXACT;
    const Value *names = paths_resolve(analysis, process,
                                       destinations(analysis, process, target, name, flags), false);
    for (size_t i = 0; i < names->count; i++) {
        Effect *effect = emit(analysis, process, site, EFFECT_WRITE);
        effect->path = names->alts[i].text;
        effect->origin = value_alt(arena, names, i)->origin;
    }
    /* Where the name may be a folder to link into, the plainer reading is the one remembered. */
    for (size_t i = 0; i < names->count; i++) {
        Str path = names->alts[i].text;
        if (text_has_open_hole(path_name(path)) || is_glob(str_at(path_name(path), 0)) ||
            (i > 0 && str_equal(path_parent(path), names->alts[i - 1].text)))
            continue;
        const Value *before = analysis->uncertain ? table_get(analysis->links, path) : NULL;
        analysis->links =
            table_set(arena, analysis->links, path, value_join(arena, before, target));
    }
}
