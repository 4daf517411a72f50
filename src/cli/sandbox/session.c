/* `stile session`. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "cli/sandbox/commands.h"
#include "live/protocol.h"

static int interrupt_fd, no_input;
static volatile sig_atomic_t ending_signal;

/* Any of them interrupts the step, which is then still logged. All but one end the input too. */
static void on_signal(int number)
{
    int error = errno;
    if (number != SIGUSR1) {
        ending_signal = number;
        dup2(no_input, STDIN_FILENO);
    }
    eventfd_write(interrupt_fd, 1);
    errno = error;
}

static void listen_for_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1};
    if ((no_input = open("/dev/null", O_RDONLY | O_CLOEXEC)) < 0 ||
        (interrupt_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) < 0)
        cli_fail("cannot start the session: %s", strerror(errno));
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        /* One that is ignored, as under nohup, stays so. */
        struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTSTP, SIG_IGN); /* suspended, we could not enforce the limits */
}

int cli_session(const Args *args)
{
    RunRequest base = cli_run_options(args, "session");
    Str language = cli_option(args, "lang");
    base.request.language = language.len ? language_from_name(language) : LANG_PYTHON;
    if (base.request.language == LANG_UNKNOWN)
        cli_fail("--lang takes python, bash, sh, javascript or markdown, not '%s'", language.ptr);
    listen_for_signals();
    Conversation conversation = {live_new(&base), STDOUT_FILENO, interrupt_fd};
    Str error = conversation.live ? live_start(conversation.live) : STR("out of memory");
    if (error.len)
        cli_fail("%.*s", STR_ARG(error));
    if (isatty(STDIN_FILENO))
        cli_warn("waiting for requests, such as {\"code\": \"6 * 7\"}, one on each line");

    LineReader reader = lines_open(STDIN_FILENO, LIMIT_MESSAGE_BYTES);
    while (!conversation.error && lines_next(&reader)) {
        eventfd_t stale;
        eventfd_read(interrupt_fd, &stale);
        if (ending_signal)
            break;
        conversation_take(&conversation, &reader);
    }
    lines_release(&reader);
    live_free(conversation.live);
    if (ending_signal) { /* so that a calling shell sees what ended us */
        signal(ending_signal, SIG_DFL);
        raise(ending_signal);
    }
    if (reader.error)
        cli_fail("cannot read standard input: %s", strerror(reader.error));
    if (conversation.error)
        cli_fail("cannot answer: %s", strerror(conversation.error));
    return 0;
}
