/* The MCP server. Code runs on another thread, call by call, so that a cancellation can be read
 * meanwhile; all else is answered at once. Nothing here jumps. */
#pragma once

#include <pthread.h>

#include "mcp/check.h"
#include "os/lines.h"

typedef struct Job Job;

typedef struct {
    const McpSetup *setup;
    int output;
    char client[128]; /* from the handshake */

    pthread_mutex_t writing;
    int write_error;

    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t changed;
    Job *jobs; /* running or waiting, in the order of arrival */
    bool closing, aborted;
    pthread_t worker;
} McpServer;

/* Replies go to `output`. Returns 0 or an errno value. */
int mcp_server_start(McpServer *server, const McpSetup *setup, int output);
/* Deals with the reader's present line. For one thread. */
void mcp_server_take(McpServer *server, const LineReader *reader);
/* Answers the calls that are left, and ends the thread. Returns why a reply was lost, or 0. */
int mcp_server_finish(McpServer *server);
/* From any thread: cancels every call, and returns once no code is running and all is logged. */
void mcp_server_abort(McpServer *server);
