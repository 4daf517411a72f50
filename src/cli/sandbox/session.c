/* `stile session`. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "cli/sandbox/grants.h"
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

static void configure(RunRequest *base, int argc, char **argv)
{
    Grants grants = {base};
    Str language = STR("python");
    const Option options[] = {
        {"lang", "NAME", "The language of requests that name none (default python)",
         .text = &language},
        {"dry-run", NULL, "List what each step would change in the workspace, and keep none of it",
         .flag = &base->io.dry_run},
        {0},
    };
    const Usage usage = {
        .name = "session",
        .about =
            "Keeps one sandbox, with a Python and a shell that remember. Reads a JSON request\n"
            "from each line, judges its code with what earlier steps defined, runs it if it\n"
            "is allowed, and answers with a line of JSON. --timeout is for each step, and\n"
            "SIGUSR1 interrupts one. The end of input ends the sandbox.",
        .examples =
            "printf '%s\\n' '{\"code\":\"x = 41\"}' '{\"code\":\"x + 1\"}' | stile session\n"
            "stile session --write analysis --memory 2G < steps.jsonl",
        .options = grants_options(&grants, options),
        .common = WITH_POLICY | WITH_LOG,
        .formats = "json",
    };
    Args args = cli_parse(&usage, argc, argv);
    grants_settle(&grants);
    base->request.language = language_from_name(language);
    if (base->request.language == LANG_UNKNOWN)
        cli_fail("--lang takes python, bash, sh, javascript or markdown, not '%s'", language.ptr);
    base->policy = cli_load_policy(&args);
    base->log = cli_audit_log(&args, base->policy);
    base->agent = args.agent;
    base->task = args.task;
}

int cli_session(int argc, char **argv)
{
    RunRequest base = {.source = "session"};
    configure(&base, argc, argv);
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
