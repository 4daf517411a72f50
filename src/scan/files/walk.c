#include "scan/files/walk.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "os/file.h"
#include "os/folder.h"
#include "scan/files/unpack.h"

#define IGNORED_FOLDERS ".git .hg .svn node_modules .venv __pycache__ .ipynb_checkpoints"

typedef struct {
    Scan *scan;
    const ScanOptions *options;
    Str root; /* without links */
} FileSearch;

Str without_packing(Str path)
{
    Str suffix = str_skip(path, str_find_last_byte(path, '.'));
    bool packed = str_equal_nocase(suffix, STR(".gz")) || str_equal_nocase(suffix, STR(".zst"));
    return str_slice(path, 0, path.len - (packed ? suffix.len : 0));
}

Str file_extension(Str path, char buffer[16])
{
    Str name = path_name(without_packing(path));
    size_t dot = str_find_last_byte(name, '.');
    Str extension = dot == NOT_FOUND || name.len - dot > 16 ? (Str){0} : str_skip(name, dot + 1);
    for (size_t i = 0; i < extension.len; i++)
        buffer[i] = to_lower(extension.ptr[i]);
    return (Str){buffer, extension.len};
}

Language file_language(Str path, Str head)
{
    char buffer[16];
    Language named = language_from_name(file_extension(path, buffer));
    Language run_as = named == LANG_MARKDOWN ? LANG_UNKNOWN : language_from_shebang(head);
    return run_as == LANG_UNKNOWN || (run_as == LANG_OTHER && named != LANG_UNKNOWN) ? named
                                                                                     : run_as;
}

bool looks_like_json(Str head)
{
    str_take_any(&head, "[ \t\r\n");
    return str_take(&head, STR("{")) && str_starts(str_trim(head), STR("\""));
}

/* In a folder, a file that is not named as something we lint is taken if it starts as one. */
static bool is_worth_reading(Str path)
{
    char buffer[16], start[128];
    Str extension = file_extension(path, buffer);
    Language named = language_from_name(extension);
    if (str_among(extension, JSON_EXTENSIONS) || language_is_analysed(named))
        return true;
    if (named == LANG_OTHER)
        return false;
    Str head;
    if (file_read_head(path.ptr, start, sizeof start, &head))
        return true; /* so that the error is reported */
    str_take(&head, STR("\xEF\xBB\xBF"));
    Language language = file_language(path, head);
    return looks_like_json(head) || language_is_analysed(language) ||
           (is_packed(head) && !str_among(extension, "tar tgz"));
}

/* A glob may match the whole path or any run of its names. */
static bool is_excluded(const FileSearch *walk, Str path)
{
    for (size_t i = 0; i < walk->options->excludes.count; i++) {
        Arena *arena = &walk->scan->arena;
        Str glob = str_copy(arena, path_normalise(arena, walk->options->excludes.items[i]));
        bool any_depth = str_starts(glob, STR("**/"));
        for (Str rest = path; rest.len; str_cut(&rest, '/'))
            if (fnmatch(glob.ptr + (any_depth ? 3 : 0), rest.ptr, FNM_LEADING_DIR) == 0)
                return true;
    }
    return false;
}

static Str without_links(Arena *arena, Str path)
{
    Str real = entry_real_path(arena, path);
    return real.len ? real : path;
}

static void add_file(FileSearch *walk, Str path, const EntryStatus *status, int error)
{
    Arena *arena = &walk->scan->arena;
    Str name = without_links(arena, path);
    if (path_within(name, walk->root))
        name = str_skip(name, walk->root.len + (walk->root.len > 1));
    uint64_t size = status && status->type == ENTRY_IS_FILE ? status->size : 0;
    PUSH(arena, &walk->scan->files,
         (ScanFile){path, name, size, .is_stored = size > 0, .error = error});
}

static int by_name(const void *a, const void *b)
{
    return str_compare(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

static void walk_folder(FileSearch *walk, Str folder, unsigned depth)
{
    Arena *arena = &walk->scan->arena;
    FolderEntries entries = {0};
    int error =
        depth < LIMIT_FOLDER_DEPTH ? folder_list(arena, folder.ptr, SIZE_MAX, &entries) : ELOOP;
    if (error)
        add_file(walk, folder, NULL, error);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, by_name);
    for (size_t i = 0; i < entries.count; i++) {
        Str name = entries.items[i].name;
        Str path = str_copy(arena, str_is(folder, ".") ? name : path_join(arena, folder, name));
        EntryStatus status;
        if (is_excluded(walk, path))
            continue;
        error = entry_own_status(path.ptr, &status);
        if (error)
            add_file(walk, path, NULL, error);
        else if (status.type == ENTRY_IS_FOLDER && !str_among(name, IGNORED_FOLDERS))
            walk_folder(walk, path, depth + 1);
        /* Links are followed to files but not to folders, which could loop. */
        else if ((status.type != ENTRY_IS_LINK || entry_status(path.ptr, &status) == 0) &&
                 status.type == ENTRY_IS_FILE && is_worth_reading(path))
            add_file(walk, path, &status, 0);
        else if (status.type != ENTRY_IS_FOLDER)
            walk->scan->summary.skipped++;
    }
}

/* A file that is named twice, or reached by a link as well, is linted once. */
static void drop_repeats(Scan *scan)
{
    Tally seen = {0};
    size_t kept = 0;
    for (size_t i = 0; i < scan->files.count; i++)
        if (tally_add(&scan->arena, &seen, scan->files.items[i].name) == 1)
            scan->files.items[kept++] = scan->files.items[i];
    scan->files.count = kept;
}

void walk_paths(Scan *scan, const ScanOptions *options, StrVec paths)
{
    Arena *arena = &scan->arena;
    Str root = str_copy(arena, options->root.len ? options->root : STR("."));
    FileSearch walk = {scan, options, without_links(arena, root)};
    for (size_t i = 0; i < paths.count; i++) {
        Str path = str_copy(arena, paths.items[i]);
        EntryStatus status;
        int error = entry_status(path.ptr, &status);
        if (str_is(path, "-"))
            PUSH(arena, &scan->files, (ScanFile){STR("<stdin>"), STR("<stdin>"), .is_stdin = true});
        else if (error)
            add_file(&walk, path, NULL, error);
        else if (status.type == ENTRY_IS_FOLDER)
            walk_folder(&walk, path, 0);
        else if (!is_excluded(&walk, path))
            add_file(&walk, path, &status, 0);
    }
    drop_repeats(scan);
}
