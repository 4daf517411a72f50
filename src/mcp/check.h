/* What a server is set up with, and the tool check_code. */
#pragma once

#include "audit/audit.h"
#include "mcp/protocol.h"

#define MCP_INPUT_NAME STR("<code>")

typedef struct McpSetup McpSetup;

struct McpSetup {
    const Policy *policy;
    AuditLog log;
    Str agent, task;      /* an empty `agent` means the client's name */
    SessionOptions check; /* where check_code judges */
    /* Told of a record that could not be written, on any thread. */
    void (*on_log_error)(Str message);

    /* These are zero where there is no sandbox, and so no run_code; see mcp/run/run.h. */
    Str sandbox; /* what a model should know of it */
    /* The reply to a call that arrived `waited` milliseconds ago; empty if the arena runs out. */
    Str (*run_code)(Arena *arena, const McpSetup *setup, const McpMessage *call, uint64_t waited,
                    int cancel_fd);
    void *runner;
};

/* The reply; empty if the arena runs out. */
Str mcp_check_code(Arena *arena, const McpSetup *setup, const McpMessage *call);

static inline Str mcp_agent(const McpSetup *setup, const McpMessage *call)
{
    return setup->agent.len ? setup->agent : call->client;
}
