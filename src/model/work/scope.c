#include "model/work/scope.h"

static bool is_deep(Str name)
{
    return name.len == 1 && name.ptr[0] == GLOB_DEEP;
}

static bool is_star(char c)
{
    return c == GLOB_ANY || c == GLOB_DEEP || c == GLOB_PICKED || c == HOLE_LOST;
}

/* An ordinary hole is no sign of any one file, so it matches only itself. */
static bool name_matches(Str name, Str pattern)
{
    size_t n = 0, p = 0, retry_n = 0, retry_p = 0; /* just after the last star */
    while (n < name.len) {
        char wanted = str_at(pattern, p), found = name.ptr[n];
        if (is_star(wanted)) {
            retry_p = ++p;
            retry_n = n;
        } else if (wanted == HOLE_NUMBER && is_digit(found)) {
            p += !is_digit(str_at(name, ++n));
        } else if (p < pattern.len && (wanted == found || wanted == GLOB_ONE)) {
            p++;
            n++;
        } else if (retry_p) {
            p = retry_p;
            n = ++retry_n;
        } else {
            return false;
        }
    }
    while (is_star(str_at(pattern, p)))
        p++;
    return p == pattern.len;
}

/* The whole of both, name by name. With `partly`, whether something below `path` could match. */
static bool matches(Str path, Str pattern, bool skips_dots, bool partly)
{
    Str retry_path = {0}, retry_pattern = {0};
    bool deep = false;
    str_take(&path, STR("/"));
    str_take(&pattern, STR("/"));
    while (path.len) {
        Str part = str_cut(&pattern, '/');
        if (is_deep(part)) {
            if (partly || !pattern.len)
                return true;
            deep = true;
            retry_path = path;
            retry_pattern = pattern;
            continue;
        }
        Str name = str_cut(&path, '/');
        bool hidden = skips_dots && str_at(name, 0) == '.' && is_glob(str_at(part, 0));
        if (part.len && !hidden && name_matches(name, part))
            continue;
        if (!deep)
            return false;
        str_cut(&retry_path, '/');
        path = retry_path;
        pattern = retry_pattern;
    }
    return partly ? pattern.len > 0 : !pattern.len || is_deep(pattern);
}

/* The length of the next prefix of `path` after `end` that the pattern matches; 0 if none does. */
static size_t next_match(const FileScope *scope, Str path, size_t end)
{
    if (text_is_known(scope->pattern)) {
        bool taken =
            scope->recursive ? path_within(path, scope->pattern) : str_equal(path, scope->pattern);
        return taken && !end ? scope->pattern.len : 0;
    }
    while (end++ < path.len)
        if ((end == path.len || (scope->recursive && path.ptr[end] == '/')) &&
            matches(str_slice(path, 0, end), scope->pattern, scope->skips_dots, false))
            return end;
    return 0;
}

bool pattern_takes(Str pattern, Str path, bool recursive)
{
    return next_match(&(FileScope){pattern, recursive}, path, 0);
}

static bool is_excepted(const FileScope *scope, Str path)
{
    for (size_t i = 0; i < scope->except.count; i++)
        if (pattern_takes(scope->except.items[i], path, true))
            return true;
    return false;
}

/* Some known text in a picked name is what the test looked for, as far as we followed it. */
static bool picks_blindly(Str pattern)
{
    bool blind = false;
    while (pattern.len) {
        Str name = str_cut(&pattern, '/');
        if (text_known_prefix(name).len || text_known_suffix(name).len)
            blind = false;
        else
            blind |= text_has(name, GLOB_PICKED);
    }
    return blind;
}

Truth scope_takes(Analysis *analysis, const FileScope *scope, Str path, Str *named)
{
    Truth best = TRUTH_NO;
    for (size_t end = 0; best != TRUTH_YES && (end = next_match(scope, path, end));) {
        Str here = str_slice(path, 0, end);
        Truth truth = scope->picks                    ? scope->picks(analysis, scope->context, here)
                      : picks_blindly(scope->pattern) ? TRUTH_MAYBE
                                                      : TRUTH_YES;
        if (truth > best) {
            best = truth;
            *named = here;
        }
    }
    return best != TRUTH_NO && is_excepted(scope, path) ? TRUTH_NO : best;
}

bool scope_enters(const FileScope *scope, Str folder)
{
    return (matches(folder, scope->pattern, scope->skips_dots, true) ||
            (scope->recursive && next_match(scope, folder, 0))) &&
           !is_excepted(scope, folder);
}

Str pattern_base(Str pattern)
{
    Str known = text_known_prefix(pattern);
    if (str_at(known, 0) != '/')
        return (Str){0};
    size_t slash = str_find_last_byte(known, '/');
    return known.len == pattern.len ? known : str_slice(known, 0, slash ? slash : 1);
}

bool patterns_meet(Str a, Str b)
{
    a = pattern_base(a);
    b = pattern_base(b);
    return path_within(a, b) || path_within(b, a);
}

Str pattern_carry(Arena *arena, Str from, Str to, Str named, Str path)
{
    /* A glob that stands in both names is the same entry in both. */
    if (str_equal(path_name(from), path_name(to)))
        to = path_join(arena, path_parent(to), path_name(named));
    return str_concat(arena, to, str_skip(path, named.len));
}
