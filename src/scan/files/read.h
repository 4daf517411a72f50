/* Reading one file, or some lines of one, into a linter. Nothing here jumps. */
#pragma once

#include "scan/files/input.h"
#include "scan/lint.h"

/* What has been learnt about a JSON file so far. */
typedef struct {
    Linter *linter;
    Recognition found;   /* of the first value that was recognised */
    size_t problems;     /* reported before that */
    bool strays;         /* some values before that were not labelled, or held code, */
    uint32_t stray_line; /* and where the first of them was */
} Reading;

/* Whether the file is best read with read_lines(), chunk by chunk. */
bool is_json_lines(Str path, Str head);
void read_lines(Reading *reading, const Chunk *chunk);
/* Any other file: JSON, code, or neither. `bytes` may be in any encoding. */
void read_whole(Reading *reading, Str bytes);

/* Says so if the file held nothing that we know. Returns true if it is skipped instead. */
bool read_finish(Reading *reading);
void read_problem(Reading *reading, uint32_t line, const char *problem);
