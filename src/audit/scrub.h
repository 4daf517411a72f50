/* Removes known secrets from a record, exactly, whatever their shape. */
#pragma once

#include "base/json.h"

/* A copy of a JSON value with REDACTED for each of the `secrets` in the text that code, or what it
 * printed or named, could have put there. This may jump. */
Str scrub_json(Arena *arena, const Json *json, StrVec secrets);
