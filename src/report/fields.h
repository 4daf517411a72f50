/* Reports as JSON. Each function adds members to an object that its caller opens and closes. */
#pragma once

#include "base/json.h"
#include "engine/engine.h"

enum { REPORT_SCHEMA = 1 };

/* An open object that holds its `schema`; and that object closed, as a line. */
Buf fields_open(Arena *arena);
Str fields_line(Buf *out);

/* `rule`, `action`, `message`, `advice` and, where they apply, `maybe`, `via`, `nested`, `waiver`
 * and `waived_by`: all that does not depend on a position. */
void fields_of_match(Buf *out, const Finding *finding);
/* `findings`, each with those, its position and any `notes`. */
void fields_of_findings(Buf *out, const Report *report);

/* `verdict`, `observed` if it differs, `lang`, `findings` and any `error`. NULL, which is what a
 * check gives when memory runs out, is a denial. */
void fields_of_report(Buf *out, const Report *report);
/* The same members for a request that never reached the engine. */
void fields_of_error(Buf *out, Str error);
/* `effects`. */
void fields_of_effects(Buf *out, const Report *report);
