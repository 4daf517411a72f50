/* Output of any length, in bounded memory: its start and its end are kept. Any thread may add to
 * one, as adding neither jumps nor fails. */
#pragma once

#include "base/str.h"

/* Start one with `Capture capture = {limit}`. */
typedef struct {
    size_t limit;
    char *bytes; /* the first `limit` of them, and then the latest */
    size_t length, capacity;
    uint64_t total;
    size_t streamed;
} Capture;

void capture_add(Capture *capture, Str bytes);
/* What has come since the last call, in whole characters unless it is the `last`, up to the limit.
 */
Str capture_news(Capture *capture, bool last);
/* All of it, abridged to the limit. It is empty afterwards. This one may jump. */
Str capture_take(Capture *capture, Arena *arena);
void capture_clear(Capture *capture);
