/* Counts over a log. These jump if an arena runs out. */
#pragma once

#include "audit/read.h"
#include "effect/verdict.h"
#include "extract/tally.h"

/* Start one with `LogStats stats = {arena}`. That arena holds the names that are counted. */
typedef struct {
    Arena *arena;
    uint64_t records, observed;
    uint64_t stops, waived, trials, approved; /* records of each; `approved` saved a prompt */
    Str first, last;                          /* times */
    Tally verdicts, sources, agents, statuses;
    Tally rules, by_action[ACTION_OFF]; /* a rule counts once in a record, at its strictest */
} LogStats;

void stats_add(LogStats *stats, Arena *scratch, const Json *record);
void stats_render(Buf *out, const LogStats *stats);
/* One line of JSON. */
void stats_write(Buf *out, const LogStats *stats);
