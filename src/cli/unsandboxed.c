/* What a build without the sandbox has in place of cli/sandbox/. */
#include "cli/sandbox.h"

const CliCommand cli_sandbox_commands[] = {
    {"stile run"}, {"stile session"}, {"stile doctor"}, {"stile drill"}, {0}};

Str cli_sandbox_fault(SandboxSettings settings)
{
    (void)settings;
    return (Str){0};
}

void cli_mcp_set_up(McpSetup *setup, const Args *args)
{
    setup->policy = cli_load_policy(args);
    setup->log = cli_audit_log(args, setup->policy);
    setup->check.place = cli_place(args);
}

void cli_mcp_end_runs(void)
{
}
