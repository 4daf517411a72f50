/* Where a secret's own text goes: to the terminal, or into the code as a literal. */
#pragma once

#include "model/analysis.h"

/* `text` has reached the terminal, and so the model and its transcript. Records the action
 * `secret.print` if a secret is in it as it is. */
void secrets_print(Analysis *analysis, const Process *process, Site site, const Value *text);
/* `member` is the field or attribute `name` of something unknown. If that is a secret document, the
 * member is secret only if its name says so: `private_key` is, and `project_id` is not. */
const Value *secrets_member(Analysis *analysis, const Value *member, Str name);
/* `value` is what the script in `file` gives the variable `name`. It is a secret if both say so. */
const Value *secrets_setting(Analysis *analysis, Str file, Str name, const Value *value);
/* The code uses `value` as a password or a key, so logs and reports must not show it. */
void secrets_note(Analysis *analysis, Site site, const Value *value);
