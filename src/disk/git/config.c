/* The few settings that change what counts as edited or ignored. */
#include "disk/git/git.h"

enum { DEEPEST_INCLUDE = 4 };

typedef struct {
    Repository *repository;
    Str work_tree;
} GitSettings;

static void load_file(GitSettings *settings, Str path, unsigned depth);

/* Takes the rest of a line, and of those that continue it. */
static Str take_value(Arena *arena, Str *rest)
{
    Buf value = {arena};
    bool quoted = false;
    while (rest->len && rest->ptr[0] != '\n') {
        char c = rest->ptr[0];
        if (!quoted && (c == '#' || c == ';')) {
            *rest = str_skip(*rest, str_find_byte(*rest, '\n'));
        } else if (!str_take(rest, STR("\\\n")) && !str_take(rest, STR("\\\r\n"))) {
            quoted ^= c == '"';
            if (c != '"')
                buf_byte(&value, str_at(*rest, c == '\\'));
            *rest = str_skip(*rest, c == '\\' ? 2 : 1);
        }
    }
    return str_trim(buf_str(&value));
}

static void apply(GitSettings *settings, Str key, Str value, Str file, unsigned depth)
{
    Repository *repository = settings->repository;
    Arena *arena = repository->arena;
    Str path = path_expand_user(arena, repository->disk->place->home, value);
    bool truth = value.len && !str_among(str_lower(arena, value), "false no off 0");
    if (str_is(key, "core.excludesfile"))
        repository->excludes_file = value.len ? path_resolve(arena, repository->root, path) : value;
    else if (str_is(key, "core.ignorecase"))
        repository->ignores_case = truth;
    else if (str_is(key, "core.filemode"))
        repository->trusts_mode = truth;
    else if (str_is(key, "core.symlinks"))
        repository->has_links = truth;
    else if (str_is(key, "core.worktree"))
        settings->work_tree = path_resolve(arena, repository->own, value);
    else if (str_is(key, "extensions.objectformat"))
        repository->id_size = str_is(value, "sha256") ? 32 : 20;
    else if (str_is(key, "extensions.refstorage"))
        repository->has_reftable = !str_is(value, "files");
    else if (str_is(key, "include.path") && depth < DEEPEST_INCLUDE)
        load_file(settings, path_resolve(arena, path_parent(file), path), depth + 1);
}

static void load_file(GitSettings *settings, Str path, unsigned depth)
{
    Disk *disk = settings->repository->disk;
    Arena *arena = &disk->arena;
    Str rest, section = {0};
    if (access_status(disk, path).kind <= DISK_MISSING || !access_file(disk, path, &rest))
        return;
    str_take(&rest, STR("\xEF\xBB\xBF"));
    while ((rest = str_trim(rest)).len) {
        disk_spend(disk, 1);
        if (str_take(&rest, STR("["))) {
            section = str_trim(str_cut(&rest, ']'));
            continue;
        }
        size_t length = 0;
        while (is_word(str_at(rest, length)) || str_at(rest, length) == '-')
            length++;
        Str name = str_slice(rest, 0, length);
        rest = str_skip(rest, length);
        Str value = take_value(arena, &rest);
        value = str_take(&value, STR("=")) ? str_trim(value) : STR("true");
        Str key = str_format(arena, "%.*s.%.*s", STR_ARG(section), STR_ARG(name));
        apply(settings, str_lower(arena, key), value, path, depth);
    }
}

void config_load(Repository *repository)
{
    Arena *arena = repository->arena;
    Str home = repository->disk->place->home;
    repository->id_size = 20;
    repository->trusts_mode = repository->has_links = true;
    repository->excludes_file = path_join(arena, home, STR(".config/git/ignore"));
    const Str files[] = {STR("/etc/gitconfig"), path_join(arena, home, STR(".config/git/config")),
                         path_join(arena, home, STR(".gitconfig")),
                         path_join(arena, repository->common, STR("config")),
                         path_join(arena, repository->own, STR("config.worktree"))};
    GitSettings settings = {repository};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        load_file(&settings, files[i], 0);
    /* Git would act on some other folder. */
    if (settings.work_tree.len && str_equal(repository->own, repository->common) &&
        !str_equal(settings.work_tree, repository->root))
        git_damaged(repository);
}
