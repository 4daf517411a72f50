/* gitignore(5). */
#include "disk/git/git.h"

enum { RULES_IN_A_STEP = 16 };

typedef struct {
    Str glob;
    bool negated, folders_only, anchored;
} IgnoreRule;

struct IgnoreLevel {
    const IgnoreLevel *outer;
    size_t skipped; /* the length of its folder's path, with the slash */
    VEC(IgnoreRule) rules;
};

/* False for a line that holds no rule. */
static bool parse_rule(Str line, IgnoreRule *rule)
{
    line.len -= str_ends(line, STR("\r"));
    while (str_ends(line, STR(" ")) && !str_ends(line, STR("\\ ")))
        line.len--;
    if (str_starts(line, STR("#")))
        return false;
    rule->negated = str_take(&line, STR("!"));
    rule->folders_only = str_ends(line, STR("/"));
    line.len -= rule->folders_only;
    rule->anchored = text_has(line, '/');
    str_take(&line, STR("/"));
    rule->glob = line;
    return line.len > 0;
}

/* Name by name, going back only to the last `**`, so that the cost stays quadratic. */
static bool matches_path(Str path, Str glob)
{
    Str retry_path = {0}, retry_glob = {0};
    while (path.len) {
        Str part = str_cut(&glob, '/');
        if (str_is(part, "**") && !glob.len)
            return true;
        if (str_is(part, "**")) {
            retry_path = path;
            retry_glob = glob;
        } else if (!part.len || !text_matches(str_cut(&path, '/'), part)) {
            if (!retry_glob.len)
                return false;
            str_cut(&retry_path, '/');
            path = retry_path;
            glob = retry_glob;
        }
    }
    return !glob.len;
}

static bool rule_matches(const IgnoreRule *rule, Str path, Str name, bool is_folder)
{
    if (rule->folders_only && !is_folder)
        return false;
    return rule->anchored ? matches_path(path, rule->glob) : text_matches(name, rule->glob);
}

static const IgnoreLevel *load_level(Repository *repository, const IgnoreLevel *outer, Str file,
                                     size_t skipped)
{
    Str rest;
    if (!access_file(repository->disk, file, &rest))
        return outer;
    IgnoreLevel *level = NEW(repository->arena, IgnoreLevel);
    *level = (IgnoreLevel){outer, skipped};
    rest = repository->ignores_case ? str_lower(repository->arena, rest) : rest;
    str_take(&rest, STR("\xEF\xBB\xBF"));
    for (IgnoreRule rule; rest.len;)
        if (parse_rule(str_cut(&rest, '\n'), &rule))
            PUSH(repository->arena, &level->rules, rule);
    return level;
}

const IgnoreLevel *ignore_outermost(Repository *repository)
{
    if (repository->ignored)
        return repository->ignored;
    const IgnoreLevel *level = NULL;
    Str file = repository->excludes_file;
    if (file.len && access_status(repository->disk, file).kind > DISK_MISSING)
        level = load_level(repository, level, file, 0);
    file = path_join(repository->arena, repository->common, STR("info/exclude"));
    level = load_level(repository, level, file, 0);
    IgnoreLevel *all = NEW(repository->arena, IgnoreLevel);
    all->outer = level;
    return repository->ignored = all;
}

const IgnoreLevel *ignore_enter(Repository *repository, const IgnoreLevel *outer, Str folder)
{
    Arena *arena = repository->arena;
    Str file = path_join(arena, path_join(arena, repository->root, folder), STR(".gitignore"));
    /* Git does not follow a link here. */
    if (access_status(repository->disk, file).kind != DISK_FILE)
        return outer;
    return load_level(repository, outer, file, folder.len + (folder.len > 0));
}

bool ignore_matches(Repository *repository, const IgnoreLevel *level, Str path, bool is_folder)
{
    path = repository->ignores_case ? str_lower(repository->arena, path) : path;
    Str name = path_name(path);
    for (; level; level = level->outer) {
        disk_spend(repository->disk, level->rules.count / RULES_IN_A_STEP);
        for (size_t i = level->rules.count; i-- > 0;)
            if (rule_matches(&level->rules.items[i], str_skip(path, level->skipped), name,
                             is_folder))
                return !level->rules.items[i].negated;
    }
    return false;
}

bool disk_would_ignore(Str rules, Str relative)
{
    bool ignored = false;
    for (size_t end = 1; end <= relative.len && !ignored; end++) {
        if (end < relative.len && relative.ptr[end] != '/')
            continue;
        Str path = str_slice(relative, 0, end), rest = rules;
        for (IgnoreRule rule; rest.len;)
            if (parse_rule(str_cut(&rest, '\n'), &rule) &&
                rule_matches(&rule, path, path_name(path), end < relative.len))
                ignored = !rule.negated;
    }
    return ignored;
}
