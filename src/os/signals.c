#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "base/arena.h"

static sigset_t held;
static int notices[2];

static void notice(int number)
{
    ssize_t written = write(notices[1], &(char){(char)number}, 1);
    (void)written; /* a full pipe already holds a notice */
}

int signals_hold_endings(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    if (pipe(notices) != 0)
        return errno;
    for (size_t i = 0; i < COUNT_OF(notices); i++) {
        fcntl(notices[i], F_SETFD, FD_CLOEXEC);
        fcntl(notices[i], F_SETFL, O_NONBLOCK);
    }
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaddset(&held, endings[i]);
            sigaction(endings[i], &(struct sigaction){.sa_handler = notice}, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTSTP, SIG_IGN);
    return pthread_sigmask(SIG_BLOCK, &held, NULL);
}

int signals_await_ending(void)
{
    pthread_sigmask(SIG_UNBLOCK, &held, NULL);
    struct pollfd fds[] = {{notices[0], POLLIN}, {STDOUT_FILENO}};
    while (poll(fds, COUNT_OF(fds), -1) < 0)
        continue;
    char number = 0;
    return read(notices[0], &number, 1) == 1 ? number : 0;
}
