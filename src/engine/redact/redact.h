/* Keeps secrets out of logs and reports. It goes by what models say is a secret, and by shape. */
#pragma once

#include "base/json.h"
#include "base/source.h"

#define REDACTED "[REDACTED]"

/* The literals that models said are secrets, in one piece of code. */
typedef struct {
    VEC(Str) values;
    VEC(Span) places; /* where they stand in the code */
} Secrets;

/* `secrets` may be NULL throughout, which leaves only shapes. Lines keep their numbers, and a text
 * that holds no secret is returned as it is.
 *
 * A known value that could also be a word of the code, such as `postgres` or a path, is removed
 * only at its places. Otherwise code could hide a command from the log by using it as a password.
 */

/* Any text but the code. */
Str redact(Arena *arena, Str text, const Secrets *secrets);
/* A few words out of the code, where every known value goes. */
Str redact_excerpt(Arena *arena, Str text, const Secrets *secrets);
/* The code itself. */
Str redact_code(Arena *arena, Str code, const Secrets *secrets);
/* The code with one `*` for each byte of a secret, so that offsets hold. */
Str redact_in_place(Arena *arena, Str code, const Secrets *secrets);
/* Adds the members of `object` to the object being written, with every string in them redacted. */
void redact_members(Buf *out, const Json *object, const Secrets *secrets);
