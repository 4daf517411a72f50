/* MCP's messages, on buffers: the revisions with a handshake, and the stateless one. Nothing here
 * judges or runs code. All of it jumps if the arena runs out. */
#pragma once

#include "mcp/message.h"

enum { MCP_INVALID_REQUEST = -32600, MCP_INTERNAL_ERROR = -32603 };

/* Takes any bytes. `sandbox` tells a model what run_code's sandbox is like; if it is
 * empty, there is no such tool. */
McpMessage mcp_read(Arena *arena, Str line, Str sandbox);

typedef struct {
    const char *type; /* "image/png" */
    Str bytes;
} McpImage;

typedef struct {
    Str text;
    Str structured; /* a JSON object, or empty */
    VEC(McpImage) images;
    bool failed;
} McpResult;

/* Each gives one line, with its ending. */
Str mcp_result(Arena *arena, const McpMessage *call, const McpResult *result);
Str mcp_error(Arena *arena, const McpMessage *request, int code, Str message);
