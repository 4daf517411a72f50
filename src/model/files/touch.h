/* What the file operations share. */
#pragma once

#include "model/files.h"

typedef VEC(Effect *) Touched;

/* Records an effect on each path that `path` may name. An empty path names no file, so operations
 * on it fail. */
Touched files_touch(Analysis *analysis, const Process *process, Site site, EffectKind kind,
                    const Value *path, unsigned flags, Taint taint);
/* Remembers what a canonical path holds. Unless the write is `certain`, it may hold what it did. */
void files_store(Analysis *analysis, Str path, const Value *contents, bool append, bool certain);
/* Globs for what an operation on a folder leaves out, as patterns. */
StrVec files_exclusions(Analysis *analysis, Str folder, Values globs);

static inline bool files_is_opaque(const Value *text)
{
    return text->count == 1 && text_is_unknown(alt_of(text).text);
}
