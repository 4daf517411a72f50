/* What `stile rules` and `stile policy` share. */
#pragma once

#include "cli/cli.h"
#include "policy/tables.h"

/* "deny", "ask", "warn" or "allow". */
const char *outcome_name(Action action);
/* What a sure match does, with the policy's `doubt` taken into account. */
Action effective_action(const Policy *policy, const RuleUse *use);
/* The list's entries as a YAML sequence. */
Str list_entries(const List *list);
/* Members of an open JSON object. */
void rule_fields(Buf *out, const Policy *policy, const RuleUse *use);
