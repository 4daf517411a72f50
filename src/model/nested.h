/* Code within code. */
#pragma once

#include "model/analysis.h"

/* The scripts that a piece of code or a file may be, each ready for an interpreter. */
typedef VEC(Script) Scripts;

/* Records an `eval` for each alternative of `code`, and returns those that can be analysed. For
 * `eval` and `exec`, which run them in the current shell or scope. Call nesting_enter() around
 * each. */
Scripts nested_code(Analysis *analysis, const Process *process, Site site, Language language,
                    const Value *code);
/* The same for a file, as for `source` and local imports. A file that we cannot see gives none,
 * and no effect but the read. */
Scripts nested_file(Analysis *analysis, const Process *process, Site site, Language language,
                    const Value *path);

/* False, with a gap recorded, if code is already nested too deeply. Otherwise call
 * nesting_leave() afterwards. */
bool nesting_enter(Analysis *analysis, const Process *process, Site site);
void nesting_leave(Analysis *analysis);

/* Runs each script in a child of `process`; returns their standard output. */
const Value *nested_run(Analysis *analysis, const Process *process, Site site, Scripts scripts,
                        Values arguments);

/* Records the `eval` of one text, in any language. False if nothing is known of the text. */
bool nested_record(Analysis *analysis, const Process *process, Site site, Str language,
                   const Value *code);
/* What the file at a canonical path may hold, as far as that matters when it is run. */
Values nested_contents(Analysis *analysis, const Process *process, Str path);
/* The same for a path as the code wrote it, in one value; NULL if nothing can be seen. */
const Value *nested_seen(Analysis *analysis, const Process *process, const Value *path,
                         bool written_only);
