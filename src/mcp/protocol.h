/* MCP's messages, on buffers: the revisions with a handshake, and the stateless one. Nothing here
 * judges or runs code. All of it jumps if the arena runs out. */
#pragma once

#include "base/json.h"
#include "base/source.h"
#include "value/platform.h"

typedef enum {
    MCP_REPLY,  /* send `reply`, unless it is empty */
    MCP_CHECK,  /* check_code */
    MCP_RUN,    /* run_code */
    MCP_CANCEL, /* stop the request with this `id` */
} McpKind;

/* A client's message, once it has been read. */
typedef struct {
    McpKind kind;
    Str id;         /* as JSON, spelt in one way; empty if it is not known */
    bool stateless; /* the request names its revision, and is answered in that */
    Str client;     /* the client's name, if this message gives it */
    Str reply;
    Str code;
    Language language;
    Platform platform;
    bool reset; /* start the interpreters afresh first */
} McpMessage;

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
