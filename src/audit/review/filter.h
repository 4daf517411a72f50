/* Choosing records. These jump if the arena runs out. */
#pragma once

#include "audit/read.h"

/* A record must meet each field that is set, by meeting any of its entries. */
typedef struct {
    Str since, until; /* as log_parse_time() gives them; both are included */
    StrVec verdicts;  /* given, or called for in observe mode */
    StrVec rules;     /* ids, or patterns such as `git.*` */
    StrVec agents, tasks;
} LogFilter;

bool log_filter_accepts(Arena *arena, const LogFilter *filter, const Json *record);

/* Takes an age (`90m`, `7d`), a date, or a date and time (UTC, unless it has an offset). Gives its
 * first instant as records write it, or with `last` its last. Empty if the text is none of those.
 */
Str log_parse_time(Arena *arena, Str text, int64_t now_ms, bool last);
