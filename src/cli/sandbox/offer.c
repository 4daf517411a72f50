/* The sandbox's side of cli/sandbox.h. */
#include <pthread.h>

#include "cli/sandbox.h"
#include "cli/sandbox/grants.h"
#include "mcp/run/run.h"

static RunRequest base;
static Grants grants = {&base};
static McpSetup *served;

Str cli_sandbox_fault(SandboxSettings settings)
{
    return sandbox_settle(cli_arena(), &settings);
}

const Option *cli_mcp_grants(void)
{
    return grants_options(&grants, NULL);
}

void cli_mcp_offer_runs(McpSetup *setup)
{
    grants_settle(&grants);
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
