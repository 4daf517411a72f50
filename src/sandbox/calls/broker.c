#include "sandbox/calls/broker.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/process.h"
#include "sandbox/calls/files.h"
#include "sandbox/calls/peers.h"
#include "sandbox/calls/sockets.h"
#include "sandbox/start/filter.h"
#include "sandbox/system.h"

enum { MOST_WAITING = 256, MOST_UNDELIVERED = 16, RETRY_MILLISECONDS = 2 };

/* Before Linux 5.19 a signal can interrupt a call that we have already made. The kernel then starts
 * it again, and it must have the first result, not EEXIST. */
typedef struct {
    Syscall call;
    SyscallAnswer answer;
} Undelivered;

struct Broker {
    BrokerJob job;
    Deputy deputy;
    int stop;
    pthread_t thread;
    bool has_thread, is_humble;
    Syscall waiting[MOST_WAITING];
    size_t waiting_count, undelivered_count;
    Undelivered undelivered[MOST_UNDELIVERED];
};

void broker_permit(int listener)
{
    Syscall call;
    if (caller_receive(listener, &call))
        caller_answer(listener, &call, (SyscallAnswer){ANSWER_CONTINUE});
}

static SyscallAnswer refuse(Broker *broker, const char *name, const char *reason)
{
    attempts_add(broker->job.attempts, "syscall", str_of(name), reason);
    return answer_with(EPERM);
}

