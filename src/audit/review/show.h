/* Records for people. All of their text is escaped. These jump if the arena runs out. */
#pragma once

#include "audit/read.h"
#include "engine/engine.h"
#include "report/style.h"

/* When and who, the findings with their lines of code, and how a run ended. */
void log_show(Buf *out, const Style *style, const LogLine *line);
/* The whole record, as one line of JSON. */
void log_write(Buf *out, const LogLine *line);
/* log_show()'s heading, then what a policy makes of the record now, as `report` has it. */
void log_show_change(Buf *out, const Style *style, const LogLine *line, const Report *report);
/* That as one line of JSON: `was`, `now`, the new `findings`, and the whole `record`. */
void log_write_change(Buf *out, const LogLine *line, const Report *report);
