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