/* Mapping /dev/zero makes shared memory too. */
static void note_mapping(Broker *broker, const Syscall *call)
{
    char path[64];
    struct stat file;
    snprintf(path, sizeof path, "/proc/%u/fd/%d", call->pid, (int)call->data.args[4]);
    if (call->data.args[3] & MAP_ANONYMOUS || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        mappings_expect(broker->job.mappings, call->data.args[1]);
}

static SyscallAnswer depute(Broker *broker, const Syscall *call, bool again)
{
    Deputy *deputy = &broker->deputy;
    jmp_buf exhausted;
    deputy->arena.exhausted = &exhausted;
    if (setjmp(exhausted))
        return answer_with(ENOMEM);
    return !broker->is_humble             ? answer_with(EPERM)
           : call->data.nr == SYS_connect ? socket_call_connect(deputy, call, again)
           : call->data.nr == SYS_bind    ? socket_call_bind(deputy, call)
                                          : file_call_make(deputy, call);
}

static SyscallAnswer decide(Broker *broker, const Syscall *call, bool again)
{
    const SyscallAnswer go_on = {ANSWER_CONTINUE};
    const char *const refused = "the sandbox refuses this system call";
    int number = call->data.nr;
    if (call->data.arch != filter_architecture)
        return refuse(broker, "a call of another architecture", refused);
    if (!again && (number == SYS_connect || number == SYS_sendto || number == SYS_sendmsg))
        peer_record(call, &broker->job.plan->network, broker->job.attempts);
    if (number == SYS_mmap)
        note_mapping(broker, call);
    if (number == SYS_sendto || number == SYS_sendmsg || number == SYS_mmap)
        return go_on;
    if (number == SYS_openat2) /* bubblewrap needs it; other programs fall back on openat() */
        return answer_with(ENOSYS);
    if (number == SYS_connect || number == SYS_bind || is_file_call(call))
        return broker->job.deputes ? depute(broker, call, again) : go_on;

    const char *name = filter_call_name(number);
    /* Each message of one can name another peer, so its peers cannot be checked. */
    if ((number == SYS_socket || number == SYS_socketpair) && (int)call->data.args[0] == AF_UNIX)
        return refuse(broker, name, "Unix datagram sockets are closed while a folder is granted");
    return refuse(broker, name ? name : "a call of another architecture", refused);
}

static void discard(SyscallAnswer *answer)
{
    if (answer->kind == ANSWER_FILE)
        fd_close(&answer->value);
}

/* A thread's next call is the same one again, or it has given that up. */
static bool take_undelivered(Broker *broker, const Syscall *call, SyscallAnswer *answer)
{
    for (size_t i = 0; i < MOST_UNDELIVERED; i++) {
        Undelivered *slot = &broker->undelivered[i];
        if (slot->call.pid != call->pid)
            continue;
        *answer = slot->answer;
        bool same = memcmp(&slot->call.data, &call->data, sizeof call->data) == 0;
        *slot = (Undelivered){0};
        if (!same)
            discard(answer);
        return same;
    }
    return false;
}

static void serve(Broker *broker, const Syscall *call, bool again)
{
    SyscallAnswer answer;
    if (!take_undelivered(broker, call, &answer))
        answer = decide(broker, call, again);
    for (size_t i = 0; i < DEPUTY_SPOTS; i++)
        spot_close(&broker->deputy.spots[i]);
    arena_release(&broker->deputy.arena);

    if (answer.kind == ANSWER_LATER && broker->waiting_count < MOST_WAITING) {
        broker->waiting[broker->waiting_count++] = *call;
        return;
    }
    if (answer.kind == ANSWER_LATER)
        answer = answer_with(EAGAIN);
    bool took_effect =
        answer.kind == ANSWER_FILE || (answer.kind == ANSWER_RESULT && !answer.value);
    if (caller_answer(broker->job.listener, call, answer) || !took_effect) {
        discard(&answer);
        return;
    }
    Undelivered *slot = &broker->undelivered[broker->undelivered_count++ % MOST_UNDELIVERED];
    discard(&slot->answer);
    *slot = (Undelivered){*call, answer};
}

static void retry_waiting(Broker *broker)
{
    size_t count = broker->waiting_count;
    broker->waiting_count = 0;
    for (size_t i = 0; i < count; i++) {
        Syscall call = broker->waiting[i];
        if (caller_is_waiting(broker->job.listener, &call))
            serve(broker, &call, true);
    }
}

/* Linux keeps capabilities for each thread, and a mask for new files once it is unshared. As the
 * owner of the sandbox's user namespace, the thread can still look into its processes. */
static bool become_humble(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    return unshare(CLONE_FS) == 0 && syscall(SYS_capset, &header, none) == 0;
}

static void *broker_main(void *argument)
{
    Broker *broker = argument;
    broker->is_humble = broker->job.deputes && become_humble();
    for (uint64_t retried = 0;;) {
        struct pollfd fds[] = {{broker->job.listener, POLLIN}, {broker->stop, POLLIN}};
        poll(fds, COUNT_OF(fds), broker->waiting_count ? RETRY_MILLISECONDS : -1);
        Syscall call;
        if (fds[1].revents)
            return NULL;
        if (fds[0].revents & POLLIN && caller_receive(broker->job.listener, &call))
            serve(broker, &call, false);
        if (broker->waiting_count && clock_steady() >= retried + RETRY_MILLISECONDS) {
            retry_waiting(broker);
            retried = clock_steady();
        }
    }
}

static int appoint_deputy(Arena *arena, Broker *broker)
{
    Deputy *deputy = &broker->deputy;
    const Plan *plan = broker->job.plan;
    struct stat status;
    deputy->root = process_file(broker->job.driver, "root", O_PATH | O_DIRECTORY);
    if (deputy->root < 0 || fstat(deputy->root, &deputy->root_status) != 0 ||
        fstatat(deputy->root, "proc", &status, 0) != 0)
        return errno;
    deputy->proc = status.st_dev;
    for (size_t i = 0; i < plan->scratch.count; i++)
        if (fstatat(deputy->root, plan->scratch.items[i].ptr + 1, &status, 0) == 0)
            PUSH(arena, &deputy->scratch, status.st_dev);
    const StrVec *granted = &plan->job->settings.read;
    for (size_t i = 0; i < granted->count; i++)
        if (stat(granted->items[i].ptr, &status) == 0)
            PUSH(arena, &deputy->granted, status);
    return 0;
}

int broker_start(Arena *arena, const BrokerJob *job, Broker **started)
{
    Broker *broker = *started = NEW(arena, Broker);
    broker->job = *job;
    broker->deputy = (Deputy){job->listener,
                              -1,
                              job->census,
                              .guard = job->guard,
                              .attempts = job->attempts,
                              .arena = arena_make(64 * MIB, NULL),
                              .spots = {{.folder = -1, .file = -1}, {.folder = -1, .file = -1}}};
    if ((broker->stop = eventfd(0, EFD_CLOEXEC)) < 0)
        return errno;
    int error = job->deputes ? appoint_deputy(arena, broker) : 0;
    if (!error)
        error = thread_start(&broker->thread, broker_main, broker);
    broker->has_thread = !error;
    return error;
}

void broker_stop(Broker *broker)
{
    if (!broker)
        return;
    if (broker->has_thread) {
        eventfd_write(broker->stop, 1);
        pthread_join(broker->thread, NULL);
    }
    for (size_t i = 0; i < MOST_UNDELIVERED; i++)
        discard(&broker->undelivered[i].answer);
    fd_close(&broker->stop);
    fd_close(&broker->deputy.root);
}
