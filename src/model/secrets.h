/* Where a secret's own text goes: to the terminal, or into the code as a literal. */
#pragma once

#include "model/analysis.h"

/* `text` has reached the terminal, and so the model and its transcript. Records the action
 * `secret.print` if a secret is in it as it is. */
void secrets_print(Analysis *analysis, const Process *process, Site site, const Value *text);
/* The code uses `value` as a password or a key, so logs and reports must not show it. */
void secrets_note(Analysis *analysis, Site site, const Value *value);
