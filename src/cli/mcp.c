/* `stile mcp`. */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/sandbox.h"
#include "mcp/server.h"
#include "os/signals.h"

/* The watcher outlives the command's own frame. */
static McpServer server;
static McpSetup setup;

/* Called on any thread, so it keeps off the process's arena. */
static void warn_of_log(Str message)
{
    dprintf(STANDARD_ERROR, "stile: %.*s\n", STR_ARG(message));
}

/* When we are told to stop or the client has gone, runs are cancelled, and so still logged. */
static void *watch(void *unused)
{
    (void)unused;
    int number = signals_await_ending();
    mcp_server_abort(&server);
    cli_mcp_end_runs();
    _Exit(number ? 128 + number : 0);
}

int cli_mcp(const Args *args)
{
    setup = (McpSetup){.agent = args->agent, .task = args->task, .on_log_error = warn_of_log};
    cli_mcp_set_up(&setup, args);
    /* Findings quote scripts, so a client that was granted no file has none read for it. */
    if (args->place.workspace.len || args->place.cwd.len || args->place.home.len ||
        args->place.platform)
        setup.check = (SessionOptions){cli_place(args)};

    if (file_is_terminal(STANDARD_INPUT))
        cli_warn("waiting for an MCP client's messages on standard input");
    pthread_t watcher;
    int error = signals_hold_endings();
    if (error || (error = mcp_server_start(&server, &setup, STANDARD_OUTPUT)) ||
        (error = pthread_create(&watcher, NULL, watch, NULL)))
        cli_fail("cannot start the server: %s", strerror(error));
    pthread_detach(watcher);

    LineReader reader = lines_open(STANDARD_INPUT, LIMIT_MESSAGE_BYTES);
    while (lines_next(&reader))
        mcp_server_take(&server, &reader);
    lines_release(&reader);
    error = mcp_server_finish(&server);
    cli_mcp_end_runs();
    if (reader.error)
        cli_fail("cannot read standard input: %s", strerror(reader.error));
    if (error && error != EPIPE)
        cli_fail("cannot write to standard output: %s", strerror(error));
    return 0;
}
