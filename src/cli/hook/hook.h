/* The parts of `stile hook`. */
#pragma once

#include "cli/cli.h"
#include "hook/agents.h"

/* Fails on a name that is no agent's. */
static inline const Agent *hook_agent_named(Str name)
{
    return agent_at(cli_choose("agent", name, AGENT_NAMES));
}

int hook_install(int argc, char **argv);
int hook_uninstall(int argc, char **argv);
int hook_status(int argc, char **argv);
