/* Checks the hash chain, a line at a time and in constant memory. These jump if the arena runs
 * out, and return a fault in words, or the empty string. */
#pragma once

#include "audit/read.h"

/* Zero is ready, but for the first two fields, which are optional. */
typedef struct {
    Str head;  /* a hash saved earlier, which some record must have */
    Str after; /* the hash that the first record follows, if earlier ones are kept elsewhere */

    uint64_t records, torn, faults;
    uint64_t head_sequence; /* of the record that has `head` */
    Seal first, last;
    int64_t first_file;  /* the file that the first record says it starts, or 0 */
    int64_t oldest_file; /* files before this were let go by `keep` */
    bool head_found;
    bool unlinked; /* the last line is at fault, so the next cannot be compared with it */
} Verifier;

/* A torn record is counted, and is no fault: the chain goes on past it. */
Str verify_line(Arena *arena, Verifier *verifier, const LogLine *line);
/* After the last line: whether the log starts where it should, and holds the saved head. */
Str verify_start(Arena *arena, Verifier *verifier);
Str verify_head(Arena *arena, Verifier *verifier);
