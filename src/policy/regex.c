#include "policy/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/limits.h"

struct Regex {
    pcre2_code *code;
    pcre2_match_data *data;
    pcre2_match_context *limits;
};

static void *allocate(PCRE2_SIZE bytes, void *arena)
{
    return arena_alloc(arena, bytes);
}

static void keep(void *block, void *arena)
{
    (void)block, (void)arena;
}

const Regex *regex_compile(Arena *arena, Str pattern, const char **cause, size_t *offset)
{
    enum { MESSAGE_BYTES = 128 };
    pcre2_general_context *memory = pcre2_general_context_create(allocate, keep, arena);
    int error;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)(pattern.ptr ? pattern.ptr : ""), pattern.len,
                                     PCRE2_NEVER_UTF | PCRE2_NEVER_BACKSLASH_C, &error, offset,
                                     pcre2_compile_context_create(memory));
    if (!code) {
        PCRE2_UCHAR *message = arena_array(arena, MESSAGE_BYTES, 1);
        pcre2_get_error_message(error, message, MESSAGE_BYTES);
        *cause = (const char *)message;
        return NULL;
    }
    Regex *regex = NEW(arena, Regex);
    *regex = (Regex){code, pcre2_match_data_create(REGEX_GROUPS, memory),
                     pcre2_match_context_create(memory)};
    pcre2_set_heap_limit(regex->limits, LIMIT_REGEX_MEMORY / KIB);
    return regex;
}

bool regex_find(const Regex *regex, Budget *budget, Str text, size_t start, RegexMatch *match)
{
    if (start > text.len)
        return false;
    /* PCRE2 does not say how much work a match took, so offer it more and more and charge for
     * each offer. */
    int groups;
    for (size_t allowed = 256;; allowed *= 8) {
        budget_spend(budget, allowed / 32);
        pcre2_set_match_limit(regex->limits, (uint32_t)allowed);
        groups = pcre2_match(regex->code, (PCRE2_SPTR)(text.ptr ? text.ptr : ""), text.len, start,
                             0, regex->data, regex->limits);
        if (groups != PCRE2_ERROR_MATCHLIMIT || allowed >= LIMIT_REGEX_STEPS)
            break;
    }
    if (groups < 0 && groups != PCRE2_ERROR_NOMATCH)
        budget_fail(budget, "a pattern hit its match limit");

    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(regex->data);
    budget_spend_bytes(budget, (groups < 0 ? text.len : bounds[1]) - start);
    for (size_t i = 0; groups >= 0 && match && i < REGEX_GROUPS; i++) {
        match->set[i] = (groups == 0 || i < (size_t)groups) && bounds[2 * i] != PCRE2_UNSET;
        match->groups[i] = match->set[i]
                               ? (Span){(uint32_t)bounds[2 * i], (uint32_t)bounds[2 * i + 1]}
                               : (Span){0};
    }
    return groups >= 0;
}

bool regex_next(RegexScan *scan)
{
    size_t end = scan->match.groups[0].end;
    bool found = regex_find(scan->regex, scan->budget, scan->text, scan->from, &scan->match);
    Span whole = scan->match.groups[0];
    scan->before = str_slice(scan->text, end, whole.start);
    scan->after = str_skip(scan->text, whole.end);
    scan->from = whole.end + (whole.end <= whole.start || whole.end <= scan->from);
    return found;
}

Str regex_group(const RegexScan *scan, size_t index)
{
    return str_slice(scan->text, scan->match.groups[index].start, scan->match.groups[index].end);
}
