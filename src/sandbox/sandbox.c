/* The life of one sandbox: start, run, stop, collect. */
#include "sandbox/sandbox.h"

#include <poll.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "sandbox/files/artifacts.h"
#include "sandbox/guard/sweep.h"
#include "sandbox/start/start.h"
#include "sandbox/system.h"
#include "sandbox/watch/ending.h"

/* False once the stream has nothing more for now. */
static bool read_output(Sandbox *box, Stream stream)
{
    char chunk[16 * KIB];
    ssize_t got = read(box->launch.output[stream], chunk, sizeof chunk);
    if (got == 0)
        fd_close(&box->launch.output[stream]);
    if (got <= 0)
        return false;
    size_t room = box->job->settings.limits.output - box->output[STREAM_OUT].len -
                  box->output[STREAM_ERR].len;
    if ((size_t)got > room) {
        box->overflowed = true;
        process_kill(box->watch.driver);
    }
    Str bytes = str_slice((Str){chunk, (size_t)got}, 0, room);
    buf_add(&box->output[stream], bytes);
    box->outcome->output[stream] = buf_str(&box->output[stream]);
    if (box->job->io.on_output && bytes.len)
        box->job->io.on_output(box->job->io.context, stream, bytes);
    return true;
}

/* Goes by bubblewrap's end, not the pipes': a host that forks may hold copies of those. */
static void pump_output(Sandbox *box)
{
    for (bool ended = false; !ended;) {
        struct pollfd fds[] = {{box->launch.output[STREAM_OUT], POLLIN},
                               {box->launch.output[STREAM_ERR], POLLIN},
                               {box->launch.process, POLLIN}};
        ended = poll(fds, COUNT_OF(fds), -1) > 0 && fds[2].revents;
        for (Stream stream = STREAM_OUT; stream <= STREAM_ERR; stream++)
            while ((ended || fds[stream].revents) && read_output(box, stream) && ended)
                continue;
    }
}

/* After this no process, thread or connection of the run is left. It may be repeated. */
void sandbox_stop(Sandbox *box)
{
    Watch *watch = &box->watch;
    if (watch->driver >= 0) {
        process_kill(watch->driver);
        fd_wait(watch->driver, -1);
    }
    if (box->watching)
        pthread_join(box->watcher, NULL);
    box->watching = false;
    broker_stop(box->broker);
    box->broker = NULL;
    launch_end(&box->launch);
    proxy_close(watch->proxy);
    watch->proxy = NULL;
    fd_close(&watch->driver);
    doors_close(&watch->doors);
}

static RunEnding ending_of(Sandbox *box, TreeSize workspace)
{
    Watch *watch = &box->watch;
    RunEnding cleared_for = atomic_exchange(&watch->cleared_for, END_NONE);
    if (box->watching)
        return cleared_for ? cleared_for : END_FINISHED;
    RunEnding ending = box->overflowed ? END_OUTPUT : watch->ending;
    bool full = meter_disk(&watch->meter, workspace) > box->job->settings.limits.disk;
    return ending == END_FINISHED && full ? END_DISK : ending;
}

/* The next account lists what differs from the workspace as it is now. */
static int renew_snapshot(Sandbox *box, bool changed)
{
    for (size_t i = 0; i < box->before.entries.count; i++)
        box->before.entries.items[i].kept = false;
    if (!changed)
        return 0;
    /* A file's times move in ticks, so a change within this one would not show. */
    struct timespec tick;
    if (clock_getres(CLOCK_REALTIME_COARSE, &tick) == 0)
        nanosleep(&tick, NULL);
    arena_release(&box->listing);
    box->before = (Snapshot){0};
    return tree_snapshot(&box->listing, box->watch.meter.workspace, &box->before);
}

