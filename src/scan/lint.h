/* Judging a conversation's steps, and placing the findings in its file. One linter serves one
 * thread. Its functions jump to `exhausted`. */
#pragma once

#include "base/unicode.h"
#include "extract/transcript.h"
#include "scan/findings.h"

#define UNKNOWN_VALUE "this is not a conversation or a message in any known format"

typedef struct {
    const ScanOptions *options;
    FindingCollector *collector;
    jmp_buf exhausted;
    Arena scratch, lasting; /* for one record, and for one conversation */
    Transcript transcript;
    StartedRuns started;
    size_t blocks, baselined, inferred;
    bool out_of_memory; /* even to report that */

    /* What is being read */
    const ScanFile *file;
    /* With `only_transcripts`: nothing has shown yet that the file is more than a data set, */
    bool holding;
    uint32_t held_line;    /* and this is the first that would be reported if it is */
    PositionCursor cursor; /* over some whole lines of the file */
    uint32_t first_line;   /* the number of the first */
    const char *parsed;    /* the text that steps point into, or a copy of it, */
    size_t parsed_offset;  /* and where that starts in the cursor's */

    /* The conversation */
    size_t conversation;
    Place place;         /* as the transcript has given it */
    bool is_inferred;    /* its workspace */
    bool past_inferring; /* what came before would no longer be where it was judged to be */
    Session *session;
    Report *report;
    Tally occurrences;
    Position edited; /* where the path of the last edit with findings is written */
} Linter;

void linter_init(Linter *linter, const ScanOptions *options, FindingCollector *collector);
/* Forgets the conversation and frees what it held. Never jumps. */
void linter_reset(Linter *linter);
/* Starts on some lines of the current file. */
void linter_view(Linter *linter, Str text, uint32_t first_line);

/* Judges all of the text in view as code. */
void lint_code(Linter *linter, Language language);

/* record.c: placing findings in the file. */

void lint_findings(Linter *linter, const Step *step, Str tool, const Report *report);
/* Reports that what is at `offset` in the view, or that `source`, goes unchecked. */
void lint_problem(Linter *linter, size_t offset, Str problem);
void lint_unchecked(Linter *linter, const Excerpt *source, Str tool, Str problem);
/* The file is no data set, so what was held back counts. */
void lint_release(Linter *linter);
