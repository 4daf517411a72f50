/* The commands that need the sandbox. */
#pragma once

#include "cli/cli.h"
#include "runner/runner.h"

CommandRunner cli_run, cli_session, cli_doctor, cli_drill;

/* What the options that `run`, `session` and `mcp` share ask for. Fails on a bad limit or policy.
 */
RunRequest cli_run_options(const Args *args, const char *source);
