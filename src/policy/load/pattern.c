/* Loading patterns: literals, globs, networks, regular expressions and the names of lists. */
#include "policy/fit/fit.h"
#include "policy/load/builder.h"

static const struct {
    const char *name;
    PathBase base;
} bases[] = {
    {"~", BASE_HOME},
    {"$home", BASE_HOME},
    {"$HOME", BASE_HOME},
    {".", BASE_WORKSPACE},
    {"$workspace", BASE_WORKSPACE},
    {"$tmpdir", BASE_TMPDIR},
    {"**", BASE_ANYWHERE},
    {"", BASE_ROOT},
};

/* Whether the text starts with one of the named bases. */
static bool take_base(Str *text, PathBase *base)
{
    Str rest = *text, first = str_cut(&rest, '/');
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        if (str_is(first, bases[i].name)) {
            *base = bases[i].base;
            *text = rest;
            return true;
        }
    }
    return false;
}

Pattern pattern_from_text(Arena *arena, Str text)
{
    Pattern pattern = {text, text, text_has_any(text, "*?[\\") ? PATTERN_GLOB : PATTERN_LITERAL};
    if (is_network(text))
        pattern.kind = PATTERN_NETWORK;
    if (str_at(text, 2) == '/' && path_is_absolute(text) && text.ptr[0] != '/')
        pattern.path =
            str_format(arena, "/mnt/%c%.*s", to_lower(text.ptr[0]), STR_ARG(str_skip(text, 2)));
    if (!take_base(&pattern.path, &pattern.base))
        pattern.base = path_parent(text).len ? BASE_WORKSPACE : BASE_ANYWHERE;
    if (str_find_byte(pattern.path, '/') != NOT_FOUND)
        pattern.path =
            str_skip(path_normalise(arena, str_concat(arena, STR("/"), pattern.path)), 1);
    /* Every path pattern covers what is below it anyway. */
    if (str_is(path_name(pattern.path), "**"))
        pattern.path = path_parent(pattern.path);
    if (pattern.kind != PATTERN_NETWORK && text_is_known(text) && str_at(text, 1) != ':')
        pattern.letters = letters_in(str_slice(pattern.path, 0, str_find_byte(pattern.path, '[')));
    return pattern;
}

/* A web page or a word processor leaves these behind, and the pattern would match nothing. */
static void check_pasted(Loader *loader, const Node *node)
{
    if (node->quoted)
        return;
    if (str_starts(node->text, STR("\u201c")) || str_starts(node->text, STR("\u2018")))
        loader_fail(loader, node, "this starts with a curly quote; use a straight one");
    if (str_contains(node->text, STR("\u00a0")) || str_contains(node->text, STR("\u200b")))
        loader_fail(loader, node, "this holds an invisible character; retype it, or quote it");
}

Pattern pattern_load(Builder *builder, const Node *node)
{
    Loader *loader = &builder->loader;
    if (node->kind == NODE_MAPPING) {
        node_expect_keys(loader, node, "regex");
        return (Pattern){node_regex(loader, node_require(loader, node, "regex")),
                         .kind = PATTERN_REGEX};
    }
    Str text = node_text(loader, node);
    if (node_is_blank(node))
        loader_fail(loader, node, "expected a pattern");
    check_pasted(loader, node);
    bool excludes = text.len > 1 && str_take(&text, STR("!"));
    Pattern pattern = pattern_from_text(loader->arena, text);
    pattern.excludes = excludes;

    Str rest = text;
    if (str_at(text, 0) == '$' && text.len > 1 && !take_base(&rest, &pattern.base)) {
        pattern.kind = PATTERN_LIST;
        pattern.letters = 0;
        pattern.list =
            (uint32_t)(list_find(builder, node, str_skip(text, 1), "workspace home tmpdir ") -
                       builder->policy->lists.items);
    }
    size_t deep = str_find(pattern.path, STR("**/"));
    bool twice = deep != NOT_FOUND && (pattern.base == BASE_ANYWHERE ||
                                       str_contains(str_skip(pattern.path, deep + 3), STR("**/")));
    if (twice)
        loader_fail(loader, node, "a pattern may start with or hold one '**', but not two");
    return pattern;
}

void patterns_load(Builder *builder, const Node *node, Patterns *patterns)
{
    for (size_t i = 0; i < node_count(node); i++)
        PUSH(builder->loader.arena, patterns, pattern_load(builder, node_item(node, i)));
}
