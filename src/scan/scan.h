/* Linting transcripts, notebooks, Markdown and scripts. Nothing here prints, exits or jumps. */
#pragma once

#include "scan/results.h"

/* Completes options that hold only what the user gave, and reads the `baseline` file, if one is
 * named. Returns what is wrong with that, or nothing. This one may jump. */
Str scan_prepare(Arena *arena, ScanOptions *options, Str baseline);

/* Files, folders, and "-" for standard input. Both return NULL only if memory runs out. */
Scan *scan_paths(const ScanOptions *options, StrVec paths);
/* `bytes` as if they were a file of that name. */
Scan *scan_buffer(const ScanOptions *options, Str name, Str bytes);
void scan_free(Scan *scan);
