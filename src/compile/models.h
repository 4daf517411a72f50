/* Models as C constants. */
#pragma once

#include "compile/literal.h"
#include "policy/models/models.h"

/* The initialiser of the entries. The file must include "policy/models/tables.h". */
const char *emit_models(Literals *literals, const ModelEntries *entries);
