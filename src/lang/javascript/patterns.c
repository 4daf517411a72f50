/* Regular expressions, and replacing text. PCRE2 reads nearly all of JavaScript's patterns alike.
 */
#include "lang/javascript/interpret.h"

const Value *js_regex(Machine *m, const Value *source, const Value *flags)
{
    const Value *regex = ev_object(m, ev_role(m, "pattern-type"), STR("source"), source);
    ev_set_part(m, regex, STR("flags"), flags ? flags : value_text(m->arena, STR("")));
    return regex;
}

static bool has_flag(Machine *m, const Value *pattern, char flag)
{
    const Value *flags = ev_part(pattern, STR("flags"));
    return flags && text_has(value_summary(m->arena, flags), flag);
}

/* False unless the pattern is known, and enough of the subject. Text matches itself. Patterns
 * work on bytes here, so only ASCII is sure to match alike. */
static bool search(Machine *m, const Value *pattern, const Value *subject, bool wants_all,
                   RegexMatches *matches)
{
    const Value *flags = ev_part(pattern, STR("flags")), *source = ev_part(pattern, STR("source"));
    Str text = alt_of(subject).text, written;
    if (!value_only_of(subject, ALT_TEXT) || text_is_unknown(text) || text_has_glob(text) ||
        !value_known_text(source ? source : pattern, &written) ||
        (flags ? !key_is_definite(flags) || !text_is_ascii(text)
               : str_contains(written, STR("\\E"))))
        return false;
    written = str_format(m->arena, "(?%s%s%s)%s%.*s", has_flag(m, pattern, 'i') ? "i" : "",
                         has_flag(m, pattern, 'm') ? "m" : "", has_flag(m, pattern, 's') ? "s" : "",
                         flags ? "" : "\\Q", STR_ARG(written));
    return ev_find_matches(m, written, subject,
                           wants_all || has_flag(m, pattern, 'g') ? UNLIMITED : 1, matches);
}

enum { MATCH_OF_TEXT, MATCH_NEXT, MATCH_TEST };

/* `text.match(pattern)`, `pattern.exec(text)` and `pattern.test(text)`. */
static const Value *match(Machine *m, const Call *call)
{
    bool is_of_text = ev_variant(call) == MATCH_OF_TEXT, tests = ev_variant(call) == MATCH_TEST;
    const Value *self = call->args.self, *other = js_argument(m, call, 0);
    const Value *pattern = is_of_text ? other : self, *subject = is_of_text ? self : other;
    RegexMatches matches;
    if (!ev_part(pattern, STR("flags")) || !key_is_definite(subject) ||
        !search(m, pattern, subject, false, &matches))
        return tests ? m->number : ev_result_of(m, call);
    if (tests || !matches.found.count)
        return tests ? value_number(m->arena, matches.found.count > 0) : m->none;
    /* A global pattern remembers where it was, so any of its matches may be the next. */
    bool gives_all = is_of_text && has_flag(m, pattern, 'g');
    Values found = {0};
    for (size_t i = 0; i < matches.found.count; i++) {
        Values groups = matches.found.items[i];
        PUSH(m->arena, &found, gives_all ? groups.items[0] : ev_list(m, groups, NULL));
    }
    return gives_all ? ev_list(m, found, NULL) : values_any(m->arena, found);
}

/* The variant replaces all. */
static const Value *replace(Machine *m, const Call *call)
{
    const Value *self = call->args.self;
    RegexMatches matches;
    if (search(m, js_argument(m, call, 0), self, ev_variant(call), &matches))
        return ev_replace_matches(m, &matches, js_argument(m, call, 1), "$");
    const Value *unknown = ev_call_unknown(m, call);
    return ev_is_listed(self)                   ? ev_pick(m, self)
           : text_is_unknown(alt_of(self).text) ? unknown
                                                : value_join(m->arena, self, unknown);
}

/* An empty match at the end, or where the last one ended, cuts nothing. */
static const Value *split_at(Machine *m, const Value *text, const RegexMatches *all)
{
    Values parts = {0};
    for (size_t i = 0; i < all->between.count; i++) {
        Values groups = i < all->found.count ? all->found.items[i] : (Values){0};
        const Value *cut = groups.count ? groups.items[0]
                           : i          ? all->found.items[i - 1].items[0]
                                        : text;
        if (!alt_of(all->between.items[i]).text.len && !alt_of(cut).text.len &&
            all->between.count > 1)
            continue;
        PUSH(m->arena, &parts, all->between.items[i]);
        for (size_t k = 1; k < groups.count; k++)
            PUSH(m->arena, &parts, groups.items[k]);
    }
    return ev_list(m, parts, key_is_definite(text) ? NULL : ev_blur(m, text));
}

static const Value *split(Machine *m, const Call *call)
{
    const Value *self = call->args.self, *separator = js_argument(m, call, 0), *pieces;
    RegexMatches matches;
    Str text;
    if (value_is(separator, ALT_NONE))
        pieces = ev_list(m, values_one(m->arena, self), NULL);
    else if (ev_part(separator, STR("flags")) && search(m, separator, self, true, &matches))
        pieces = split_at(m, self, &matches);
    else if (value_known_text(separator, &text) && text.len == 0)
        pieces = ev_native(m, STR("list"), self, NULL);
    else
        pieces = ev_native(m, STR("split"), self, separator);
    return ev_argument(call, 1) ? ev_slice(m, pieces, NULL, ev_argument(call, 1), NULL) : pieces;
}

static const Value *new_regex(Machine *m, const Call *call)
{
    return js_regex(m, js_argument(m, call, 0), ev_argument(call, 1));
}

const NamedNative js_pattern_natives[] = {
    {STR_INIT("pattern"), new_regex},
    {STR_INIT("pattern-test"), match, .variant = MATCH_TEST},
    {STR_INIT("pattern-exec"), match, .variant = MATCH_NEXT},
    {STR_INIT("text-match"), match, NATIVE_OF_TEXT, MATCH_OF_TEXT},
    {STR_INIT("replace-first"), replace, NATIVE_OF_TEXT},
    {STR_INIT("replace-all"), replace, NATIVE_OF_TEXT, true},
    {STR_INIT("string-split"), split, NATIVE_OF_TEXT},
    {{0}},
};
