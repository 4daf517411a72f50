/* What must hold whatever the input. A property that fails aborts, so libFuzzer keeps the input. */
#pragma once

#include "engine/engine.h"

/* Each target defines this. The arena is released afterwards, and running out of it is a finding.
 */
void fuzz(Arena *arena, Str input);

#define REQUIRE(condition) ((condition) ? (void)0 : property_failed(#condition, __FILE__, __LINE__))
_Noreturn void property_failed(const char *condition, const char *file, int line);

extern const SessionOptions fuzz_session;
const Policy *default_policy(void);

/* One JSON value, printable and on one line. */
void require_json(Arena *arena, Str text);
/* UTF-8 with nothing that a terminal would obey, but for newlines and tabs. */
void require_printable(Str text);

/* Whether to do the input twice and compare. That halves the speed, so only some inputs are. */
bool is_done_twice(Str input);

/* Judges a request, and renders and logs the report in every way. */
Verdict require_sound_check(Arena *arena, const Policy *policy, Request request);
/* The same for code under the default policy. What follows a form feed is `script` on the disk. */
void fuzz_code(Arena *arena, Str input, Language language, const char *script);
/* The same on Windows, with no disk. */
void fuzz_windows_code(Arena *arena, Str input, Language language);
