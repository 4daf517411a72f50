/* Linting transcripts, notebooks, Markdown and scripts. Nothing here prints, exits or jumps. */
#pragma once

#include "scan/results.h"

/* Files, folders, and "-" for standard input. Both return NULL only if memory runs out. */
Scan *scan_paths(const ScanOptions *options, StrVec paths);
/* `bytes` as if they were a file of that name. */
Scan *scan_buffer(const ScanOptions *options, Str name, Str bytes);
void scan_free(Scan *scan);
