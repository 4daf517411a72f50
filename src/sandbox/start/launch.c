#include "sandbox/start/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/start/filter.h"
#include "sandbox/system.h"

#ifndef SECCOMP_IOCTL_NOTIF_SET_FLAGS /* Linux 6.6 */
#define SECCOMP_IOCTL_NOTIF_SET_FLAGS SECCOMP_IOW(4, __u64)
#define SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP 1UL
#endif

enum { GRACE_MILLISECONDS = 2000, EXTRA_ARGUMENTS = 8 };

/* Takes `fd` as bubblewrap's next descriptor, and moves it clear of the numbers that those get. */
static bool pass(Launch *launch, int fd)
{
    int lowest = (int)(plan_first_file(launch->plan) + launch->plan->files.count + 1);
    int moved = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, lowest);
    fd_close(&fd);
    launch->passed[launch->passed_count++] = moved;
    return moved >= 0;
}

static bool pass_pipe(Launch *launch, Stream stream)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    launch->output[stream] = ends[0];
    return pass(launch, ends[1]) && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

static bool pass_control(Launch *launch)
{
    int ends[2], on = 1;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    launch->control = ends[0];
    return pass(launch, ends[1]) &&
           setsockopt(ends[0], SOL_SOCKET, SO_PASSCRED, &on, sizeof on) == 0;
}

static bool pass_all(Launch *launch)
{
    const Plan *plan = launch->plan;
    bool passed = pass(launch, fd_holding(plan->job->io.input)) && pass_pipe(launch, STREAM_OUT) &&
                  pass_pipe(launch, STREAM_ERR) && pass_control(launch);
    const Resident *resident = plan->job->resident;
    for (size_t i = 0; passed && resident && i < resident->channel_count; i++)
        passed = pass(launch, fcntl(resident->channels[i], F_DUPFD_CLOEXEC, 0));
    for (size_t i = 0; passed && i < plan->files.count; i++)
        passed = pass(launch, fd_holding(plan->files.items[i]));
    return passed;
}

/* A process can have one listener above it, and some containers and WSL have used that up. Then
 * bubblewrap installs the silent filter. */
static bool take_filter(Launch *launch)
{
    launch->listener =
        filter_install(launch->plan->shows_host ? &filter_deputing : &filter_reporting);
    if (launch->listener >= 0) {
        /* Only a saving: the caller and the supervisor take turns on one core. */
        ioctl(launch->listener, SECCOMP_IOCTL_NOTIF_SET_FLAGS, SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP);
        return true;
    }
    snprintf(launch->filter_number, sizeof launch->filter_number, "%zu", launch->passed_count);
    return (errno == EBUSY || errno == EINVAL) && pass(launch, filter_export_silent());
}

static void fill_argv(Launch *launch)
{
    const char **next = launch->argv;
    *next++ = "bwrap";
    for (size_t i = 0; i < launch->plan->options.count; i++)
        *next++ = launch->plan->options.items[i].ptr;
    if (launch->listener < 0) {
        *next++ = "--seccomp";
        *next++ = launch->filter_number;
    }
    *next++ = PLAN_SHELL;
    *next = PLAN_DRIVER;
}

/* bubblewrap inherits no descriptor, signal setting, terminal or variable. */
static int spawn(Launch *launch, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_init(&actions);
    int error = 0;
    for (size_t i = 0; !error && i < launch->passed_count; i++)
        error = posix_spawn_file_actions_adddup2(&actions, launch->passed[i], (int)i);
    if (!error)
        error = posix_spawn_file_actions_addclosefrom_np(&actions, (int)launch->passed_count);
    fill_argv(launch);
    if (!error)
        error = posix_spawn(pid, launch->plan->bwrap.ptr, &actions, &attributes,
                            (char *const *)launch->argv, (char *const[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* Lives as long as bubblewrap, which dies with the thread that started it. */
static void *launcher_main(void *argument)
{
    Launch *launch = argument;
    pid_t pid = 0;
    bool ready = sched_setaffinity(0, sizeof launch->plan->cores, &launch->plan->cores) == 0 &&
                 prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && take_filter(launch);
    launch->error = ready ? spawn(launch, &pid) : errno;
    bool spawned = !launch->error;
    if (spawned && (launch->process = process_open(pid)) < 0)
        launch->error = errno;
    sem_post(&launch->spawned);
    if (spawned)
        TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
    return NULL;
}

static void close_passed(Launch *launch)
{
    while (launch->passed_count)
        fd_close(&launch->passed[--launch->passed_count]);
}

int launch_start(Launch *launch, const Plan *plan)
{
    launch->plan = plan;
    launch->argv = NEW_ARRAY(plan->arena, const char *, plan->options.count + EXTRA_ARGUMENTS);
    launch->passed = NEW_ARRAY(plan->arena, int, plan_first_file(plan) + plan->files.count + 1);
    if (!pass_all(launch) || sem_init(&launch->spawned, 0, 0) != 0)
        return errno;
    int error = thread_start(&launch->thread, launcher_main, launch);
    if (error)
        return error;
    launch->has_thread = true;
    TEMP_FAILURE_RETRY(sem_wait(&launch->spawned));
    close_passed(launch);
    return launch->error;
}

void launch_end(Launch *launch)
{
    /* With these gone, set-up fails or the driver leaves. That is safer than a signal, which early
     * enough would leave bubblewrap's child waiting for it for ever. */
    close_passed(launch);
    if (launch->control >= 0)
        shutdown(launch->control, SHUT_RDWR);
    fd_close(&launch->control);
    fd_close(&launch->listener);
    if (launch->process >= 0 && !fd_wait(launch->process, GRACE_MILLISECONDS))
        process_kill(launch->process);
    if (launch->has_thread) {
        pthread_join(launch->thread, NULL);
        sem_destroy(&launch->spawned);
    }
    launch->has_thread = false;
    fd_close(&launch->process);
    fd_close(&launch->output[STREAM_OUT]);
    fd_close(&launch->output[STREAM_ERR]);
}
