/* Paths, with their holes and globs, against patterns: one name at a time. */
#include "policy/fit/fit.h"

/* A glob is taken for a name that may be anywhere only if it starts with this much of it. */
enum { TELLING_PREFIX = 2 };

/* How a walk along a path and a pattern ended. */
typedef PathStart Walk;

static const Walk no_walk = {FIT_NONE};

/* How to walk. A floating pattern may start at any depth. */
enum { FLOATING = 1 << 0, ANY_CASE = 1 << 1 };

static unsigned case_rule(const PathView *view)
{
    return view->platform > PLATFORM_LINUX ? ANY_CASE : 0;
}

static bool is_deep(Str name)
{
    return name.len == 1 && name.ptr[0] == GLOB_DEEP;
}

static bool is_telling(Str name)
{
    Str prefix = text_known_prefix(name);
    return prefix.len == name.len || prefix.len >= TELLING_PREFIX;
}

static Fit fit_exact_name(Str name, Str glob, bool floating)
{
    if (text_matches(name, glob))
        return FIT_ALL;
    if (text_is_known(name))
        return FIT_NONE;
    bool passes_dotfiles = name.ptr[0] == GLOB_ANY && str_at(glob, 0) == '.';
    bool picked = text_has(name, GLOB_PICKED);
    /* Behind a leading star, any prefix would do: `notes*` is no sign of `*.pem`. */
    bool plausible = floating ? is_telling(name) && str_at(glob, 0) != '*' : !passes_dotfiles;
    if (plausible && glob_may_match(name, glob, GLOB_ANY, GLOB_PICKED))
        return picked ? FIT_OPEN : FIT_SOME;
    if (!text_has_open_hole(name))
        return FIT_NONE;

    /* A hole may hold slashes, so whatever follows it may belong to a later name. */
    size_t hole = 0;
    while (!is_open_hole(name.ptr[hole]))
        hole++;
    if (!glob_may_match(str_slice(name, 0, hole + 1), glob, GLOB_ANY, HOLE_LOST))
        return FIT_NONE;
    bool lost = name.ptr[hole] == HOLE_LOST && !floating;
    return lost && glob_may_match(name, glob, GLOB_ANY, HOLE_LOST) ? FIT_MAYBE : FIT_OPEN;
}

enum { LONGEST_NAME = 255 };

static Str lowered(char *room, Str name)
{
    for (size_t i = 0; i < name.len; i++)
        room[i] = to_lower(name.ptr[i]);
    return (Str){room, name.len};
}

static Fit fit_name(Str name, Str glob, unsigned how)
{
    char name_room[LONGEST_NAME], glob_room[LONGEST_NAME];
    if (how & ANY_CASE && name.len <= LONGEST_NAME && glob.len <= LONGEST_NAME) {
        name = lowered(name_room, name);
        glob = lowered(glob_room, glob);
    }
    return fit_exact_name(name, glob, how & FLOATING);
}

/* A search of a whole tree might find anything; only the name that it looks for is evidence. */
static Walk walk_search(Str path, Str pattern, unsigned how)
{
    Str name = path_name(path);
    bool sought =
        is_telling(name) && fit_name(name, path_name(pattern), how | FLOATING) >= FIT_SOME;
    return (Walk){sought ? FIT_MAYBE : FIT_OPEN};
}

static Walk walk(Str path, Str pattern, Fit fit, unsigned how);

/* The first stretch of plain characters in a pattern, which any known match must contain. */
static Str plain_part(Str pattern)
{
    size_t start = 0;
    while (str_at(pattern, start) == '*')
        start++;
    size_t end = start;
    while (is_word(str_at(pattern, end)) || str_at(pattern, end) == '.' ||
           str_at(pattern, end) == '-')
        end++;
    return str_slice(pattern, start, end);
}

/* Tries the pattern at every depth. */
static Walk walk_anywhere(Str path, Str pattern, Fit fit, unsigned how)
{
    Walk best = no_walk;
    Str known = text_known_prefix(path);
    if (!(how & ANY_CASE) && !str_contains(known, plain_part(pattern)))
        path =
            str_skip(path, known.len == path.len ? path.len : str_find_last_byte(known, '/') + 1);
    for (; path.len && best.fit < fit; str_cut(&path, '/')) {
        Walk here = walk(path, pattern, fit, how | FLOATING);
        if (!here.above && here.fit > best.fit)
            best = here;
    }
    return best;
}

