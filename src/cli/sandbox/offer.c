/* The sandbox's side of cli/sandbox.h. */
#include <pthread.h>

#include "cli/sandbox.h"
#include "cli/sandbox/commands.h"
#include "mcp/run/run.h"

const CliCommand cli_sandbox_commands[] = {{"stile run", cli_run},
                                           {"stile session", cli_session},
                                           {"stile doctor", cli_doctor},
                                           {"stile drill", cli_drill},
                                           {0}};

static RunRequest base;
static McpSetup *served;

Str cli_sandbox_fault(SandboxSettings settings)
{
    return sandbox_settle(cli_arena(), &settings);
}

void cli_mcp_set_up(McpSetup *setup, const Args *args)
{
    base = cli_run_options(args, "mcp");
    served = setup;
    Str error = mcp_offer_runs(cli_arena(), setup, &base);
    if (error.len)
        cli_fail("%.*s", STR_ARG(error));
}

static void end_runs(void)
{
    mcp_end_runs(served);
}

void cli_mcp_end_runs(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, end_runs);
}
