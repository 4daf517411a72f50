/* Analysing the request again, once for each unsaved file that a filtered listing may lose. */
#include "engine/check.h"
#include "model/work/work.h"

static void run_trial(Check *check, size_t number)
{
    Analysis analysis = check->start;
    Check trial = *check;
    trial.analysis = &analysis;
    memset(check->session->kernels, 0, sizeof check->session->kernels);
    work_begin_trial(&analysis, check->analysis, number);

    Report before = *check->report;
    input_analyse(&trial);
    before.arena = check->report->arena;
    *check->report = before;
    work_end_trial(&analysis, check->analysis);
}

void trials_run(Check *check)
{
    /* A kernel's variables cannot be had as they were. */
    if (session_has_kernels(check->session) || check->interrupted)
        return;
    const Budget *budget = check->analysis->budget;
    const Arena *arena = check->arena;
    size_t steps = budget->steps, room = arena->limit - arena->used;
    /* The files that there is no time for stay as they were presumed. */
    for (size_t i = 0; i < work_trials(check->analysis) && budget->steps > steps / 2 &&
                       arena->limit - arena->used > room / 2;
         i++)
        run_trial(check, i);
}
