#include "scan/files/walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "extract/rewrite.h"

#define IGNORED_FOLDERS ".git .hg .svn node_modules .venv __pycache__ .ipynb_checkpoints"

typedef struct {
    Scan *scan;
    const ScanOptions *options;
    Str root; /* without links */
} Walk;

Str file_extension(Str path, char buffer[16])
{
    Str name = path_name(path);
    if (name.len > 3 && str_equal_nocase(str_skip(name, name.len - 3), STR(".gz")))
        name.len -= 3;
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
    size_t arrays = count_leading(head, "[ \t\r\n");
    Str rest = str_skip(head, arrays);
    return str_take(&rest, STR("{")) && str_starts(str_trim(rest), STR("\""));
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
    int fd = open(path.ptr, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return true; /* so that the error is reported */
    ssize_t got = read(fd, start, sizeof start);
    close(fd);
    Str head = {start, got > 0 ? (size_t)got : 0};
    str_take(&head, STR("\xEF\xBB\xBF"));
    Language language = file_language(path, head);
    return looks_like_json(head) || language_is_analysed(language) ||
           (str_starts(head, STR("\x1F\x8B")) && !str_among(extension, "tar tgz"));
}

/* A glob may match the whole path or any run of its names. */
static bool is_excluded(const Walk *walk, Str path)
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
    char resolved[PATH_MAX];
    return realpath(path.ptr, resolved) ? str_copy(arena, str_of(resolved)) : path;
}

static void add_file(Walk *walk, Str path, const struct stat *status, int error)
{
    Arena *arena = &walk->scan->arena;
    Str name = without_links(arena, path);
    if (path_within(name, walk->root))
        name = str_skip(name, walk->root.len + (walk->root.len > 1));
    uint64_t size = status && S_ISREG(status->st_mode) ? (uint64_t)status->st_size : 0;
    PUSH(arena, &walk->scan->files, (ScanFile){path, name, size, .error = error});
}

static int by_name(const void *a, const void *b)
{
    return str_compare(*(const Str *)a, *(const Str *)b);
}

/* Returns 0 or an errno value. */
static int list_folder(Arena *arena, Str path, StrVec *names)
{
    DIR *folder = opendir(path.ptr);
    if (!folder)
        return errno;
    jmp_buf exhausted, *outer = arena->exhausted;
    if (setjmp(exhausted)) {
        closedir(folder);
        longjmp(*(arena->exhausted = outer), 1);
    }
    arena->exhausted = &exhausted;
    errno = 0;
    for (const struct dirent *entry; (entry = readdir(folder)); errno = 0)
        if (!str_among(str_of(entry->d_name), ". .."))
            PUSH(arena, names, str_copy(arena, str_of(entry->d_name)));
    int error = errno;
    arena->exhausted = outer;
    closedir(folder);
    if (names->count)
        qsort(names->items, names->count, sizeof(Str), by_name);
    return error;
}

static void walk_folder(Walk *walk, Str folder, unsigned depth)
{
    Arena *arena = &walk->scan->arena;
    StrVec names = {0};
    int error = depth < LIMIT_FOLDER_DEPTH ? list_folder(arena, folder, &names) : ELOOP;
    if (error)
        add_file(walk, folder, NULL, error);
    for (size_t i = 0; i < names.count; i++) {
        Str name = names.items[i];
        Str path = str_copy(arena, str_is(folder, ".") ? name : path_join(arena, folder, name));
        struct stat status;
        if (is_excluded(walk, path))
            continue;
        if (lstat(path.ptr, &status) != 0)
            add_file(walk, path, NULL, errno);
        else if (S_ISDIR(status.st_mode) && !str_among(name, IGNORED_FOLDERS))
            walk_folder(walk, path, depth + 1);
        /* Links are followed to files but not to folders, which could loop. */
        else if (stat(path.ptr, &status) == 0 && S_ISREG(status.st_mode) && is_worth_reading(path))
            add_file(walk, path, &status, 0);
        else if (!S_ISDIR(status.st_mode))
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
    Walk walk = {scan, options, without_links(arena, root)};
    for (size_t i = 0; i < paths.count; i++) {
        Str path = str_copy(arena, paths.items[i]);
        struct stat status;
        if (str_is(path, "-"))
            PUSH(arena, &scan->files, (ScanFile){STR("<stdin>"), STR("<stdin>"), .is_stdin = true});
        else if (stat(path.ptr, &status) != 0)
            add_file(&walk, path, NULL, errno);
        else if (S_ISDIR(status.st_mode))
            walk_folder(&walk, path, 0);
        else if (!is_excluded(&walk, path))
            add_file(&walk, path, &status, 0);
    }
    drop_repeats(scan);
}
