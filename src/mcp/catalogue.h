/* The tools as a model sees them: their descriptions and their arguments. */
#pragma once

#include "mcp/message.h"

#define MCP_CHECK_TOOL "check_code"
#define MCP_RUN_TOOL "run_code"

extern const char mcp_instructions[];

/* Adds `tools` to an open object. `sandbox` ends the description of run_code. */
void mcp_tools_field(Buf *out, Str sandbox);
/* Fills in `code` and `language`. Returns what is wrong, or the empty string. */
Str mcp_read_arguments(Arena *arena, const Json *arguments, McpMessage *call);
