/* How well partly known text, hosts and paths fit a policy's patterns. */
#pragma once

#include "policy/regex.h"
#include "policy/tables.h"

/* Ordered, so that `and` is the smaller and `or` the greater. */
typedef enum {
    FIT_NONE,
    FIT_OPEN,  /* a hole could make it fit, but nothing suggests that it does */
    FIT_MAYBE, /* something suggests it */
    FIT_SOME,  /* some of what it stands for fits: one expansion of a glob, part of a tree */
    FIT_ALL,
} Fit;

static inline Fit fit_both(Fit a, Fit b)
{
    return a < b ? a : b;
}

static inline Fit fit_either(Fit a, Fit b)
{
    return a > b ? a : b;
}

/* What is unknown may well be missing from a list, so an allow-list fails closed. */
static inline Fit fit_not(Fit fit)
{
    return fit == FIT_NONE ? FIT_ALL : fit == FIT_ALL ? FIT_NONE : fit_either(fit, FIT_MAYBE);
}

typedef struct {
    const char *pattern;
    const Regex *regex;
    bool spent; /* it hit its match limit, and is not tried again */
} CompiledRegex;

/* A compiled pattern cannot be shared between threads, so each check compiles those it needs. */
typedef VEC(CompiledRegex) RegexCache;

typedef struct {
    Arena *arena;
    const Policy *policy;
    RegexCache *regexes;
    size_t steps;      /* of work done, for the caller to charge to a budget */
    bool hit_limit;    /* set when a regular expression could not decide */
    Platform platform; /* whose entries count too; that of the latest path that was matched */
} Matcher;

/* Patterns have a budget of their own: spending the check's would let one rule silence the rest. */
bool matcher_search(Matcher *matcher, Str pattern, Str text, size_t start, Span *found);

/* The best fit among `patterns` and the lists that they name, less what their exclusions match.
 * `fit_one` is told whether it is looking at an exclusion. */
typedef Fit FitOne(Matcher *matcher, const Pattern *pattern, const void *subject);
Fit fit_any(Matcher *matcher, const Patterns *patterns, FitOne *fit_one, const void *subject);

/* A bit for each letter that the text has or, if it has marks, may have. */
uint32_t letters_in(Str text);
/* fit_any() where a match needs all of a pattern's letters, which rules most out at a glance. */
Fit fit_with_letters(Matcher *matcher, const Patterns *patterns, FitOne *fit_one,
                     const void *subject, uint32_t letters);

/* Whether `text` could match the glob, if its marks from `first` to `last` stand for anything. */
bool glob_may_match(Str text, Str glob, char first, char last);

typedef enum {
    TEXT_WHOLE,
    TEXT_PART,   /* the pattern may be anywhere in the text */
    TEXT_DOTTED, /* `a` also matches `a.b` */
    TEXT_HOST,   /* networks match addresses */
} TextMode;

Fit fit_text(Matcher *matcher, const Patterns *patterns, Str text, TextMode mode);
/* Whether the text is an address and a prefix length. */
bool is_network(Str text);

/* How a path lies relative to one of the places that patterns start from. */
typedef struct {
    Fit fit;
    bool above; /* the path ends before it gets there */
    Str rest;
} PathStart;

typedef struct {
    PathStart starts[BASE_ANYWHERE + 1];
    Str path;
    uint32_t letters;
    Platform platform;
} PathView;

typedef struct {
    PathView whole;
    PathView tree;  /* without a trailing "everything in it", when `recursive` */
    bool recursive; /* it takes in all that is below `tree` */
    bool remote;
    const Place *place;
} PathSubject;

PathSubject path_subject(Str path, const Place *place, bool recursive, bool remote);
Fit fit_inside(Matcher *matcher, const Patterns *patterns, const PathSubject *subject);
Fit fit_covers(Matcher *matcher, const Patterns *patterns, const PathSubject *subject);
/* `kind` says how much harm a wrong guess does, and so what counts as evidence. */
Fit fit_outside(Matcher *matcher, const Patterns *patterns, const PathSubject *subject,
                EffectKind kind);
