/* The things besides files that the code has made, such as containers and databases. Removing one
 * of those loses nothing. */
#pragma once

#include "model/analysis.h"

void made_note(Analysis *analysis, Str kind, const Value *name);
/* Whether the code surely made the thing of this kind and name. */
bool made_has(Analysis *analysis, Str kind, Str name);