/* A pattern has at most one `**`, which bounds the recursion. */
static Walk walk(Str path, Str pattern, Fit fit, unsigned how)
{
    while (pattern.len) {
        if (!path.len)
            return (Walk){fit, .above = true};
        char wanted = pattern.ptr[0], found = path.ptr[0];
        if (to_lower(wanted) != to_lower(found) && is_word(wanted) && !is_mark(found))
            return no_walk;
        if (str_take(&pattern, STR("**/")))
            return walk_anywhere(path, pattern, fit, how);
        if (found == GLOB_DEEP)
            return how & FLOATING ? no_walk : walk_search(path, pattern, how);
        fit = fit_both(fit, fit_name(str_cut(&path, '/'), str_cut(&pattern, '/'), how));
        if (fit < FIT_SOME)
            return (Walk){fit};
    }
    return (Walk){fit, .rest = path};
}

static PathStart start_at(Str path, Str folder, unsigned how)
{
    if (folder.len < 2)
        return no_walk;
    if (path_within(path, folder))
        return (PathStart){FIT_ALL, .rest = str_skip(path, folder.len + 1)};
    if (str_at(path, 0) != '/')
        return (PathStart){str_at(path, 0) == HOLE_LOST ? FIT_MAYBE : FIT_OPEN};
    return walk(str_skip(path, 1), str_skip(folder, 1), FIT_ALL, how);
}

/* Being in a home tells more than being above one. */
static PathStart start_at_home(Str path, Str own_home, Platform platform, unsigned how)
{
    const Str homes[] = {own_home, STR("/home/*"), STR("/root"), STR("/Users/*"),
                         STR("/mnt/?/Users/*")};
    PathStart best = no_walk;
    for (size_t i = 0; i < COUNT_OF(homes) - (platform != PLATFORM_WINDOWS); i++) {
        PathStart here = start_at(path, homes[i], how);
        if (here.fit >= FIT_SOME && !here.above)
            return here;
        if (here.fit > best.fit)
            best = here;
    }
    return best;
}

static PathView view_of(Str path, const Place *place, bool remote)
{
    PathView view = {.path = path,
                     letters_in(path),
                     platform_of_path(remote ? PLATFORM_LINUX : place->platform, path)};
    unsigned how = case_rule(&view);
    if (!path.len)
        return view;
    bool absolute = path.ptr[0] == '/';
    view.starts[BASE_ROOT] = absolute
                                 ? (PathStart){FIT_ALL, .rest = str_skip(path, 1)}
                                 : (PathStart){path.ptr[0] == HOLE_LOST ? FIT_MAYBE : FIT_OPEN};
    view.starts[BASE_HOME] = start_at_home(path, place->home, view.platform, how);
    view.starts[BASE_ANYWHERE] = (PathStart){FIT_ALL, .rest = str_skip(path, absolute)};
    if (!remote) {
        view.starts[BASE_WORKSPACE] = start_at(path, place->workspace, how);
        view.starts[BASE_TMPDIR] = start_at(path, place->tmpdir, how);
    }
    return view;
}

static bool is_everything(Str name)
{
    for (size_t i = 0; i < name.len; i++) {
        if (name.ptr[i] != GLOB_ANY && name.ptr[i] != GLOB_DEEP)
            return false;
    }
    return name.len > 0;
}

PathSubject path_subject(Str path, const Place *place, bool recursive, bool remote)
{
    Str tree = path;
    while (is_everything(path_name(tree)) && path_parent(tree).len) {
        recursive |= is_deep(path_name(tree));
        tree = path_parent(tree);
    }
    PathSubject subject = {view_of(path, place, remote), .recursive = recursive, .remote = remote,
                           .place = place};
    subject.tree = recursive && tree.len != path.len ? view_of(tree, place, remote) : subject.whole;
    return subject;
}

static Walk walk_pattern(Matcher *matcher, const Pattern *pattern, const PathView *view)
{
    if (pattern->kind == PATTERN_REGEX) {
        bool found = view->path.len && matcher_search(matcher, pattern->text, view->path, 0, NULL);
        return (Walk){found ? FIT_ALL : FIT_NONE};
    }
    PathStart start = view->starts[pattern->base];
    if (start.fit < FIT_SOME || start.above)
        return start;
    return pattern->base == BASE_ANYWHERE
               ? walk_anywhere(start.rest, pattern->path, start.fit, case_rule(view))
               : walk(start.rest, pattern->path, start.fit, case_rule(view));
}

static Fit one_inside(Matcher *matcher, const Pattern *pattern, const void *opaque)
{
    const PathSubject *subject = opaque;
    Walk result = walk_pattern(matcher, pattern, &subject->whole);
    return result.above ? FIT_NONE : result.fit;
}

