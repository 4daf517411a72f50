/* `stile mcp`. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/limits.h"
#include "cli/sandbox/grants.h"
#include "mcp/run/run.h"
#include "mcp/server.h"

/* The watcher outlives the command's own frame. */
static McpServer server;
static McpSetup setup;
static int signal_fd;

/* Called on any thread, so it keeps off the process's arena. */
static void warn_of_log(Str message)
{
    dprintf(STDERR_FILENO, "stile: %.*s\n", STR_ARG(message));
}

static void end_runs(void)
{
    mcp_end_runs(&setup);
}

static void end_runs_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, end_runs);
}

/* When we are told to stop or the client has gone, runs are cancelled, and so still logged. */
static void *watch(void *unused)
{
    (void)unused;
    struct pollfd fds[] = {{signal_fd, POLLIN}, {STDOUT_FILENO}};
    while (poll(fds, COUNT_OF(fds), -1) < 0)
        continue;
    struct signalfd_siginfo caught;
    bool signalled = read(signal_fd, &caught, sizeof caught) == sizeof caught;
    mcp_server_abort(&server);
    end_runs_once();
    _exit(signalled ? 128 + (int)caught.ssi_signo : 0);
}

static void hold_signals(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaddset(&signals, endings[i]);
    }
    sigprocmask(SIG_BLOCK, &signals, NULL);
    if ((signal_fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK)) < 0)
        cli_fail("cannot start the server: %s", strerror(errno));
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTSTP, SIG_IGN); /* suspended, we could not enforce a run's limits */
}

static void configure(int argc, char **argv)
{
    RunRequest base = {0};
    Grants grants = {&base};
    const Usage usage = {
        .name = "mcp",
        .about = "Serves the tools check_code and run_code to an MCP client, over stdio. run_code\n"
                 "keeps one sandbox, whose Python and shell remember; a call has 50 s by default.\n"
                 "Both judge code as the sandbox would see it; with --workspace, --cwd or --home,\n"
                 "check_code judges it for that place instead.",
        .examples = "claude mcp add stile -- stile mcp\n"
                    "stile mcp --write ~/analysis --allow-host pypi.org --timeout 30",
        .options = grants_options(&grants, NULL),
        .common = WITH_POLICY | WITH_PLACE | WITH_LOG,
    };
    Args args = cli_parse(&usage, argc, argv);
    grants_settle(&grants);
    setup = (McpSetup){cli_load_policy(&args), .agent = args.agent, .task = args.task,
                       .on_log_error = warn_of_log};
    setup.log = cli_audit_log(&args, setup.policy);
    Str error = mcp_offer_runs(cli_arena(), &setup, &base);
    if (error.len)
        cli_fail("%.*s", STR_ARG(error));

    /* Findings quote scripts, so a client that was granted no file has none read for it. */
    if (args.place.workspace.len || args.place.cwd.len || args.place.home.len)
        setup.check = (SessionOptions){cli_place(&args)};
}

int cli_mcp(int argc, char **argv)
{
    configure(argc, argv);
    if (isatty(STDIN_FILENO))
        cli_warn("waiting for an MCP client's messages on standard input");
    hold_signals();
    pthread_t watcher;
    int error = mcp_server_start(&server, &setup, STDOUT_FILENO);
    if (error || (error = pthread_create(&watcher, NULL, watch, NULL)))
        cli_fail("cannot start the server: %s", strerror(error));
    pthread_detach(watcher);

    LineReader reader = lines_open(STDIN_FILENO, LIMIT_MESSAGE_BYTES);
    while (lines_next(&reader))
        mcp_server_take(&server, &reader);
    lines_release(&reader);
    error = mcp_server_finish(&server);
    end_runs_once();
    if (reader.error)
        cli_fail("cannot read standard input: %s", strerror(reader.error));
    if (error && error != EPIPE)
        cli_fail("cannot write to standard output: %s", strerror(error));
    return 0;
}
