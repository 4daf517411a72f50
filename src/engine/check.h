/* The engine's own parts: a session, and one request on its way through it. */
#pragma once

#include "engine/history.h"
#include "extract/block.h"
#include "judge/judge.h"
#include "model/analysis.h"

struct Session {
    const Policy *policy;
    SessionOptions options;
    Arena settings; /* the options' text */
    Arena state;    /* what carries over from one request to the next */
    unsigned inputs;
    Budget budget;
    Analysis analysis;
    const Table *files, *links;
    Kernel kernels[LANGUAGE_COUNT]; /* by family */
    History history;
    bool replaying;  /* so nothing need be judged */
    bool lost_place; /* a move failed, so paths cannot be trusted */
    bool single_use; /* nothing need carry over */
};

typedef struct {
    Session *session;
    const Request *request;
    Report *report;
    Analysis *analysis;
    Arena *arena; /* the analysis's: the session's if a kernel persists, else the report's */
    Str text;     /* the input as safe UTF-8, in that arena */
    bool damaged; /* it has UNREADABLE in place of NULs or invalid bytes */
    Str file;     /* where the input lies, if we know */
    Site current; /* the block that is being analysed */
    const char *shortfall; /* why the analysis is incomplete, or NULL */
    bool interrupted;      /* by a jump */
    Matches matches;
    Analysis start; /* as it was before the request */
} Check;

#define UNREADABLE '\x1A'

static inline bool session_has_kernels(const Session *session)
{
    return session->options.keep_shell || session->options.keep_python;
}

/* check.c: one request. `loss` is what the session had to forget beforehand, or NULL. */
Report *check_request(Session *session, const Request *request, const char *loss);

/* session.c: what carries over. The first is false if memory runs out. */
bool session_keep(Session *session, const Check *check);
/* `place` is settled already. */
void session_move(Session *session, Place place);
/* `now`, wholly in `arena`, given that `base`, a copy of `before`, is there already. */
const Table *session_copy_table(Arena *arena, const Table *base, const Table *before,
                                const Table *now);
/* Those of the remembered files that still count; see SessionOptions.live_disk. */
const Table *session_unseen(const Session *session, Arena *arena, const Table *files);

/* recall.c */
void history_release(History *history);

/* reading/input.c: turns the request into effects. */
void input_analyse(Check *check);
/* The process that a request starts in. */
Process input_process(const Check *check);

/* prove.c: sets the report's `safe`, once the code is judged. */
void prove_safe(Check *check);

/* findings.c: fills the report from the matches. */
void findings_build(Check *check);

/* trials.c */
void trials_run(Check *check);

/* place.c: canonical, with defaults, and without a workspace that cannot be one. */
Place place_settle(Arena *arena, const Policy *policy, const Place *given);
