/* Stops, and the waivers that a user grants for them with `stile allow`.
 *
 * A stop's id is a hash of the code, where it would run and what was found in it. A waiver is a
 * file of that name, so it covers exactly that stop, and removing the file uses it up atomically.
 */
#pragma once

#include "engine/engine.h"

/* How much of an id people see. */
enum { STOP_SHORT_ID = 12 };

/* Gives the reports of one call, which are all stops, an id; then, if the user has waived that id,
 * turns their objections into warnings. What may not be waived gets no id. Never jumps. */
void waiver_settle(const Policy *policy, const Request *const *requests, Report *const *reports,
                   size_t count);
/* The same for a call of one request, stopped or not. */
void waiver_settle_one(const Policy *policy, const Request *request, Report *report);

typedef enum {
    WAIVER_ONCE,
    WAIVER_TIMED,
    WAIVER_ALWAYS, /* only a note of exceptions that are in the user's policy */
} WaiverKind;

typedef struct {
    Str id;
    WaiverKind kind;
    int64_t until;       /* milliseconds since 1970 */
    Str workspace, what; /* for people */
} Waiver;

typedef VEC(Waiver) Waivers;

/* These may jump. Each that can fail returns 0 or an errno value. */
int waiver_grant(Arena *arena, const Waiver *waiver);
int waiver_revoke(Arena *arena, Str id);
/* Those in force, soonest to end first. Removes the rest. */
Waivers waiver_list(Arena *arena);
