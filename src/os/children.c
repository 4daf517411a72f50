/* The half of process.h that starts processes and handles signals, which the fuzzers must not link.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"
#include "os/process.h"

#ifdef __APPLE__
extern char **environ;
#endif

void process_ignore_broken_pipes(void)
{
    signal(SIGPIPE, SIG_IGN);
}

/* Starts the program with `fd` as all three of its standard streams. */
static int spawn_on(char **argv, int fd, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int stream = STANDARD_INPUT; !error && stream <= STANDARD_ERROR; stream++)
        error = posix_spawn_file_actions_adddup2(&actions, fd, stream);
    if (!error)
        error = posix_spawnp(pid, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int process_converse(Arena *arena, StrVec argv, Str input, size_t limit, Str *output,
                     bool *succeeded)
{
    char **words = NEW_ARRAY(arena, char *, argv.count + 1);
    for (size_t i = 0; i < argv.count; i++)
        words[i] = (char *)str_copy(arena, argv.items[i]).ptr;
    int ends[2], status = -1;
    *succeeded = false;
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return errno;
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    int error = file_write_fd(ends[0], input);
    shutdown(ends[0], SHUT_WR);
    pid_t pid = 0;
    if (!error)
        error = spawn_on(words, ends[1], &pid);
    close(ends[1]);
    if (!error) {
        file_read_fd(arena, ends[0], limit, output);
        shutdown(ends[0], SHUT_RD);
        waitpid(pid, &status, 0);
    }
    close(ends[0]);
    *succeeded = status == 0;
    return error;
}

static WorkerEnd wait_for(pid_t worker, const sigset_t *signals, uint64_t milliseconds, int *status)
{
    struct timeval patience = {(time_t)(milliseconds / 1000),
                               (int)(milliseconds % 1000) * 1000 + 1};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = patience}, NULL);
    int ending = 0;
    do {
        int received = 0;
        if (sigwait(signals, &received) != 0 || received != SIGCHLD) {
            kill(worker, SIGKILL);
            return received == SIGALRM ? WORKER_LATE : WORKER_INTERRUPTED;
        }
    } while (waitpid(worker, &ending, WNOHANG) != worker);
    *status = WEXITSTATUS(ending);
    return WIFEXITED(ending) ? WORKER_EXITED : WORKER_DIED;
}

static void ignore_signal(int number)
{
    (void)number;
}

WorkerEnd process_supervise(void (*work)(void *), void *context, uint64_t milliseconds, int *status)
{
    static const int harmless[] = {SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    sigset_t signals, before;
    sigfillset(&signals);
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        sigdelset(&signals, harmless[i]);
    sigprocmask(SIG_BLOCK, &signals, &before);
    /* Either may have been inherited as ignored, and a system may discard a signal that is. */
    signal(SIGCHLD, ignore_signal);
    signal(SIGALRM, ignore_signal);

    pid_t worker = fork();
    if (worker != 0)
        return worker < 0 ? WORKER_UNSTARTED : wait_for(worker, &signals, milliseconds, status);
    sigprocmask(SIG_SETMASK, &before, NULL);
    work(context);
    _exit(0);
}
