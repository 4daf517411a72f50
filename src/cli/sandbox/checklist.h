/* What `stile doctor` and `stile drill` share: trial runs, and a table of results. */
#pragma once

#include "cli/cli.h"
#include "sandbox/sandbox.h"

typedef enum { MARK_FAULT, MARK_NOTE, MARK_OK } Mark;

typedef struct {
    Mark mark;
    const char *group, *subject;
    const char *result;
    const char *fix; /* or NULL; it may have several lines */
} Row;

typedef VEC(Row) Checklist;

void checklist_add(Checklist *list, Row row);
/* Prints the rows as text or JSON. Returns the exit status: 1 if any is a fault. */
int checklist_print(const Checklist *list, bool json);

/* Runs stile's own code in a sandbox, unjudged and unlogged. The settings are settled. */
Outcome trial_run(const SandboxSettings *settings, Language language, const char *code, RunIo io);
/* Why one did not succeed. */
const char *trial_failure(const Outcome *outcome);
