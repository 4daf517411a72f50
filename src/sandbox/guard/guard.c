#include "sandbox/guard/guard.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "os/folder.h"
#include "policy/fit/fit.h"
#include "sandbox/guard/git.h"

/* With its links followed as far as it exists. */
static Str nearly_real(Arena *arena, Str path)
{
    Str real = entry_real_path(arena, path), parent = path_parent(path);
    if (real.len || path.len <= 1)
        return real.len ? real : STR("/");
    return path_join(arena, nearly_real(arena, parent.len ? parent : STR(".")), path_name(path));
}

static void add_named(Arena *arena, Guard *guard, Str folder, Str path)
{
    if (!path.len)
        return;
    path = path_resolve(arena, folder, path_expand_user(arena, guard->places.items[0].home, path));
    path = path_join(arena, nearly_real(arena, path_parent(path)), path_name(path));
    /* Hooks may lie among a project's own files, which cannot all be kept for that. */
    if (!path_within(guard->folders.items[0].host, path))
        PUSH(arena, &guard->named, path);
}

static void add_git(Arena *arena, Guard *guard, Str work_tree)
{
    guard->git_folder = git_common_folder(arena, work_tree);
    if (!guard->git_folder.len)
        return;
    StrVec included = {0};
    StrVec hooks = git_setting_values(arena, path_join(arena, guard->git_folder, STR("config")),
                                      "core.hookspath", &included);
    PUSH(arena, &hooks, git_user_setting(arena, "core.hookspath"));
    for (size_t i = 0; i < hooks.count; i++)
        add_named(arena, guard, work_tree, hooks.items[i]);
    for (size_t i = 0; i < included.count; i++)
        add_named(arena, guard, work_tree, included.items[i]);
}

static void add_log(Arena *arena, Guard *guard, Str log)
{
    /* A folder can hold no records, and guarding it would close all that is in it. */
    struct stat status;
    if (!log.len || (stat(str_copy(arena, log).ptr, &status) == 0 && S_ISDIR(status.st_mode)))
        return;
    add_named(arena, guard, folder_current(arena), log);
    guard->log = nearly_real(arena, log);
    PUSH(arena, &guard->named, guard->log);
}

Guard guard_make(Arena *arena, const SandboxSettings *settings, GuardedFolder folder)
{
    Guard guard = {settings->policy ? settings->policy : policy_preset(STR("default"))};
    if (!folder.host.len)
        return guard;
    Place place = {text_from_bytes(arena, folder.host),
                   .home = text_from_bytes(arena, nearly_real(arena, str_of(getenv("HOME"))))};
    PUSH(arena, &guard.folders, folder);
    PUSH(arena, &guard.places, place);
    /* A project's policy counts from its own folder, which may lie above the grant. */
    StrVec files = policy_settings(guard.policy)->files;
    for (size_t i = 0; i < files.count; i++) {
        Str above = path_parent(files.items[i]);
        place.workspace = text_from_bytes(arena, above);
        if (above.len < folder.host.len && path_within(folder.host, above) &&
            str_among(path_name(files.items[i]), "stile.yaml stile.yml"))
            PUSH(arena, &guard.places, place);
    }
    add_git(arena, &guard, folder.host);
    add_log(arena, &guard, settings->log);
    return guard;
}

Str guard_host_path(Arena *arena, const Guard *guard, Str inside)
{
    for (size_t i = 0; i < guard->folders.count; i++) {
        const GuardedFolder *folder = &guard->folders.items[i];
        if (path_within(inside, folder->inside))
            return str_concat(arena, folder->host, str_skip(inside, folder->inside.len));
    }
    return (Str){0};
}

/* A link at `.claude` could lead to a settings.json that was written under another name. */
static Fit one_leads_there(Matcher *matcher, const Pattern *pattern, const void *subject)
{
    Pattern start = *pattern;
    Patterns alone = {&start, 1, 1};
    start.excludes = false;
    if (pattern->excludes || pattern->kind == PATTERN_REGEX)
        return fit_inside(matcher, &alone, subject);
    while ((start.path = path_parent(start.path)).len)
        if (!str_is(path_name(start.path), "**") && fit_covers(matcher, &alone, subject) == FIT_ALL)
            return FIT_ALL;
    return FIT_NONE;
}

