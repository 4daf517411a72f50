/* The life of one sandbox: plan, launch, confine, run, collect. */
#include "sandbox/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "os/file.h"
#include "sandbox/calls/broker.h"
#include "sandbox/files/artifacts.h"
#include "sandbox/guard/seal.h"
#include "sandbox/guard/sweep.h"
#include "sandbox/system.h"
#include "sandbox/watch/ending.h"

/* Holds every resource, so that a jump from anywhere leaks none. */
struct Sandbox {
    Arena *arena;
    const SandboxJob *job;
    Outcome *outcome;
    Plan plan;
    Launch launch;
    Watch watch;
    Guard guard;
    Broker *broker;
    bool deputes; /* else what the guard keeps has to be swept */
    pthread_t watcher;
    bool watching;
    Snapshot before;
    Arena listing; /* holds `before` */
    Buf output[2];
    bool overflowed, calls_unrecorded;
    int out;
};

/* Returns whether there was no error. */
static bool succeeds(Sandbox *box, int error, const char *what)
{
    if (error)
        outcome_fail(box->outcome,
                     str_format(box->arena, "cannot %s: %s", what, error_text(error)));
    return !error;
}

/* Before the run, so that its files are not lost to a mistyped folder. */
static bool open_out(Sandbox *box)
{
    Str out = box->job->io.out;
    if (!out.len)
        return true;
    const char *what = str_format(box->arena, "deliver files to '%.*s'", STR_ARG(out)).ptr;
    const char *folder = str_concat(box->arena, out, STR("/")).ptr;
    int error = file_make_parents(folder, ACCESSPERMS);
    if (!error && ((box->out = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC)) < 0 ||
                   access(folder, W_OK) != 0))
        error = errno;
    return succeeds(box, error, what);
}

/* The kernel says who wrote to the control socket. 0 if the driver never got that far. */
static pid_t receive_driver(int control)
{
    char byte;
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(struct ucred))];
    } sender;
    struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                             .msg_iovlen = 1,
                             .msg_control = &sender,
                             .msg_controllen = sizeof sender};
    struct ucred credentials = {0};
    if (recvmsg(control, &message, MSG_DONTWAIT) == 1 && CMSG_FIRSTHDR(&message))
        memcpy(&credentials, CMSG_DATA(&sender.header), sizeof credentials);
    return credentials.pid;
}

static void fail_with_complaint(Sandbox *box)
{
    char text[1024];
    ssize_t got = read(box->launch.output[STREAM_ERR], text, sizeof text);
    Str complaint = got > 0 ? str_trim((Str){text, (size_t)got}) : STR("bubblewrap gave no reason");
    outcome_fail(box->outcome,
                 str_format(box->arena, "cannot start the sandbox: %.*s; try `stile doctor`",
                            STR_ARG(complaint)));
}

/* Only bubblewrap and the system's shell run until the driver is ready. 0 on failure. */
static pid_t await_driver(Sandbox *box)
{
    enum { CALLS, CANCEL, CONTROL, ENDED };
    const Launch *launch = &box->launch;
    uint64_t now = clock_milliseconds(), deadline = now + LIMIT_START_MILLISECONDS;
    for (; now < deadline; now = clock_milliseconds()) {
        struct pollfd fds[] = {[CALLS] = {launch->listener, POLLIN},
                               [CANCEL] = {cancel_fd_of(box->job), POLLIN},
                               [CONTROL] = {launch->control, POLLIN},
                               [ENDED] = {launch->process, POLLIN}};
        if (poll(fds, COUNT_OF(fds), (int)(deadline - now)) <= 0)
            continue;
        if (fds[CANCEL].revents) {
            ending_describe(box->arena, END_CANCELLED, 0, &box->job->settings.limits, box->outcome);
            return 0;
        }
        if (fds[CALLS].revents & POLLIN) {
            broker_permit(launch->listener);
        } else if (fds[CONTROL].revents || fds[ENDED].revents) {
            pid_t driver = receive_driver(launch->control);
            if (!driver)
                fail_with_complaint(box);
            return driver;
        }
    }
    succeeds(box, ETIMEDOUT, "start the sandbox");
    return 0;
}

