/* One effect, as conditions see it. */
#pragma once

#include "base/budget.h"
#include "effect/effect.h"
#include "policy/fit/fit.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    const Policy *policy;
    Place place;
    /* query_find(), which the judge may not reach for itself. Returns a count. */
    size_t (*find_query)(Arena *, Budget *, Language, Str query, Str text, const Span **spans);
    bool disposable_workspace, disposable_home; /* as in a sandbox */
} Judge;

typedef struct {
    const Effect *effect;
    Matcher matcher;
    PathSubject path; /* set only if the effect has one */
} Subject;

void subject_init(Subject *subject, const Judge *judge, const Effect *effect, RegexCache *regexes);
/* A text field, with its marks. */
Str subject_text(const Subject *subject, Facet field);
/* The best fit among the conditions. */
Fit subject_fit(Subject *subject, const Conditions *conditions);
