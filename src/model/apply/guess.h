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

/* A copy whose effects are no surer than that. */
Process guess_process(const Process *process, Guess guess);

/* Tries each argument as code, a URL, a command or a credential file. Returns the output, which has
 * the taint of what the program was given and of what it may have read or run. */
const Value *guess_arguments(Analysis *analysis, const Process *process, Site site, Values argv,
                             Taint given);

/* command.c. Whether a word names a program that has a model. */
bool command_is_modelled(Analysis *analysis, Str word);
