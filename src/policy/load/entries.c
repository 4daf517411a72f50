/* Entries that could never match what their author meant. A policy with one would look stricter
 * than it is, so each is refused, with what to write instead. */
#include "policy/fit/fit.h"
#include "policy/load/builder.h"
#include "value/host.h"

static bool starts_as_path(Str text)
{
    return str_starts(text, STR("./")) || str_starts(text, STR("/")) || str_starts(text, STR("~/"));
}

static bool holds_several_paths(Str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '\\')
            i++;
        else if (c == '\n' ||
                 (c == ',' && (is_space(str_at(text, i + 1)) || text_has(text, '{'))) ||
                 (c && strchr(",;: ", c) && starts_as_path(str_trim(str_skip(text, i + 1)))))
            return true;
    }
    return false;
}

/* Before a letter or after a lone dot, a backslash is no escape. */
static bool has_windows_separator(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] == '\\' && (++i == text.len || is_word(text.ptr[i]) ||
                                    str_among(str_slice(text, 0, i - 1), ". .. ~")))
            return true;
    return false;
}

static void check_path(Loader *loader, const Node *item, Str text)
{
    Arena *arena = loader->arena;
    if (has_windows_separator(text))
        loader_fail(loader, item, "a path is written with forward slashes: '%.*s'",
                    STR_ARG(str_replace_byte(arena, text, '\\', '/')));
    if (holds_several_paths(str_skip(text, path_is_absolute(text) && text.ptr[0] != '/' ? 2 : 0)))
        loader_fail(loader, item,
                    "this is one entry; list several as [./a, ./b], without quotes around the "
                    "whole, or put a backslash before a separator that is part of a name");
    if (str_trim(text).len != text.len)
        loader_fail(loader, item, "this path starts or ends with a space; write '%.*s'",
                    STR_ARG(str_trim(text)));
    Str rest = path_normalise(arena, text), first = str_cut(&rest, '/');
    if (str_is(first, ".."))
        loader_fail(loader, item, "a path cannot leave the workspace; start it with / or ~/");
    if (first.len > 1 && first.ptr[0] == '~' && is_alpha(first.ptr[1]) && rest.len)
        loader_fail(loader, item, "'~' stands for every user's home; write '~/%.*s'",
                    STR_ARG(rest));
}

static void check_program(Loader *loader, const Node *item, Str text)
{
    Str first = str_cut(&text, ' '), name = path_name(first);
    if (text.len)
        loader_fail(loader, item,
                    "a program is one word; write '%.*s', and match the rest with 'args'",
                    STR_ARG(name));
    if (name.len != first.len)
        loader_fail(loader, item, "a program is matched by its base name; write '%.*s'",
                    STR_ARG(name));
}

static void check_host(Loader *loader, const Node *item, Str text)
{
    if (text.ptr[0] == '$' || is_network(text))
        return;
    if (text.ptr[0] == '.')
        loader_fail(loader, item, "for the hosts in a domain, write '*%.*s'", STR_ARG(text));
    if (text_has(text, ','))
        loader_fail(loader, item, "this is one entry; list several as [a.example, b.example]");
    bool is_address = str_find_byte(text, ':') != str_find_last_byte(text, ':');
    bool is_url = text_has(text, '/') || (text_has(text, ':') && !is_address);
    Str host = is_url ? url_parse(loader->arena, text).host
               : pattern_from_text(loader->arena, text).kind == PATTERN_GLOB
                   ? text
                   : host_canonical(loader->arena, text);
    if (!str_equal_nocase(host, text))
        loader_fail(loader, item, "a host is matched alone, in its usual form; write '%.*s'",
                    STR_ARG(host));
}

void entries_check(Loader *loader, const Node *entries, EntryKind kind)
{
    for (size_t i = 0; i < node_count(entries); i++) {
        const Node *item = node_item(entries, i);
        Str text = item->text;
        str_take(&text, STR("!"));
        if (text.len && kind == ENTRY_PATH)
            check_path(loader, item, text);
        else if (text.len && kind == ENTRY_PROGRAM)
            check_program(loader, item, text);
        else if (text.len && kind == ENTRY_HOST)
            check_host(loader, item, text);
    }
}

EntryKind entry_kind(const Condition *condition, const Test *test)
{
    if (test->field == FACET_PATH && test->kind != TEST_CONTAINS)
        return ENTRY_PATH;
    if (test->field == FACET_HOST && test->kind == TEST_PLAIN)
        return ENTRY_HOST;
    bool is_program = test->field == FACET_NAME && condition->kinds == KIND_BIT(EFFECT_EXEC);
    return is_program ? ENTRY_PROGRAM : ENTRY_TEXT;
}
