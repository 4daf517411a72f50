/* Which files on the disk count as work, and which as secrets. */
#pragma once

#include "model/work/scope.h"

typedef enum { SEEK_WORK, SEEK_SECRETS } Sought;

typedef struct {
    Sought sought;
    unsigned states;
    bool nested;            /* other repositories too */
    bool skips_new_folders; /* those in which git tracks nothing */
} Census;

/* Appends the files that the scope may take in. */
Look census_take(Analysis *analysis, Census census, const FileScope *scope, DiskFiles *files);
/* Whether a file of this name is worth keeping even where git is told to ignore it. */
bool census_is_precious(Analysis *analysis, Str path);
bool census_is_secret(Analysis *analysis, Str path);
/* "a.py", "a.py and b.py", "a.py and 3 more files" */
Str census_name(Analysis *analysis, StrVec paths);
