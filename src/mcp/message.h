/* A client's message, once it has been read. */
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
