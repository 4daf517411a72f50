/* PCRE2 patterns, compiled on demand into an arena, without JIT and under match limits. They work
 * on bytes, so text may hold marks. */
#pragma once

#include "base/budget.h"
#include "base/source.h"

typedef struct Regex Regex;

/* NULL if the pattern is invalid; then `*cause` and `*offset` say why and where. */
const Regex *regex_compile(Arena *arena, Str pattern, const char **cause, size_t *offset);

enum { REGEX_GROUPS = 10 };

typedef struct {
    Span groups[REGEX_GROUPS]; /* 0 is the whole match */
    bool set[REGEX_GROUPS];
} RegexMatch;

/* Searches from `start`. Hitting a match limit spends the budget, which makes it a gap. */
bool regex_find(const Regex *regex, Budget *budget, Str text, size_t start, RegexMatch *match);

/* The matches in one text, in turn. Start one with `RegexScan scan = {regex, budget, text}`. */
typedef struct {
    const Regex *regex;
    Budget *budget;
    Str text;
    size_t from;
    RegexMatch match;
    Str before, after; /* what lies between this match and the last; all that follows it */
} RegexScan;

/* False if there are no more; `after` is then what follows the last match, or the whole text. */
bool regex_next(RegexScan *scan);
/* Empty if it took no part. */
Str regex_group(const RegexScan *scan, size_t index);
