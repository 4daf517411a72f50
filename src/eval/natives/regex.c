/* Regular expressions, folded where both the pattern and the text are known. */
#include "eval/eval.h"
#include "model/posix_regex.h"

/* The capturing groups' names, in order; empty for one that has none. */
static StrVec group_names(Machine *m, Str pattern)
{
    StrVec names = {0};
    PUSH(m->arena, &names, STR(""));
    bool in_class = false;
    for (size_t i = 0; i < pattern.len; i += 1 + (pattern.ptr[i] == '\\')) {
        char c = pattern.ptr[i];
        Str rest = str_skip(pattern, i + 1);
        in_class = c == '[' || (in_class && c != ']');
        bool is_named =
            (str_take(&rest, STR("?P<")) || str_take(&rest, STR("?<"))) && is_word(str_at(rest, 0));
        if (c == '(' && !in_class && (is_named || str_at(pattern, i + 1) != '?'))
            PUSH(m->arena, &names, is_named ? str_cut(&rest, '>') : STR(""));
    }
    return names;
}

bool ev_find_matches(Machine *m, Str pattern, const Value *subject, size_t most,
                     RegexMatches *matches)
{
    Str text = alt_of(subject).text;
    RegexScan scan = {regex_cached(m->analysis, pattern), m->budget, text, .after = text};
    *matches = (RegexMatches){.names = group_names(m, pattern)};
    while (scan.regex && matches->found.count < most && regex_next(&scan)) {
        Values groups = {0};
        ev_spend(m, 1 + matches->names.count / 4);
        for (size_t i = 0; i < matches->names.count; i++)
            PUSH(m->arena, &groups,
                 i >= REGEX_GROUPS   ? value_hole(m->arena, HOLE_LOST, subject->taint)
                 : scan.match.set[i] ? value_text_like(m->arena, subject, regex_group(&scan, i))
                                     : m->none);
        PUSH(m->arena, &matches->found, groups);
        PUSH(m->arena, &matches->between, value_text_like(m->arena, subject, scan.before));
    }
    PUSH(m->arena, &matches->between, value_text_like(m->arena, subject, scan.after));
    return scan.regex != NULL;
}

/* Its methods are models, which read these attributes. */
static const Value *match_object(Machine *m, StrVec names, Values groups)
{
    const Table *attributes = NULL;
    Entries named = {0};
    for (size_t i = 0; i < names.count; i++) {
        attributes =
            table_set(m->arena, attributes, str_format(m->arena, "%zu", i), groups.items[i]);
        if (names.items[i].len) {
            attributes = table_set(m->arena, attributes, names.items[i], groups.items[i]);
            ev_add_named(m, &named, names.items[i], groups.items[i]);
        }
    }
    attributes = table_set(m->arena, attributes, STR("all-groups"),
                           value_list(m->arena, groups.items + 1, groups.count - 1, NULL));
    attributes = table_set(m->arena, attributes, STR("named-groups"), ev_plain_dict(m, &named));
    return value_object(m->arena, ev_role(m, "match-type"), attributes, groups.items[0]->taint);
}

/* What follows the marker: `\1` and `\n`, or `$1` and `$&`. */
static const Value *reference(Machine *m, Str *rest, void *context)
{
    const Values *groups = context;
    char marker = rest->ptr[-1], c = str_at(*rest, 0);
    size_t index = c == (marker == '$' ? '&' : '0') ? 0
                   : c > '0' && c <= '9'            ? (size_t)(c - '0')
                                                    : NOT_FOUND;
    if (marker == '$' && index == NOT_FOUND && !text_has(STR("`'<{_+0"), c))
        return value_text(m->arena, STR("$"));
    *rest = str_skip(*rest, 1);
    return index < groups->count ? value_as_text(m->arena, groups->items[index])
           : c == 'n'            ? value_text(m->arena, STR("\n"))
                                 : m->unknown;
}

