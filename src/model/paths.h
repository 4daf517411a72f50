/* From a path as the code wrote it to the file that it names. */
#pragma once

#include "model/analysis.h"

/* Canonical paths. A link that the path ends in is followed only if `follow`. */
const Value *paths_resolve(Analysis *analysis, const Process *process, const Value *path,
                           bool follow);
/* The same paths as text, with slashes between their names, so that they can be taken apart. */
const Value *paths_slashed(Analysis *analysis, const Process *process, const Value *path);
/* Whether a canonical path lies in the workspace or in scratch. */
bool paths_inside(Analysis *analysis, Str path);
/* Whether it surely does not. */
bool paths_outside(Analysis *analysis, Str path);
