/* The parts of `stile hook`. */
#pragma once

#include "cli/cli.h"
#include "hook/agents.h"

/* Fails on a name that is no agent's. */
static inline const Agent *hook_agent_named(Str name)
{
    const Agent *agent = agent_named(name);
    return agent ? agent : &table_agents[cli_choose("agent", name, agent_names(cli_arena()))];
}

#define APPROVE_HELP "Skip the agent's own prompt for commands that provably only read"

int hook_install(int argc, char **argv);
int hook_uninstall(int argc, char **argv);
int hook_status(int argc, char **argv);
