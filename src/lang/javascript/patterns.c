/* Regular expressions, and replacing text. PCRE2 reads nearly all of JavaScript's patterns alike.
 */
#include "lang/javascript/interpret.h"
#include "model/posix_regex.h"

#define REGEXP STR("builtins.RegExp")

const Value *js_regex(Machine *m, const Value *source, const Value *flags)
{
    const Table *attributes = table_set(m->arena, NULL, STR("source"), source);
    return value_object(m->arena, REGEXP, table_set(m->arena, attributes, STR("flags"), flags),
                        (Taint){0});
}

static const Object *as_regex(const Value *value)
{
    const Alt *alt = value_only_of(value, ALT_OBJECT);
    return alt && str_equal(alt->object->type, REGEXP) ? alt->object : NULL;
}

typedef struct {
    Machine *m;
    const Regex *regex;
    const Value *subject;
    Str text;
    bool is_global;
    size_t from;
    RegexMatch match;
} Search;

/* False unless the pattern is known, and enough of the subject. Text matches itself. Patterns
 * work on bytes here, so only ASCII is sure to match alike. */
static bool begin(Machine *m, const Value *pattern, const Value *subject, Search *search)
{
    const Object *object = as_regex(pattern);
    Str source, flags = {0};
    *search = (Search){m, .subject = subject, .text = alt_of(subject).text};
    if (!value_only_of(subject, ALT_TEXT) || text_is_unknown(search->text) ||
        text_has_glob(search->text) || (object && !text_is_ascii(search->text)) ||
        !value_known_text(object ? table_get(object->attributes, STR("source")) : pattern,
                          &source) ||
        (object && !value_known_text(table_get(object->attributes, STR("flags")), &flags)) ||
        (!object && str_contains(source, STR("\\E"))))
        return false;
    search->is_global = text_has(flags, 'g');
    search->regex = regex_cached(
        m->analysis, str_format(m->arena, "(?%s%s%s)%s%.*s", text_has(flags, 'i') ? "i" : "",
                                text_has(flags, 'm') ? "m" : "", text_has(flags, 's') ? "s" : "",
                                object ? "" : "\\Q", STR_ARG(source)));
    return search->regex != NULL;
}

static bool find_next(Search *search)
{
    ev_spend(search->m, 1);
    if (search->from > search->text.len ||
        !regex_find(search->regex, search->m->budget, search->text, search->from, &search->match))
        return false;
    Span span = search->match.groups[0];
    search->from = span.end + (span.end <= span.start);
    return true;
}

static const Value *piece(const Search *search, size_t start, size_t end)
{
    return value_text_like(search->m->arena, search->subject, str_slice(search->text, start, end));
}

static Values groups_of(const Search *search)
{
    Values groups = {0};
    size_t count = REGEX_GROUPS;
    while (count > 1 && !search->match.set[count - 1])
        count--;
    for (size_t i = 0; i < count; i++) {
        Span span = search->match.groups[i];
        PUSH(search->m->arena, &groups,
             search->match.set[i] ? piece(search, span.start, span.end) : search->m->none);
    }
    return groups;
}

/* `text.match(pattern)`, `pattern.exec(text)` and `pattern.test(text)`. */
static const Value *match(Machine *m, const Call *call)
{
    bool is_of_text = str_is(call->name, "text-match"), tests = str_is(call->name, "pattern-test");
    const Value *self = call->args.self, *other = js_argument(m, call, 0);
    const Value *pattern = is_of_text ? other : self, *subject = is_of_text ? self : other;
    Search search;
    if (!self || !as_regex(pattern) || !begin(m, pattern, subject, &search) ||
        !text_is_known(search.text))
        return tests ? m->number : ev_result_of(m, call);
    /* A global pattern remembers where it was, so any of its matches may be the next. */
    Values found = {0};
    while (find_next(&search) && (search.is_global || found.count == 0))
        PUSH(m->arena, &found,
             is_of_text && search.is_global ? groups_of(&search).items[0]
                                            : ev_list(m, groups_of(&search), NULL));
    if (tests)
        return value_number(m->arena, found.count > 0);
    if (is_of_text && search.is_global && found.count)
        return ev_list(m, found, NULL);
    return found.count ? value_join_all(m->arena, found.items, found.count) : m->none;
}

