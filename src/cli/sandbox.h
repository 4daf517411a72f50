/* What other commands ask of the sandbox. A build without it has unsandboxed.c instead. */
#pragma once

#include "cli/cli.h"
#include "mcp/check.h"

extern const CliCommand cli_sandbox_commands[];

/* Why a run with these settings would fail on this machine, or the empty string. */
Str cli_sandbox_fault(SandboxSettings settings);

/* The server's policy and log and, with the sandbox, the tool run_code. Fails on a bad grant. */
void cli_mcp_set_up(McpSetup *setup, const Args *args);
/* Ends the server's sandbox. Any thread may call it, more than once. */
void cli_mcp_end_runs(void);
