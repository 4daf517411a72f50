/* Regular expressions, folded where both the pattern and the text are known. */
#include "eval/eval.h"
#include "model/posix_regex.h"

/* A call to a function of the module, or to the same method of a compiled pattern. */
typedef struct {
    Machine *m;
    Call call; /* without the pattern */
    Str pattern, text;
    const Value *subject;
    const Regex *regex;
    StrVec names; /* of the groups */
} RegexSearch;

/* The capturing groups' names, in order; empty for one that has none. */
static StrVec group_names(const RegexSearch *search)
{
    StrVec names = {0};
    Str pattern = search->pattern;
    PUSH(search->m->arena, &names, STR(""));
    bool in_class = false;
    for (size_t i = 0; i < pattern.len; i += 1 + (pattern.ptr[i] == '\\')) {
        char c = pattern.ptr[i];
        Str rest = str_skip(pattern, i + 1);
        in_class = c == '[' || (in_class && c != ']');
        if (c == '(' && !in_class && str_at(rest, 0) != '?')
            PUSH(search->m->arena, &names, STR(""));
        else if (c == '(' && !in_class && str_take(&rest, STR("?P<")))
            PUSH(search->m->arena, &names, str_cut(&rest, '>'));
    }
    return names;
}

static bool begin(Machine *m, const Call *call, size_t subject_position, RegexSearch *search)
{
    const Value *pattern = call->args.self ? call->args.self : ev_argument(call, 0, "pattern");
    *search = (RegexSearch){m, ev_call_after(call, !call->args.self)};
    search->subject = ev_argument(&search->call, subject_position, "string");
    /* Flags and counts change the answer, and are not followed. */
    if (!pattern || !search->subject || !value_known_text(search->subject, &search->text) ||
        call->args.keywords.count || search->call.args.positional.count > subject_position + 1 ||
        !value_known_text(value_as_text(m->arena, pattern), &search->pattern))
        return false;
    /* Here patterns work on bytes, so only ASCII is sure to match as it does in Python. */
    for (size_t i = 0; i < search->text.len; i++)
        if (search->text.ptr[i] & 0x80)
            return false;
    search->names = group_names(search);
    search->regex = regex_cached(m->analysis, search->pattern);
    return search->regex != NULL;
}

static const Value *group(const RegexSearch *search, const RegexMatch *match, size_t index)
{
    Machine *m = search->m;
    if (index >= REGEX_GROUPS)
        return value_hole(m->arena, HOLE_LOST, search->subject->taint);
    Span span = match->groups[index];
    return match->set[index] ? value_text_like(m->arena, search->subject,
                                               str_slice(search->text, span.start, span.end))
                             : m->none;
}

/* Its methods are models, which read these attributes. */
static const Value *match_object(const RegexSearch *search, const RegexMatch *match)
{
    Arena *arena = search->m->arena;
    StrVec names = search->names;
    const Table *attributes = NULL;
    Values groups = {0}, keys = {0}, named = {0};
    for (size_t i = 0; i < names.count; i++) {
        const Value *value = group(search, match, i);
        attributes = table_set(arena, attributes, str_format(arena, "%zu", i), value);
        if (i > 0)
            PUSH(arena, &groups, value);
        if (names.items[i].len) {
            attributes = table_set(arena, attributes, names.items[i], value);
            PUSH(arena, &keys, value_text(arena, names.items[i]));
            PUSH(arena, &named, value);
        }
    }
    attributes = table_set(arena, attributes, STR("all-groups"),
                           value_list(arena, groups.items, groups.count, NULL));
    attributes = table_set(arena, attributes, STR("named-groups"),
                           value_dict(arena, keys.items, named.items, keys.count, NULL));
    return value_object(arena, STR("re.Match"), attributes, search->subject->taint);
}

static const Value *find_first(Machine *m, const Call *call)
{
    RegexSearch search;
    RegexMatch match;
    if (!begin(m, call, 0, &search))
        return NULL;
    bool found = regex_find(search.regex, m->budget, search.text, 0, &match) &&
                 (match.groups[0].start == 0 || str_ends(call->name, STR("search")));
    bool is_partial = found && match.groups[0].end < search.text.len;
    if (is_partial && str_ends(call->name, STR("whole")))
        return NULL;
    return found ? match_object(&search, &match) : m->none;
}

