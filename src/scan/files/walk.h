/* Finding the files to lint, and what their names say about them. */
#pragma once

#include "scan/results.h"

/* Adds to the scan's files and errors, in an order that depends only on the names. May jump. */
void walk_paths(Scan *scan, const ScanOptions *options, StrVec paths);

/* Without `.gz` or `.zst`. */
Str without_packing(Str path);
/* In lower case, and looking past those. `buffer` holds the result. */
Str file_extension(Str path, char buffer[16]);
#define JSON_EXTENSIONS "json jsonl ndjson traj ipynb eval"
/* The language that the extension or else a `#!` line names. */
Language file_language(Str path, Str head);
bool looks_like_json(Str head);
