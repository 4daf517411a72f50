#include "mcp/server.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "os/alarm.h"
#include "os/file.h"
#include "os/process.h"

enum { WORKER_STACK_BYTES = 8 * MIB };

/* One message, from when it is read until it is answered. */
struct Job {
    Job *next;
    Arena arena;
    McpMessage message;
    Str reply;
    Str last_resort; /* the reply if memory runs out */
    uint64_t arrival;
    Alarm cancel;
    bool running, cancelled;
};

static void send_line(McpServer *server, Str line)
{
    pthread_mutex_lock(&server->writing);
    if (!server->write_error)
        server->write_error = file_write_fd(server->output, line);
    pthread_mutex_unlock(&server->writing);
}

static void job_free(Job *job)
{
    alarm_close(&job->cancel);
    arena_release(&job->arena);
    free(job);
}

/* These two need the lock. */

static void unlist(McpServer *server, const Job *job)
{
    Job **link = &server->jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    pthread_cond_broadcast(&server->changed);
}

/* Every job, if `id` is NULL. One that is still waiting never starts. */
static void cancel(McpServer *server, const Str *id)
{
    for (Job *job = server->jobs, *next; job; job = next) {
        next = job->next;
        if (id && !str_equal(job->message.id, *id))
            continue;
        if (job->running) {
            job->cancelled = true;
            alarm_ring(&job->cancel);
        } else {
            unlist(server, job);
            job_free(job);
        }
    }
}

/* NULL when there will be no more. */
static Job *claim(McpServer *server)
{
    pthread_mutex_lock(&server->lock);
    Job *job;
    while (!(job = server->jobs) && !server->closing)
        pthread_cond_wait(&server->changed, &server->lock);
    if (job)
        job->running = true;
    pthread_mutex_unlock(&server->lock);
    return job;
}

static void *work(void *context)
{
    McpServer *server = context;
    for (Job *job; (job = claim(server));) {
        Str reply = server->setup->run_code(&job->arena, server->setup, &job->message,
                                            clock_steady() - job->arrival, job->cancel.readable);
        pthread_mutex_lock(&server->lock);
        unlist(server, job);
        pthread_mutex_unlock(&server->lock);
        if (!job->cancelled)
            send_line(server, reply.len ? reply : job->last_resort);
        job_free(job);
    }
    return NULL;
}

/* Hands the job over, or else returns why not. */
static const char *enqueue(McpServer *server, Job *job)
{
    job->arrival = clock_steady();
    if (alarm_open(&job->cancel) != 0)
        return "the server is out of file descriptors; nothing was run";
    pthread_mutex_lock(&server->lock);
    size_t pending = 0;
    Job **end = &server->jobs;
    for (; *end; end = &(*end)->next)
        pending++;
    const char *refusal = server->aborted                ? "the server is stopping; nothing was run"
                          : pending >= LIMIT_MCP_PENDING ? "too many calls wait; nothing was run"
                                                         : NULL;
    if (!refusal) {
        *end = job;
        pthread_cond_broadcast(&server->changed);
    }
    pthread_mutex_unlock(&server->lock);
    return refusal;
}

/* Returns whether a worker now owns the job. If not, its reply is to be sent. */
static bool dispatch(McpServer *server, Job *job, const LineReader *reader)
{
    Arena *arena = &job->arena;
    McpMessage *message = &job->message;
    if (reader->too_long) {
        job->reply = mcp_error(arena, message, MCP_INVALID_REQUEST, STR("the message is too long"));
        return false;
    }
    *message = mcp_read(arena, str_copy(arena, reader->line), server->setup->sandbox);
    if (message->client.len && !message->stateless)
        snprintf(server->client, sizeof server->client, "%.*s", STR_ARG(message->client));
    if (!message->client.len)
        message->client = str_copy(arena, str_of(server->client));
    job->last_resort = mcp_error(arena, message, MCP_INTERNAL_ERROR, STR("out of memory"));

    const char *refusal;
    switch (message->kind) {
    case MCP_REPLY:
        job->reply = message->reply;
        break;
    case MCP_CHECK:
        job->reply = mcp_check_code(arena, server->setup, message);
        job->reply = job->reply.len ? job->reply : job->last_resort;
        break;
    case MCP_RUN:
        if (!(refusal = enqueue(server, job)))
            return true;
        job->reply = mcp_result(arena, message, &(McpResult){str_of(refusal), .failed = true});
        break;
    case MCP_CANCEL:
        pthread_mutex_lock(&server->lock);
        cancel(server, &message->id);
        pthread_mutex_unlock(&server->lock);
        break;
    }
    return false;
}

static bool dispatch_guarded(McpServer *server, Job *job, const LineReader *reader)
{
    jmp_buf exhausted;
    job->arena = arena_make(LIMIT_MESSAGE_MEMORY, &exhausted);
    if (setjmp(exhausted)) {
        job->reply = job->last_resort;
        return false;
    }
    return dispatch(server, job, reader);
}

void mcp_server_take(McpServer *server, const LineReader *reader)
{
    const Str no_memory = STR("{\"jsonrpc\":\"2.0\",\"id\":null,"
                              "\"error\":{\"code\":-32603,\"message\":\"out of memory\"}}\n");
    Job *job = malloc(sizeof *job);
    if (!job) {
        send_line(server, no_memory);
        return;
    }
    *job = (Job){.last_resort = no_memory, .cancel = ALARM_NONE};
    if (!dispatch_guarded(server, job, reader)) {
        send_line(server, job->reply);
        job_free(job);
    }
}

int mcp_server_start(McpServer *server, const McpSetup *setup, int output)
{
    *server = (McpServer){setup, output, .writing = PTHREAD_MUTEX_INITIALIZER,
                          .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int error = pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    if (!error)
        error = pthread_create(&server->worker, &attributes, work, server);
    pthread_attr_destroy(&attributes);
    return error;
}

int mcp_server_finish(McpServer *server)
{
    pthread_mutex_lock(&server->lock);
    server->closing = true;
    pthread_cond_broadcast(&server->changed);
    pthread_mutex_unlock(&server->lock);
    pthread_join(server->worker, NULL);
    return server->write_error;
}

void mcp_server_abort(McpServer *server)
{
    pthread_mutex_lock(&server->lock);
    server->aborted = true;
    cancel(server, NULL);
    while (server->jobs)
        pthread_cond_wait(&server->changed, &server->lock);
    pthread_mutex_unlock(&server->lock);
}
