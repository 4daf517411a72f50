/* What other commands ask of the sandbox. A build without it has unsandboxed.c instead. */
#pragma once

#include "cli/cli.h"
#include "mcp/check.h"

/* Why a run with these settings would fail on this machine, or the empty string. */
Str cli_sandbox_fault(SandboxSettings settings);
/* The options that limit MCP's runs and grant them things; they last as long as the process. */
const Option *cli_mcp_grants(void);
/* Gives the server the tool run_code, with those grants. Fails if they are bad. */
void cli_mcp_offer_runs(McpSetup *setup);
/* Ends the server's sandbox. Any thread may call it, more than once. */
void cli_mcp_end_runs(void);
