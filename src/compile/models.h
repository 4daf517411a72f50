/* Models as C constants. */
#pragma once

#include "policy/models/models.h"

/* Writes `static const ModelEntry <symbol>[]` and all that it points to. The generated file must
 * include "policy/models/tables.h". */
void model_emit(Buf *out, const ModelEntries *entries, const char *symbol);
/* Writes the initialiser of a Str. */
void emit_str(Buf *out, Str text);
