#include "live/state.h"

#include <stdio.h>

#include "base/limits.h"
#include "sandbox/system.h"

Str live_fail(Live *live, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(live->error, sizeof live->error, format, args);
    va_end(args);
    return str_of(live->error);
}

static void drop_sandbox(Live *live)
{
    session_free(live->gate);
    keeper_free(live->keeper);
    live->gate = NULL;
    live->keeper = NULL;
}

/* For when no step is there to be told of files and attempts. */
static void take_stock_unasked(Live *live)
{
    Arena scratch = arena_make(SIZE_MAX / 2, NULL);
    live_take_stock(live, &scratch, 0, &(Outcome){0});
    arena_release(&scratch);
}

/* A gate that cannot follow must not judge, so the sandbox goes with it. */
static void forget(Live *live, size_t slot)
{
    if (!session_restart(live->gate, repls[slot].language))
        keeper_stop(live->keeper);
}

int live_unseat(Live *live, size_t slot)
{
    int status = keeper_unseat(live->keeper, slot);
    forget(live, slot);
    snprintf(live->loss, sizeof live->loss,
             "%s ended with status %d, so its variables and directory are lost; files are kept",
             language_name(repls[slot].language), status);
    return status;
}

void live_clear(Live *live)
{
    keeper_clear(live->keeper);
    for (size_t i = 0; i < REPL_COUNT; i++)
        forget(live, i);
}

static bool has_died(const Seat *seat)
{
    return seat->process >= 0 && fd_wait(seat->process, 0);
}

void live_take_stock(Live *live, Arena *arena, int exit_code, Outcome *outcome)
{
    Keeper *keeper = live->keeper;
    for (size_t i = 0; i < REPL_COUNT; i++)
        if (has_died(&keeper->seats[i]))
            live_unseat(live, i);
    bool gone = keeper_is_gone(keeper);
    if (gone)
        keeper_stop(keeper);
    sandbox_account(keeper->box, arena, exit_code, outcome);
    bool limited = outcome->status == RUN_OUT_OF_MEMORY || outcome->status == RUN_LIMIT;
    const char *cause = limited ? outcome->limit : NULL;
    if (gone) {
        bool kept = live->settled.write.len && !live->base.io.dry_run;
        snprintf(live->loss, sizeof live->loss, "the sandbox ended%s%s%s, so %s are lost",
                 cause ? " at its `" : "", cause ? cause : "", cause ? "` limit" : "",
                 kept ? "its variables, processes and packages" : "all variables and files");
        drop_sandbox(live);
    } else if (cause) {
        live_clear(live);
        snprintf(live->loss, sizeof live->loss,
                 "every process was ended at the `%s` limit, so variables are lost; files are kept",
                 cause);
    }
}

void live_close(Live *live)
{
    if (live->keeper) { /* what background processes made is still delivered */
        keeper_stop(live->keeper);
        take_stock_unasked(live);
    }
}

static Str settle(Live *live)
{
    jmp_buf exhausted;
    live->arena.exhausted = &exhausted;
    if (setjmp(exhausted))
        return live_fail(live, "out of memory");
    arena_release(&live->arena);
    Str error = runner_settings(&live->arena, &live->base, &live->settled);
    live->is_settled = !error.len;
    return error.len ? live_fail(live, "%.*s", STR_ARG(error)) : error;
}

/* The gate reads scripts and modules from the workspace as the code has left it. */
static Session *new_gate(const Live *live)
{
    char workspace[32];
    snprintf(workspace, sizeof workspace, "/proc/self/fd/%d", live->keeper->ports.workspace);
    SessionOptions options = runner_context(&live->settled);
    if (!live->settled.write.len || live->base.io.dry_run)
        options.disk_workspace = str_of(workspace);
    options.read_disk = options.live_disk = options.keep_shell = options.keep_python = true;
    return session_new(live->base.policy, &options);
}

Str live_ready(Live *live)
{
    Keeper *keeper = live->keeper;
    if (keeper && (keeper_is_gone(keeper) || sandbox_was_cleared(keeper->box)))
        take_stock_unasked(live);
    for (size_t i = 0; live->keeper && i < REPL_COUNT; i++)
        if (has_died(&keeper->seats[i]))
            live_unseat(live, i);
    if (live->keeper)
        return (Str){0};

    if (!live->is_settled && settle(live).len)
        return str_of(live->error);
    live->keeper = keeper_start(&live->settled, &live->base.io, live->error, sizeof live->error);
    if (!live->keeper)
        return str_of(live->error);
    if ((live->gate = new_gate(live)))
        return (Str){0};
    drop_sandbox(live);
    return live_fail(live, "out of memory");
}

Str live_relative(const Live *live, Str path)
{
    Str workspace = runner_context(&live->settled).place.workspace;
    if (str_at(path, 0) == '/' && !(str_take(&path, workspace) && str_take(&path, STR("/"))))
        return (Str){0};
    if (path.len > LIMIT_PATH_BYTES || str_find_byte(path, '\0') != NOT_FOUND ||
        str_ends(path, STR("/")))
        return (Str){0};
    for (Str rest = path; rest.len;) {
        Str name = str_cut(&rest, '/');
        if (!name.len || str_is(name, ".."))
            return (Str){0};
    }
    return path;
}