static void conclude(Sandbox *box)
{
    Watch *watch = &box->watch;
    Outcome *outcome = box->outcome;
    outcome->calls_unrecorded = box->calls_unrecorded;
    outcome->grants_unwatched = box->plan.shows_host && !box->deputes;
    outcome->in_cgroup = watch->meter.cgroup.own >= 0;
    outcome->cpu_milliseconds = atomic_exchange(&watch->cpu_milliseconds, 0);
    outcome->peak_memory = atomic_exchange(&watch->peak_memory, 0);
    int unswept =
        box->deputes || box->job->io.dry_run ? 0 : sweep_kept(&box->guard, watch->attempts);
    outcome->attempts = attempts_take(watch->attempts, box->arena, &outcome->attempts_omitted);
    outcome->connections =
        attempts_take(watch->connections, box->arena, &outcome->connections_omitted);

    Differences differences = {0};
    int unread = tree_compare(box->arena, watch->meter.workspace, &box->before, &differences);
    ending_describe(box->arena, ending_of(box, differences.size), outcome->exit_code,
                    &box->job->settings.limits, outcome);
    if (!unread && box->watching)
        unread = renew_snapshot(box, differences.list.count > 0);
    if (!box_succeeds(box, unswept, "protect the workspace") ||
        !box_succeeds(box, unread, "read the workspace after the run"))
        return;
    Str undelivered = artifacts_collect(box->arena, box->job, &differences, watch->meter.workspace,
                                        box->out, outcome);
    if (undelivered.len)
        outcome_fail(outcome, undelivered);
}

static void guarded(Sandbox *box, void (*stage)(Sandbox *))
{
    jmp_buf exhausted, *outer = box->arena->exhausted;
    box->arena->exhausted = &exhausted;
    if (setjmp(exhausted))
        outcome_fail(box->outcome, STR("out of memory"));
    else
        stage(box);
    box->arena->exhausted = outer;
}

Sandbox *sandbox_start(Arena *arena, const SandboxJob *job, Outcome *outcome)
{
    *outcome = (Outcome){.exit_code = EXIT_ERROR};
    Sandbox *box = malloc(sizeof *box);
    if (!box) {
        outcome_fail(outcome, STR("out of memory"));
        return NULL;
    }
    *box = (Sandbox){arena,
                     job,
                     outcome,
                     .launch = LAUNCH_NONE,
                     .listing = arena_make(SIZE_MAX / 2, NULL),
                     .output = {{arena}, {arena}},
                     .out = -1};
    box->watch =
        (Watch){job, &box->launch, .driver = -1, .meter = METER_NONE, .doors = doors_none()};
    guarded(box, box_start);
    if (box->watching)
        return box;
    sandbox_end(box);
    return NULL;
}

SandboxPorts sandbox_ports(const Sandbox *box)
{
    return (SandboxPorts){{box->launch.output[STREAM_OUT], box->launch.output[STREAM_ERR]},
                          box->launch.process,
                          box->watch.meter.workspace};
}

bool sandbox_was_cleared(const Sandbox *box)
{
    return box->watch.cleared_for != END_NONE;
}

void sandbox_account(Sandbox *box, Arena *arena, int exit_code, Outcome *outcome)
{
    box->arena = arena;
    box->outcome = outcome;
    outcome->exit_code = exit_code;
    guarded(box, conclude);
}

int sandbox_put(Sandbox *box, Str path, Str contents)
{
    int error = workspace_write(box->watch.meter.workspace, path, contents);
    return error ? error : renew_snapshot(box, true);
}

void sandbox_end(Sandbox *box)
{
    if (!box)
        return;
    sandbox_stop(box);
    meter_close(&box->watch.meter);
    fd_close(&box->out);
    arena_release(&box->listing);
    free(box);
}

static void run_to_end(Sandbox *box)
{
    box->outcome->started = true;
    pump_output(box);
    sandbox_stop(box);
    box->outcome->milliseconds = box->watch.milliseconds;
    box->outcome->exit_code = box->watch.exit_code;
    conclude(box);
}

void sandbox_run(Arena *arena, const SandboxJob *job, Outcome *outcome)
{
    Sandbox *box = sandbox_start(arena, job, outcome);
    if (box)
        guarded(box, run_to_end);
    sandbox_end(box);
}
