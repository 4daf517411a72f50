/* What a program may do with its arguments, where no model says. */
#pragma once

#include "model/work/work.h"

/* What to restore after a guess: its effects stay, but nothing that it wrote is remembered. */
typedef struct {
    const Table *files, *links;
    size_t effects; /* how many there were */
    WorkStretch done;
} Supposition;

Supposition guess_begin(const Analysis *analysis);
/* Also drops the guessed effects that only repeat one of those from `since` on. */
void guess_end(Analysis *analysis, Supposition before, size_t since);

/* Tries each argument as code, a URL, a command or a credential file. Returns the taint
 * of what the program may have read or run. */
Taint guess_arguments(Analysis *analysis, const Process *process, Site site, Values argv);

/* command.c. Whether a word names a program that has a model. */
bool command_is_modelled(Analysis *analysis, Str word);