const Value *ev_replace_matches(Machine *m, const RegexMatches *matches, const Value *replacement,
                                const char *marker)
{
    Values parts = values_slice(matches->between, 0, 1);
    for (size_t i = 0; i < matches->found.count; i++) {
        Values groups = matches->found.items[i];
        const Value *calling = value_drop_kind(m->arena, replacement, ALT_TEXT), *text = NULL;
        FOR_EACH (one, m->arena, replacement)
            if (value_is(one, ALT_TEXT))
                text = value_join(m->arena, text, ev_expand(m, one, marker, reference, &groups));
        Call *call = *marker == '$' ? &(Call){.args.positional = groups, .more = m->unknown}
                     : calling      ? ev_args(m, match_object(m, matches->names, groups), NULL)
                                    : NULL;
        if (calling && ev_may_be_callable(calling))
            calling = ev_call(m, calling, call);
        PUSH(m->arena, &parts, value_join(m->arena, text, calling ? ev_text(m, calling) : NULL));
        PUSH(m->arena, &parts, matches->between.items[i + 1]);
    }
    return ev_join_texts(m, parts, STR(""));
}

static Values split_at_matches(Machine *m, const RegexMatches *matches)
{
    Values parts = values_slice(matches->between, 0, 1);
    for (size_t i = 0; i < matches->found.count; i++) {
        for (size_t k = 1; k < matches->names.count; k++)
            PUSH(m->arena, &parts, matches->found.items[i].items[k]);
        PUSH(m->arena, &parts, matches->between.items[i + 1]);
    }
    return parts;
}

enum { REGEX_START, REGEX_WHOLE, REGEX_SEARCH, REGEX_TEXTS, REGEX_ALL, REGEX_REPLACE, REGEX_SPLIT };

/* The receiver is the pattern. Patterns work on bytes here, so only ASCII is sure to match alike.
 */
static const Value *search_in(Machine *m, const Value *subject, const void *context)
{
    const Call *call = context;
    int wanted = ev_variant(call);
    RegexMatches matches;
    Str pattern, text;
    if (!value_known_text(subject, &text) || !text_is_ascii(text) ||
        !value_known_text(value_as_text(m->arena, call->args.self), &pattern) ||
        !ev_find_matches(m, pattern, subject, wanted <= REGEX_SEARCH ? 1 : UNLIMITED, &matches))
        return ev_call_unknown(m, call);
    if (wanted == REGEX_REPLACE)
        return ev_replace_matches(m, &matches, ev_argument(call, 0), "\\");
    if (wanted == REGEX_SPLIT)
        return ev_list(m, split_at_matches(m, &matches), NULL);
    Values found = {0};
    for (size_t i = 0; i < matches.found.count; i++) {
        Values groups = matches.found.items[i];
        PUSH(m->arena, &found,
             wanted != REGEX_TEXTS ? match_object(m, matches.names, groups)
             : groups.count > 2    ? value_list(m->arena, groups.items + 1, groups.count - 1, NULL)
                                   : groups.items[groups.count - 1]);
    }
    if (wanted > REGEX_SEARCH)
        return ev_list(m, found, NULL);
    if (!found.count || (wanted != REGEX_SEARCH && alt_of(matches.between.items[0]).text.len))
        return m->none;
    bool is_partial = wanted == REGEX_WHOLE && alt_of(matches.between.items[1]).text.len;
    return is_partial ? ev_call_unknown(m, call) : found.items[0];
}

/* Flags and counts change the answer, and are not followed. */
static const Value *search(Machine *m, const Call *call)
{
    size_t count = 1 + (ev_variant(call) == REGEX_REPLACE);
    return call->args.positional.count == count && !call->args.keywords.count
               ? ev_each(m, ev_argument(call, count - 1), search_in, call)
               : ev_call_unknown(m, call);
}

const NamedNative ev_regex_natives[] = {
    {STR_INIT("regex-start"), search, NATIVE_OF_ANY, REGEX_START},
    {STR_INIT("regex-whole"), search, NATIVE_OF_ANY, REGEX_WHOLE},
    {STR_INIT("regex-search"), search, NATIVE_OF_ANY, REGEX_SEARCH},
    {STR_INIT("regex-texts"), search, NATIVE_OF_ANY, REGEX_TEXTS},
    {STR_INIT("regex-matches"), search, NATIVE_OF_ANY, REGEX_ALL},
    {STR_INIT("regex-replace"), search, NATIVE_OF_ANY, REGEX_REPLACE},
    {STR_INIT("regex-split"), search, NATIVE_OF_ANY, REGEX_SPLIT},
    {{0}},
};
