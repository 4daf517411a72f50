/* What matching text and matching paths share: lists, globs and regular expressions. */
#include "policy/fit/fit.h"

#include "base/limits.h"

enum { PATTERNS_IN_A_STEP = 8 };

uint32_t letters_in(Str text)
{
    uint32_t letters = 0;
    for (size_t i = 0; i < text.len; i++) {
        unsigned letter = (text.ptr[i] | 0x20U) - 'a';
        letters |= letter < 26 ? 1U << letter : is_mark(text.ptr[i]) ? UINT32_MAX : 0;
    }
    return letters;
}

Fit fit_any(Matcher *matcher, const Patterns *patterns, FitOne *fit_one, const void *subject)
{
    return fit_with_letters(matcher, patterns, fit_one, subject, UINT32_MAX);
}

/* The loader has bounded how deep lists go. */
Fit fit_with_letters(Matcher *matcher, const Patterns *patterns, FitOne *fit_one,
                     const void *subject, uint32_t letters)
{
    Fit best = FIT_NONE;
    matcher->steps += patterns->count / PATTERNS_IN_A_STEP;
    for (int exclusions = 0; exclusions <= (best != FIT_NONE); exclusions++) {
        for (size_t i = 0; i < patterns->count; i++) {
            const Pattern *pattern = &patterns->items[i];
            if (pattern->letters & ~letters || pattern->excludes != exclusions ||
                (pattern->platform && pattern->platform != matcher->platform))
                continue;
            Fit fit = pattern->kind == PATTERN_LIST
                          ? fit_with_letters(matcher,
                                             &matcher->policy->lists.items[pattern->list].patterns,
                                             fit_one, subject, letters)
                          : fit_one(matcher, pattern, subject);
            if (!exclusions && (best = fit_either(best, fit)) == FIT_ALL)
                break;
            if (exclusions && fit == FIT_ALL)
                return FIT_NONE;
            if (exclusions && fit != FIT_NONE)
                best = fit_both(best, FIT_SOME);
        }
    }
    return best;
}

/* The length of the glob's first item: a character, an escape or a bracket expression. */
static size_t item_length(Str glob)
{
    if (glob.ptr[0] == '\\' && glob.len > 1)
        return 2;
    size_t close = glob.ptr[0] == '[' ? str_find_byte(str_skip(glob, 2), ']') : NOT_FOUND;
    return close == NOT_FOUND ? 1 : close + 3;
}

bool glob_may_match(Str text, Str glob, char first, char last)
{
    /* Bit n of `reached` says that the text so far can match the glob's first n items. */
    enum { MOST_ITEMS = 63 };
    Str items[MOST_ITEMS];
    size_t count = 0;
    uint64_t stars = 0;
    for (; glob.len; glob = str_skip(glob, items[count++].len)) {
        if (count == MOST_ITEMS)
            return true;
        items[count] = str_slice(glob, 0, item_length(glob));
        stars |= (uint64_t)(glob.ptr[0] == '*') << count;
    }
    uint64_t reached = 1;
    for (size_t at = 0; reached; at++) {
        for (size_t n = 0; n < count; n++)
            reached |= (reached & stars & (UINT64_C(1) << n)) << 1;
        if (at == text.len)
            break;
        unsigned char c = (unsigned char)text.ptr[at];
        bool wild = c >= (unsigned char)first && c <= (unsigned char)last &&
                    text.ptr[at] != HOLE_TEMP && text.ptr[at] != HOLE_NUMBER;
        if (wild && text.ptr[at] != GLOB_ONE) {
            reached |= ~reached + 1; /* every bit from the lowest one up */
            continue;
        }
        uint64_t next = reached & stars;
        for (size_t n = 0; n < count; n++) {
            bool here = (reached & ~stars) >> n & 1;
            if (here && (wild || text_matches(str_slice(text, at, at + 1), items[n])))
                next |= UINT64_C(2) << n;
        }
        reached = next;
    }
    return reached >> count & 1;
}

static CompiledRegex *compiled(Matcher *matcher, Str pattern)
{
    RegexCache *cache = matcher->regexes;
    for (size_t i = 0; i < cache->count; i++) {
        if (cache->items[i].pattern == pattern.ptr)
            return &cache->items[i];
    }
    const char *cause;
    size_t offset;
    const Regex *regex = regex_compile(matcher->arena, pattern, &cause, &offset);
    PUSH(matcher->arena, cache, (CompiledRegex){pattern.ptr, regex, regex == NULL});
    return &cache->items[cache->count - 1];
}

static bool search_within(Budget *budget, CompiledRegex *entry, Str text, size_t start,
                          RegexMatch *match)
{
    jmp_buf spent;
    volatile bool found = false;
    budget->spent = &spent;
    if (setjmp(spent))
        entry->spent = true;
    else
        found = regex_find(entry->regex, budget, text, start, match);
    budget->spent = NULL;
    return found;
}

bool matcher_search(Matcher *matcher, Str pattern, Str text, size_t start, Span *found)
{
    CompiledRegex *entry = compiled(matcher, pattern);
    RegexMatch match = {0};
    Budget budget = {LIMIT_PATTERN_STEPS};
    bool matched = !entry->spent && search_within(&budget, entry, text, start, &match);
    matcher->steps += LIMIT_PATTERN_STEPS - budget.steps;
    matcher->hit_limit |= entry->spent;
    if (matched && found)
        *found = match.groups[0];
    return matched;
}
