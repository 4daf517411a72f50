/* The programs that keep an interpreter alive inside the sandbox, one for each language. To add
 * one, put its script in scripts/ and give it a row in repl.c.
 *
 * A REPL talks on descriptor 3, and leaves standard output and error to the code. It reads
 * "NUMBER\nCODE\0" for each step, and writes:
 *
 *   ready PID\n                       once, at its start
 *   result LENGTH\nTEXT               the value of a step's last expression
 *   display MIME LENGTH\nBYTES        an image
 *   done PID NUMBER STATUS WHOLE\n    at a step's end; WHOLE is 0 if it was left early
 *
 * PID is the sandbox's newest process, the last word of /proc/loadavg, so that an interruption can
 * spare those of earlier steps. SIGINT ends a step, and so does SIGURG, which follows because
 * system() and the like ignore the first. Between steps they do nothing.
 *
 * The code can write all of this too. So it is only ever taken as the code's own output: verdicts
 * are made outside, and an interpreter counts as gone only when the keeper has killed it. */
#pragma once

#include "sandbox/sandbox.h"

typedef struct {
    Language language;
    const char *command; /* one line for the keeper's bash */
} Repl;

enum { REPL_COUNT = 3 };
extern const Repl repls[REPL_COUNT];

/* An index into `repls`, or NOT_FOUND. */
size_t repl_for(Language language);

/* The files of scripts/, as the sandbox sees them under /stile. The build generates these. */
extern const SandboxFile repl_files[];
extern const size_t repl_file_count;
