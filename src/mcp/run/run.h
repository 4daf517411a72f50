/* The tool run_code: the steps of one live session. */
#pragma once

#include "live/live.h"
#include "mcp/check.h"

typedef struct {
    Live *live;
    /* If no limit was chosen, the time that a call has, waiting included; else 0. */
    uint64_t patience;
} McpRunner;

/* Gives `setup` the tool, and the policy and log of `base`, which each step starts from. Has
 * check_code judge for the sandbox. Returns why it cannot be used, or the empty string; it may
 * jump. */
Str mcp_offer_runs(Arena *arena, McpSetup *setup, RunRequest *base);
/* Ends the sandbox, once no call is running. */
void mcp_end_runs(McpSetup *setup);
