/* Effects into findings. This is the only place where a verdict is chosen. */
#pragma once

#include "judge/subject.h"

typedef struct {
    Str rule, message, advice; /* the message has its fields filled in, and no marks */
    Action action;             /* never ACTION_OFF */
    bool maybe;                /* the match was not certain */
    const Effect *effect;      /* NULL for a rule on the source text */
    Site site;
    Str waiver;    /* the exceptions that would waive it, as YAML list items; or empty */
    Str trial;     /* what it would do were its rule not on trial; the action is then ACTION_WARN */
    Str waived_by; /* the reason of the exception that did; the action is then ACTION_WARN */
} Match;

/* A VEC of matches, with what the judge remembers through one check. Zero is empty. */
typedef struct {
    Match *items;
    size_t count, capacity;
    RegexCache regexes;
    bool limit_reported;
    bool interrupted; /* set during a call, so it stays set if the call jumps out */
} Matches;

/* Code that was analysed, nested code too, for rules on the source text. */
typedef struct {
    const Source *source;
    Language language; /* its family */
} JudgedSource;

/* Both append to `matches`, so that what was found survives a jump. */
void judge_effect(const Judge *judge, const Effect *effect, Matches *matches);
void judge_source(const Judge *judge, JudgedSource source, Matches *matches);
