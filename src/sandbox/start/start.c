#include "sandbox/start/start.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "os/file.h"
#include "os/process.h"
#include "sandbox/files/inputs.h"
#include "sandbox/guard/cover.h"
#include "sandbox/guard/seal.h"
#include "sandbox/system.h"
#include "sandbox/watch/ending.h"

bool box_succeeds(Sandbox *box, int error, const char *what)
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
    return box_succeeds(box, error, what);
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
    uint64_t now = clock_steady(), deadline = now + LIMIT_START_MILLISECONDS;
    for (; now < deadline; now = clock_steady()) {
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
    box_succeeds(box, ETIMEDOUT, "start the sandbox");
    return 0;
}

static bool copy_inputs(Sandbox *box, pid_t driver)
{
    const StrVec *inputs = &box->job->settings.inputs;
    for (size_t i = 0; i < inputs->count; i++) {
        int workspace = process_folder(driver, box->plan.workspace.ptr);
        int error = workspace < 0 ? errno : input_copy(inputs->items[i], workspace);
        fd_close(&workspace);
        if (error)
            return box_succeeds(
                box, error,
                str_format(box->arena, "copy the input '%s'", inputs->items[i].ptr).ptr);
    }
    return true;
}

static bool confine(Sandbox *box, pid_t driver)
{
    const SandboxSettings *settings = &box->job->settings;
    Watch *watch = &box->watch;
    watch->driver = process_open(driver);
    if (!box_succeeds(box, watch->driver < 0 ? errno : 0, "supervise the sandbox") ||
        !box_succeeds(box, confine_namespaces(driver, &box->plan, &watch->doors),
                      box->job->io.dry_run ? "lay a dry run's overlay" : "confine the sandbox") ||
        !copy_inputs(box, driver) ||
        !box_succeeds(box, meter_open(&watch->meter, driver, &box->plan), "measure the sandbox"))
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
        return box_succeeds(box, errno, "start the proxy");
    return box_succeeds(box, error, "read the workspace") &&
           box_succeeds(box,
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
    if (box->plan.git_folder.len)
        PUSH(box->arena, &box->guard.folders,
             (GuardedFolder){box->plan.git_folder, box->plan.git_folder});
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
    if (!error && box->plan.shows_host && !box->deputes)
        error = cover_sockets(driver, &box->plan);
    BrokerJob job = {&box->plan,
                     listener,
                     driver,
                     box->watch.doors.fds[DOOR_BROKER_CENSUS],
                     box->deputes,
                     &box->guard,
                     box->watch.attempts,
                     box->watch.meter.mappings};
    return box_succeeds(box, error, "protect the workspace") &&
           (listener < 0 || box_succeeds(box, broker_start(box->arena, &job, &box->broker),
                                         "supervise the sandbox"));
}

void box_start(Sandbox *box)
{
    box->watch.attempts = attempts_new(box->arena);
    box->watch.connections = attempts_new(box->arena);
    Str error = plan_make(box->arena, box->job, &box->plan);
    if (error.len) {
        outcome_fail(box->outcome, error);
        return;
    }
    if (!open_out(box) ||
        !box_succeeds(box, launch_start(&box->launch, &box->plan), "start bubblewrap"))
        return;
    box->calls_unrecorded = box->launch.listener < 0;
    pid_t driver = await_driver(box);
    box->watching = driver && confine(box, driver) && guard(box, driver) &&
                    box_succeeds(box, thread_start(&box->watcher, watch_main, &box->watch),
                                 "supervise the sandbox");
}
