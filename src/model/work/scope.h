/* The files that an operation takes in. */
#pragma once

#include "model/work/work.h"

typedef struct {
    Str pattern;
    bool recursive;
    bool skips_dots; /* as a shell's `*` does */
    StrVec except;   /* recursive patterns */
    WorkPicker *picks;
    const void *context;
} FileScope;

/* Whether it takes in a file; if so, `*named` is the file or the folder above it that the pattern
 * matches. TRUTH_MAYBE if that hangs on a test that we do not follow. */
Truth scope_takes(Analysis *analysis, const FileScope *scope, Str path, Str *named);
/* Whether it may take in something below a folder. */
bool scope_enters(const FileScope *scope, Str folder);
/* The known path that all of a pattern's matches lie at or below; empty if there is none. */
Str pattern_base(Str pattern);
/* Whether the trees below two patterns may share a file. */
bool patterns_meet(Str a, Str b);
/* Whether a pattern matches a path, or with `recursive` one above it. */
bool pattern_takes(Str pattern, Str path, bool recursive);
/* Where `path`, which lies in what `from` matches as `named`, is once that goes to `to`. */
Str pattern_carry(Arena *arena, Str from, Str to, Str named, Str path);