static void add_replacement(const Search *search, const Call *call, Values *parts)
{
    Machine *m = search->m;
    const Value *replacement = js_argument(m, call, 1);
    Values groups = groups_of(search);
    if (!value_only_of(replacement, ALT_TEXT)) {
        Call back = {.args.positional = groups, .more = m->unknown};
        PUSH(m->arena, parts,
             ev_text(m, js_may_be_callable(replacement) ? ev_call(m, replacement, &back)
                                                        : replacement));
        return;
    }
    for (Str rest = alt_of(replacement).text; rest.len;) {
        bool refers = text_has(rest, '$');
        PUSH(m->arena, parts, value_text_like(m->arena, replacement, str_cut(&rest, '$')));
        char c = str_at(rest, 0);
        size_t group = c == '&' ? 0 : is_digit(c) && c != '0' ? (size_t)(c - '0') : NOT_FOUND;
        if (!refers)
            break;
        PUSH(m->arena, parts,
             group < groups.count ? value_as_text(m->arena, groups.items[group])
             : text_has(STR("`'<"), c)
                 ? m->unknown
                 : value_text(m->arena, group == NOT_FOUND ? STR("$") : STR("")));
        rest = str_skip(rest, group != NOT_FOUND || c == '$');
    }
}

static const Value *replace(Machine *m, const Call *call)
{
    const Value *self = call->args.self;
    Search search;
    if (!begin(m, js_argument(m, call, 0), self, &search)) {
        const Value *unknown = ev_call_unknown(m, call);
        return ev_is_listed(self)                   ? ev_pick(m, self)
               : text_is_unknown(alt_of(self).text) ? unknown
                                                    : value_join(m->arena, self, unknown);
    }
    Values parts = {0};
    size_t kept = 0;
    bool is_global = search.is_global || str_is(call->name, "replace-all");
    for (; (is_global || parts.count == 0) && find_next(&search);
         kept = search.match.groups[0].end) {
        PUSH(m->arena, &parts, piece(&search, kept, search.match.groups[0].start));
        add_replacement(&search, call, &parts);
    }
    PUSH(m->arena, &parts, piece(&search, kept, search.text.len));
    return ev_join_texts(m, parts, STR(""));
}

const Value *js_split_by_pattern(Machine *m, const Call *call)
{
    const Value *pattern = js_argument(m, call, 0);
    Search search;
    if (!as_regex(pattern) || !begin(m, pattern, call->args.self, &search))
        return NULL;
    Values parts = {0};
    size_t kept = 0;
    while (find_next(&search) && search.match.groups[0].start < search.text.len) {
        if (search.match.groups[0].end == kept)
            continue;
        Values groups = groups_of(&search);
        PUSH(m->arena, &parts, piece(&search, kept, search.match.groups[0].start));
        for (size_t i = 1; i < groups.count; i++)
            PUSH(m->arena, &parts, groups.items[i]);
        kept = search.match.groups[0].end;
    }
    PUSH(m->arena, &parts, piece(&search, kept, search.text.len));
    return ev_list(m, parts, text_is_known(search.text) ? NULL : ev_blur(m, search.subject));
}

static const Value *new_regex(Machine *m, const Call *call)
{
    const Value *flags = ev_argument(call, 1, NULL);
    return js_regex(m, js_argument(m, call, 0), flags ? flags : value_text(m->arena, STR("")));
}

const NamedNative js_pattern_natives[] = {
    {STR_INIT("pattern"), new_regex},
    {STR_INIT("pattern-test"), match},
    {STR_INIT("pattern-exec"), match},
    {STR_INIT("text-match"), match, NATIVE_OF_TEXT},
    {STR_INIT("replace-first"), replace, NATIVE_OF_TEXT},
    {STR_INIT("replace-all"), replace, NATIVE_OF_TEXT},
    {{0}},
};
