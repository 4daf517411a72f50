/* Losses that hang on which entries of a listing some test picks. */
#pragma once

#include "model/work/replay.h"

/* Says in the effect that the files may be lost, if that is `presumed`, and keeps them for trials.
 */
void doubt_raise(Analysis *analysis, Effect *effect, DiskFiles files, bool presumed);
/* The file that this analysis is a trial of, or NULL. */
const DiskFile *doubt_witness(const Analysis *analysis);
/* In a trial: tries the deed on that file. Returns false outside one. */
bool doubt_try(Analysis *analysis, Site site, const Event *deed);
/* The code lists a folder. `hides`: the file on trial would not be in the listing. */
void doubt_list(Analysis *analysis, Str folder, bool recursive, bool hides);