static Fit one_covered(Matcher *matcher, const Pattern *pattern, const void *opaque)
{
    const PathSubject *subject = opaque;
    if (pattern->excludes)
        return one_inside(matcher, pattern, subject);
    Walk result = walk_pattern(matcher, pattern, &subject->tree);
    if (result.above)
        return subject->recursive ? fit_both(result.fit, FIT_SOME) : FIT_NONE;
    return result.rest.len ? FIT_NONE : result.fit;
}

static bool climbs(Str path)
{
    return str_contains(path, STR("/../")) || str_ends(path, STR("/.."));
}

Fit fit_inside(Matcher *matcher, const Patterns *patterns, const PathSubject *subject)
{
    matcher->platform = subject->whole.platform;
    /* A path that is not absolute may fit any pattern. */
    uint32_t letters = str_at(subject->whole.path, 0) == '/' ? subject->whole.letters : UINT32_MAX;
    Fit fit = fit_with_letters(matcher, patterns, one_inside, subject, letters);
    return fit == FIT_ALL && climbs(subject->whole.path) ? FIT_SOME : fit;
}

Fit fit_covers(Matcher *matcher, const Patterns *patterns, const PathSubject *subject)
{
    matcher->platform = subject->whole.platform;
    return fit_any(matcher, patterns, one_covered, subject);
}

/* The path that results if every open hole is `filling`. */
static PathSubject filled(Matcher *matcher, const PathSubject *subject, Str path, Str filling)
{
    Buf text = {matcher->arena};
    if (path.ptr[0] != '/' && subject->whole.platform == PLATFORM_WINDOWS)
        buf_format(&text, "%.*s/", STR_ARG(path_drive(subject->place->cwd)));
    for (size_t i = 0; i < path.len; i++)
        buf_add(&text, is_open_hole(path.ptr[i]) ? filling : str_slice(path, i, i + 1));
    path = path_resolve(matcher->arena, STR("/"), buf_str(&text));
    return path_subject(path, subject->place, subject->recursive, subject->remote);
}

/* Whether `relation` holds between the path and a system folder or a home. */
static bool touches_system(Matcher *matcher, const PathSubject *subject, FitOne *relation)
{
    static const Pattern home = {.base = BASE_HOME};
    const List *system = policy_list(matcher->policy, STR("system-folders"));
    return relation(matcher, &home, subject) >= FIT_SOME ||
           (system && fit_any(matcher, &system->patterns, relation, subject) >= FIT_SOME);
}

/* Whether a recursive effect would be a disaster if the unknown parts of its path were empty. */
static bool is_risky_if_empty(Matcher *matcher, const PathSubject *subject, EffectKind kind)
{
    Str path = subject->tree.path;
    if (!subject->recursive || (kind != EFFECT_DELETE && kind != EFFECT_CHMOD))
        return false;
    if (text_is_unknown(subject->whole.path))
        return kind == EFFECT_DELETE;
    if (text_has(path, GLOB_DEEP) ||
        (path.ptr[0] != '/' && path_name(path).len == path.len && !text_is_unknown(path)))
        return false;
    PathSubject emptied = filled(matcher, subject, path, (Str){0});
    return touches_system(matcher, &emptied, one_covered);
}

Fit fit_outside(Matcher *matcher, const Patterns *patterns, const PathSubject *subject,
                EffectKind kind)
{
    Str path = subject->whole.path;
    if (!path.len)
        return FIT_NONE;
    matcher->platform = subject->whole.platform;
    if (path.ptr[0] == '/' && climbs(path)) {
        static const char one_name[] = {HOLE_TEMP};
        PathSubject likely = filled(matcher, subject, path, (Str){one_name, 1});
        bool escapes = fit_any(matcher, patterns, one_inside, &likely) != FIT_ALL;
        return escapes ? FIT_MAYBE : FIT_OPEN;
    }
    Fit inside = fit_any(matcher, patterns, one_inside, subject);
    if (inside == FIT_ALL)
        return FIT_NONE;

    /* A hole could still lead inside. The known part decides once it names a top folder. */
    if (inside != FIT_NONE && text_has_open_hole(path)) {
        if (is_risky_if_empty(matcher, subject, kind))
            return FIT_MAYBE;
        if (path.ptr[0] != '/' ||
            str_find_byte(str_skip(text_known_prefix(path), path_drive(path).len + 1), '/') ==
                NOT_FOUND)
            return inside == FIT_MAYBE ? FIT_MAYBE : FIT_OPEN;
    }
    if (subject->remote && !touches_system(matcher, subject, one_inside) &&
        !touches_system(matcher, subject, one_covered))
        return FIT_NONE;
    return inside == FIT_NONE ? FIT_ALL : FIT_SOME;
}
