/* Whether a DELETE or an UPDATE picks some rows, or takes them all. */
#pragma once

#include "base/budget.h"
#include "commands/sql/tokens.h"

/* `clauses` is what follows the name of the table. */
bool sql_picks_rows(Budget *budget, SqlTokens clauses);
