#include "live/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/limits.h"
#include "sandbox/start/launch.h"
#include "sandbox/system.h"

_Static_assert(SANDBOX_FIRST_CHANNEL == 4 && REPL_COUNT <= 5, "keeper.sh knows descriptors 4 to 9");

enum { CHUNK_BYTES = 16 * KIB };

/* Reads are bounded by this, since a writer may never pause. */
static size_t bytes_waiting(int fd)
{
    int count = 0;
    return ioctl(fd, FIONREAD, &count) == 0 && count > 0 ? (size_t)count : 0;
}

static void read_waiting(int fd, Capture *into)
{
    char chunk[CHUNK_BYTES];
    for (size_t left = bytes_waiting(fd); left;) {
        size_t size = left < sizeof chunk ? left : sizeof chunk;
        ssize_t got = into ? read(fd, chunk, size) : recv(fd, chunk, size, MSG_DONTWAIT);
        if (got <= 0)
            return;
        if (into)
            capture_add(into, (Str){chunk, (size_t)got});
        left -= (size_t)got;
    }
}

void keeper_read(Keeper *keeper, Stream stream)
{
    read_waiting(keeper->ports.output[stream], &keeper->output[stream]);
}

void channel_discard(int channel)
{
    read_waiting(channel, NULL);
}

static void *read_between_steps(void *context)
{
    Keeper *keeper = context;
    for (;;) {
        struct pollfd fds[] = {{keeper->ports.output[STREAM_OUT], POLLIN},
                               {keeper->ports.output[STREAM_ERR], POLLIN},
                               {keeper->line}};
        poll(fds, COUNT_OF(fds), -1);
        if ((fds[0].revents | fds[1].revents | fds[2].revents) & ~POLLIN)
            return NULL;
        pthread_mutex_lock(&keeper->reading);
        keeper_read(keeper, STREAM_OUT);
        keeper_read(keeper, STREAM_ERR);
        pthread_mutex_unlock(&keeper->reading);
    }
}

/* The supervisor's thread calls this too, which a single short write makes safe. */
static void order_clearing(void *context)
{
    Str order = STR("clear\n");
    send(((Keeper *)context)->line, order.ptr, order.len, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static bool connect_pair(int *ours, int *theirs)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    *ours = ends[0];
    *theirs = ends[1];
    return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0;
}

static bool connect_all(Keeper *keeper)
{
    int on = 1;
    bool made = connect_pair(&keeper->line, &keeper->far_ends[0]) &&
                setsockopt(keeper->line, SOL_SOCKET, SO_PASSCRED, &on, sizeof on) == 0;
    for (size_t i = 0; made && i < REPL_COUNT; i++) {
        made = connect_pair(&keeper->seats[i].channel, &keeper->seats[i].far_end);
        keeper->far_ends[1 + i] = keeper->seats[i].far_end;
    }
    return made;
}

/* Returns 0 or an errno value; or -1, if `outcome` has the reason. */
static int start(Keeper *keeper, Outcome *outcome)
{
    if (!connect_all(keeper))
        return errno;
    keeper->box = sandbox_start(&keeper->arena, &keeper->job, outcome);
    fd_close(&keeper->far_ends[0]);
    if (!keeper->box)
        return -1;
    keeper->ports = sandbox_ports(keeper->box);
    int error = thread_start(&keeper->reader, read_between_steps, keeper);
    keeper->has_reader = !error;
    return error;
}

Keeper *keeper_start(const SandboxSettings *settled, const RunIo *io, char *error, size_t size)
{
    Keeper *keeper = malloc(sizeof *keeper);
    if (!keeper) {
        snprintf(error, size, "out of memory");
        return NULL;
    }
    *keeper = (Keeper){
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .output = {{settled->limits.output}, {settled->limits.output}},
        .arena = arena_make(SIZE_MAX / 2, NULL),
        .job = {.settings = *settled, .io = *io, .resident = &keeper->resident},
        .resident = {repl_files, repl_file_count, keeper->far_ends, COUNT_OF(keeper->far_ends),
                     order_clearing, keeper},
        .line = -1,
        .far_ends = {-1},
    };
    keeper->job.io.cancel_fd = 0; /* a step is what gets cancelled */
    for (size_t i = 0; i < REPL_COUNT; i++)
        keeper->seats[i] = (Seat){-1, -1, -1};
    Outcome outcome;
    int failure = start(keeper, &outcome);
    if (!failure)
        return keeper;
    if (failure < 0)
        snprintf(error, size, "%.*s", STR_ARG(outcome.error));
    else
        snprintf(error, size, "cannot start the sandbox: %s", error_text(failure));
    keeper_free(keeper);
    return NULL;
}

bool keeper_is_gone(const Keeper *keeper)
{
    struct pollfd fds[] = {{keeper->line}, {keeper->ports.ended, POLLIN}};
    return keeper->stopped || poll(fds, COUNT_OF(fds), 0) > 0;
}

void keeper_stop(Keeper *keeper)
{
    if (keeper->stopped)
        return;
    keeper->stopped = true;
    shutdown(keeper->line, SHUT_RDWR);
    if (keeper->has_reader)
        pthread_join(keeper->reader, NULL);
    if (keeper->box)
        sandbox_stop(keeper->box);
}

void keeper_free(Keeper *keeper)
{
    if (!keeper)
        return;
    keeper_stop(keeper);
    sandbox_end(keeper->box);
    fd_close(&keeper->line);
    fd_close(&keeper->far_ends[0]);
    for (size_t i = 0; i < REPL_COUNT; i++) {
        fd_close(&keeper->seats[i].channel);
        fd_close(&keeper->seats[i].far_end);
        fd_close(&keeper->seats[i].process);
    }
    capture_clear(&keeper->output[STREAM_OUT]);
    capture_clear(&keeper->output[STREAM_ERR]);
    arena_release(&keeper->arena);
    free(keeper);
}

typedef struct {
    bool heard;
    int64_t status;
    pid_t sender;
} Acknowledgement;

static Acknowledgement hear(int line)
{
    char text[8];
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(struct ucred))];
    } control;
    struct msghdr message = {.msg_iov = &(struct iovec){text, sizeof text},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    Acknowledgement answer = {0};
    ssize_t got = fd_wait(line, LIMIT_START_MILLISECONDS) ? recvmsg(line, &message, 0) : 0;
    if (got <= 0 || !CMSG_FIRSTHDR(&message))
        return answer;
    struct ucred sender;
    memcpy(&sender, CMSG_DATA(&control.header), sizeof sender);
    answer.sender = sender.pid;
    answer.heard = str_to_int(str_trim((Str){text, (size_t)got}), &answer.status);
    return answer;
}