static bool confine(Sandbox *box, pid_t driver)
{
    const SandboxSettings *settings = &box->job->settings;
    Watch *watch = &box->watch;
    watch->driver = process_open(driver);
    if (!succeeds(box, watch->driver < 0 ? errno : 0, "supervise the sandbox") ||
        !succeeds(box, confine_namespaces(driver, &box->plan, &watch->doors),
                  box->job->io.dry_run ? "lay a dry run's overlay" : "confine the sandbox") ||
        !succeeds(box, meter_open(&watch->meter, driver, &box->plan), "measure the sandbox"))
        return false;

    int error = tree_snapshot(&box->listing, watch->meter.workspace, &box->before);
    if (error == E2BIG) {
        outcome_fail(box->outcome, str_format(box->arena, "the workspace has more than %d files",
                                              LIMIT_WORKSPACE_ENTRIES));
        return false;
    }
    watch->meter.before = box->before.size;
    watch->meter.mappings = mappings_new(box->arena, box->launch.listener < 0);
    watch->meter.census = watch->doors.fds[DOOR_METER_CENSUS];
    cgroup_enter(&watch->meter.cgroup, cgroup_find_delegated(box->arena), driver,
                 &settings->limits);
    if (!error && box->plan.network.grants.count &&
        !(watch->proxy =
              proxy_new(box->arena, &box->plan.network, watch->attempts, watch->connections)))
        return succeeds(box, errno, "start the proxy");
    return succeeds(box, error, "read the workspace") &&
           succeeds(box,
                    confine_resources(driver, &settings->limits, box->before.size.largest_file,
                                      box->job->resident),
                    "limit the sandbox");
}

static bool guard(Sandbox *box, pid_t driver)
{
    const SandboxSettings *settings = &box->job->settings;
    int listener = box->launch.listener;
    box->deputes = box->plan.shows_host && listener >= 0 && caller_can_be_served(listener, driver);
    box->guard =
        guard_make(box->arena, settings, (GuardedFolder){box->plan.workspace, settings->write});
    int error = settings->write.len
                    ? seal_kept(box->arena, driver, &box->guard, &box->before, !box->deputes)
                    : 0;
    if (error == E2BIG) {
        outcome_fail(box->outcome, str_format(box->arena,
                                              "the workspace has more than %d protected paths; "
                                              "protect their folders instead",
                                              LIMIT_SEALED_PATHS));
        return false;
    }
    BrokerJob job = {&box->plan,
                     listener,
                     driver,
                     box->watch.doors.fds[DOOR_BROKER_CENSUS],
                     box->deputes,
                     &box->guard,
                     box->watch.attempts,
                     box->watch.meter.mappings};
    return succeeds(box, error, "protect the workspace") &&
           (listener < 0 ||
            succeeds(box, broker_start(box->arena, &job, &box->broker), "supervise the sandbox"));
}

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

static Ending ending_of(Sandbox *box, TreeSize workspace)
{
    Watch *watch = &box->watch;
    Ending cleared_for = atomic_exchange(&watch->cleared_for, END_NONE);
    if (box->watching)
        return cleared_for ? cleared_for : END_FINISHED;
    Ending ending = box->overflowed ? END_OUTPUT : watch->ending;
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
    if (!succeeds(box, unswept, "protect the workspace") ||
        !succeeds(box, unread, "read the workspace after the run"))
        return;
    Str undelivered = artifacts_collect(box->arena, box->job, &differences, watch->meter.workspace,
                                        box->out, outcome);
    if (undelivered.len)
        outcome_fail(outcome, undelivered);
}

static void start(Sandbox *box)
{
    box->watch.attempts = attempts_new(box->arena);
    box->watch.connections = attempts_new(box->arena);
    Str error = plan_make(box->arena, box->job, &box->plan);
    if (error.len) {
        outcome_fail(box->outcome, error);
        return;
    }
    if (!open_out(box) ||
        !succeeds(box, launch_start(&box->launch, &box->plan), "start bubblewrap"))
        return;
    box->calls_unrecorded = box->launch.listener < 0;
    pid_t driver = await_driver(box);
    box->watching = driver && confine(box, driver) && guard(box, driver) &&
                    succeeds(box, thread_start(&box->watcher, watch_main, &box->watch),
                             "supervise the sandbox");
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
    guarded(box, start);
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