/* False when there are no more. `*from` is where the next search starts. */
static bool find_next(const RegexSearch *search, size_t *from, RegexMatch *match)
{
    ev_spend(search->m, 1);
    if (*from > search->text.len ||
        !regex_find(search->regex, search->m->budget, search->text, *from, match))
        return false;
    *from = match->groups[0].end + (match->groups[0].end <= match->groups[0].start);
    return true;
}

static const Value *find_all(Machine *m, const Call *call)
{
    RegexSearch search;
    if (!begin(m, call, 0, &search))
        return NULL;
    size_t groups = search.names.count - 1;
    Values found = {0};
    RegexMatch match;
    for (size_t from = 0; find_next(&search, &from, &match);) {
        const Value *object = match_object(&search, &match);
        PUSH(m->arena, &found,
             str_ends(call->name, STR("matches")) ? object
             : groups > 1 ? table_get(alt_of(object).object->attributes, STR("all-groups"))
                          : group(&search, &match, groups));
    }
    return ev_list(m, found, NULL);
}

static void add_replacement(const RegexSearch *search, const RegexMatch *match, Values *parts)
{
    Machine *m = search->m;
    const Value *replacement = ev_argument(&search->call, 0, NULL);
    if (!value_only_of(replacement, ALT_TEXT)) {
        PUSH(m->arena, parts,
             ev_text(m, ev_call(m, replacement, ev_args(m, match_object(search, match), NULL))));
        return;
    }
    for (Str rest = alt_of(replacement).text; rest.len;) {
        bool escapes = text_has(rest, '\\');
        PUSH(m->arena, parts, value_text_like(m->arena, replacement, str_cut(&rest, '\\')));
        char c = str_at(rest, 0);
        if (escapes)
            PUSH(m->arena, parts,
                 is_digit(c) ? group(search, match, (size_t)(c - '0'))
                 : c == 'n'  ? value_text(m->arena, STR("\n"))
                             : m->unknown);
        rest = str_skip(rest, escapes);
    }
}

/* `sub` and `split`: both keep the text between the matches. */
static const Value *cut_at_matches(Machine *m, const Call *call)
{
    bool splits = str_ends(call->name, STR("split"));
    RegexSearch search;
    if (!begin(m, call, !splits, &search) || (splits && search.names.count > 1) ||
        !ev_argument(&search.call, 0, NULL))
        return NULL;
    Values parts = {0};
    RegexMatch match;
    size_t kept = 0;
    for (size_t from = 0; find_next(&search, &from, &match); kept = match.groups[0].end) {
        Str between = str_slice(search.text, kept, match.groups[0].start);
        PUSH(m->arena, &parts, value_text_like(m->arena, search.subject, between));
        if (!splits)
            add_replacement(&search, &match, &parts);
    }
    PUSH(m->arena, &parts, value_text_like(m->arena, search.subject, str_skip(search.text, kept)));
    return splits ? ev_list(m, parts, NULL) : ev_join_texts(m, parts, STR(""));
}

static const Value *search_one(Machine *m, const Value *one, const void *context)
{
    Call call = *(const Call *)context;
    Values *args = &call.args.positional;
    args->items = arena_copy(m->arena, args->items, args->count * sizeof *args->items);
    args->items[args->count - 1] = one;
    Str name = call.name;
    const Value *result = (str_among(name, "regex-texts regex-matches")   ? find_all
                           : str_among(name, "regex-replace regex-split") ? cut_at_matches
                                                                          : find_first)(m, &call);
    return result ? result : ev_call_unknown(m, &call);
}

/* The text is the last argument of each. */
static const Value *search_each(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    return args->count ? ev_each(m, args->items[args->count - 1], search_one, call) : NULL;
}

const NamedNative ev_regex_natives[] = {
    {STR_INIT("regex-start"), search_each},   {STR_INIT("regex-search"), search_each},
    {STR_INIT("regex-whole"), search_each},   {STR_INIT("regex-texts"), search_each},
    {STR_INIT("regex-matches"), search_each}, {STR_INIT("regex-replace"), search_each},
    {STR_INIT("regex-split"), search_each},   {{0}},
};