/* A keeper that does not answer cannot be relied on to kill anything, so its sandbox is ended. */
static Acknowledgement give_order(Keeper *keeper, const char *order, size_t slot)
{
    char text[512];
    int length = snprintf(text, sizeof text, "%s %zu %" PRId64 " %s\n", order, slot,
                          keeper->newest_process, repls[slot].command);
    bool sent =
        !keeper->stopped && send(keeper->line, text, (size_t)length, MSG_NOSIGNAL) == length;
    Acknowledgement answer = sent ? hear(keeper->line) : (Acknowledgement){0};
    if (!answer.heard)
        shutdown(keeper->line, SHUT_RDWR);
    return answer;
}

bool keeper_seat(Keeper *keeper, size_t slot)
{
    Seat *seat = &keeper->seats[slot];
    channel_discard(seat->channel);
    channel_discard(seat->far_end);
    fcntl(seat->far_end, F_SETFL, 0);
    Acknowledgement started = give_order(keeper, "start", slot);
    if (!started.heard || (seat->process = process_open(started.sender)) < 0)
        return false;

    char text[32];
    struct pollfd fds[] = {{seat->channel, POLLIN}, {seat->process, POLLIN}};
    TEMP_FAILURE_RETRY(poll(fds, COUNT_OF(fds), LIMIT_START_MILLISECONDS));
    ssize_t got = recv(seat->channel, text, sizeof text, 0);
    Str line = {text, got > 0 ? (size_t)got : 0};
    return str_take(&line, STR("ready ")) && str_to_int(str_trim(line), &keeper->newest_process);
}

void keeper_interrupt(Keeper *keeper, size_t slot, bool insist)
{
    give_order(keeper, insist ? "insist" : "interrupt", slot);
}

int keeper_unseat(Keeper *keeper, size_t slot)
{
    Acknowledgement ended = give_order(keeper, "end", slot);
    fd_close(&keeper->seats[slot].process);
    return ended.heard ? (int)ended.status : EXIT_KILLED;
}

void keeper_clear(Keeper *keeper)
{
    order_clearing(keeper);
    give_order(keeper, "answer", 0); /* which comes once the clearing is done */
    for (size_t i = 0; i < REPL_COUNT; i++)
        if (keeper->seats[i].process >= 0)
            keeper_unseat(keeper, i);
}