static bool is_listed(Arena *arena, const Guard *guard, Str path, bool is_link)
{
    static const Str names[] = {STR_INIT("protected"), STR_INIT("sandbox-kept")};
    RegexCache regexes = {0};
    Matcher matcher = {arena, guard->policy, &regexes};
    path = text_from_bytes(arena, path);
    for (size_t i = 0; i < guard->places.count; i++) {
        PathSubject subject = path_subject(path, &guard->places.items[i], false, false);
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            const Patterns *patterns = &policy_list(guard->policy, names[k])->patterns;
            if (fit_inside(&matcher, patterns, &subject) >= FIT_SOME ||
                (is_link && fit_any(&matcher, patterns, one_leads_there, &subject) >= FIT_SOME))
                return true;
        }
    }
    return matcher.hit_limit;
}

static bool is_named(const Guard *guard, Str path, bool is_link)
{
    for (size_t i = 0; i < guard->named.count; i++)
        if (path_within(path, guard->named.items[i]) ||
            (is_link && path_within(guard->named.items[i], path)))
            return true;
    return guard->log.len && str_take(&path, guard->log) && str_take(&path, STR(".")) &&
           is_digit(str_at(path, 0));
}

static Keeping keeping_in_git(Str part, mode_t type, bool was_there)
{
    if (!part.len) /* as a file or a link, `.git` could name any folder's settings */
        return S_ISDIR(type) ? KEPT_NOT : KEPT_OF_GIT;
    switch (git_part(part)) {
    case GIT_DATA:
        return KEPT_NOT;
    case GIT_WAY:
        return S_ISLNK(type) ? KEPT_OF_GIT : KEPT_NOT;
    case GIT_HOOKS:
        return was_there || !S_ISDIR(type) ? KEPT_OF_GIT : KEPT_NOT;
    case GIT_SAMPLE:
        return was_there ? KEPT_OF_GIT : KEPT_NOT;
    case GIT_SETTINGS:
        return S_ISDIR(type) ? KEPT_NOT : KEPT_GIT_SETTINGS;
    case GIT_CONTROL:
        break;
    }
    return KEPT_OF_GIT;
}

static Keeping keeping_by_name(Arena *arena, const Guard *guard, Str path, mode_t type,
                               bool was_there)
{
    if (is_named(guard, path, S_ISLNK(type)) || is_listed(arena, guard, path, S_ISLNK(type)))
        return KEPT_ALWAYS;
    Keeping keeping = KEPT_NOT;
    if (path_within(path, guard->git_folder))
        keeping = keeping_in_git(str_skip(path, guard->git_folder.len + 1), type, was_there);
    while (!keeping && path.len)
        if (str_equal_nocase(str_cut(&path, '/'), STR(".git")))
            keeping = keeping_in_git(path, type, was_there);
    return keeping;
}

Keeping guard_keeping(Arena *arena, const Guard *guard, Str path, mode_t type, bool was_there)
{
    if (!path.len)
        return KEPT_NOT;
    for (size_t i = 0; i < guard->links.count; i++) {
        const KeptLink *link = &guard->links.items[i];
        if (path_within(path, link->target) &&
            keeping_by_name(arena, guard,
                            str_concat(arena, link->link, str_skip(path, link->target.len)), type,
                            true))
            return KEPT_ALWAYS;
        if (S_ISLNK(type) && path_within(link->target, path))
            return KEPT_ALWAYS;
    }
    return keeping_by_name(arena, guard, path, type, was_there);
}

bool guard_is_anchored(const Guard *guard, Str inside)
{
    for (size_t i = 0; i < guard->folders.count; i++)
        if (path_within(guard->folders.items[i].inside, inside))
            return true;
    for (size_t i = 0; i < guard->sealed.count; i++)
        if (path_within(guard->sealed.items[i], inside))
            return true;
    return false;
}
