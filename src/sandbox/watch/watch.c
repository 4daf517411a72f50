#include "sandbox/watch/watch.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

#include "os/process.h"
#include "sandbox/net/dns.h"
#include "sandbox/system.h"

static RunEnding check_limits(Watch *watch)
{
    const RunLimits *limits = &watch->job->settings.limits;
    Consumption used = meter_sample(&watch->meter, limits);
    if (used.memory > watch->peak_memory)
        watch->peak_memory = used.memory;
    if (used.cpu_milliseconds > watch->cpu_seen) {
        watch->cpu_milliseconds += used.cpu_milliseconds - watch->cpu_seen;
        watch->cpu_seen = used.cpu_milliseconds;
        watch->last_active = clock_steady();
    }
    if (used.processes > limits->processes)
        return END_PROCESSES;
    if (used.memory > limits->memory)
        return END_MEMORY;
    if (used.disk > limits->disk)
        return END_DISK;
    if (limits->cpu_milliseconds && watch->cpu_milliseconds > limits->cpu_milliseconds)
        return END_CPU;
    return END_NONE;
}

/* A sandbox that stays keeps its files where ending its processes is enough. */
static RunEnding relieve(Watch *watch, RunEnding passed, uint64_t now)
{
    const Resident *resident = watch->job->resident;
    if (!resident || !passed || passed == END_DISK) {
        watch->clearing_since = 0;
        return passed;
    }
    if (!watch->clearing_since) {
        watch->clearing_since = now;
        watch->cleared_for = passed;
        resident->clear(resident->context);
    }
    if (passed == END_CPU) /* which ending them does not give back */
        return END_NONE;
    return now - watch->clearing_since > LIMIT_CLEARING_MILLISECONDS ? passed : END_NONE;
}

static uint64_t sample_interval(const Watch *watch, uint64_t now)
{
    bool idle = watch->job->resident && now > watch->last_active + LIMIT_IDLE_MILLISECONDS;
    return idle ? LIMIT_IDLE_POLL_MILLISECONDS : LIMIT_POLL_MILLISECONDS;
}

static RunEnding read_status(Watch *watch)
{
    char text[8];
    int64_t status;
    ssize_t got = recv(watch->launch->control, text, sizeof text, MSG_DONTWAIT);
    if (got <= 0 || !str_to_int(str_trim((Str){text, (size_t)got}), &status))
        return END_BROKEN;
    watch->exit_code = (int)status;
    /* Code that the kernel's own cap stopped fails at once, before the next sample is due. */
    RunEnding passed = check_limits(watch);
    return passed ? passed : END_FINISHED;
}

/* Without this server, the record would hold only that some name was looked up. */
static void refuse_name(Watch *watch)
{
    unsigned char packet[512];
    char name[DNS_NAME_BYTES];
    struct sockaddr_storage asker;
    socklen_t size = sizeof asker;
    ssize_t got = recvfrom(watch->doors.fds[DOOR_NAMES], packet, sizeof packet, 0,
                           (struct sockaddr *)&asker, &size);
    size_t length = got > 0 ? dns_refuse(packet, (size_t)got, name) : 0;
    if (!length)
        return;
    attempts_add(watch->attempts, "resolve", str_of(name),
                 watch->proxy ? "only the proxy resolves names" : "no host is granted");
    sendto(watch->doors.fds[DOOR_NAMES], packet, length, 0, (struct sockaddr *)&asker, size);
}

static void accept_client(Watch *watch, size_t door)
{
    const Service *services = watch->launch->plan->network.services.items;
    int client = accept4(watch->doors.fds[door], NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (client >= 0)
        proxy_serve(watch->proxy, client,
                    door == DOOR_PROXY ? NULL : &services[door - DOOR_FIRST_SERVICE]);
}

static RunEnding serve(Watch *watch, int milliseconds)
{
    enum { NAMES, CANCEL, CONTROL, DRIVER, LISTENERS };
    struct pollfd fds[LISTENERS + DOOR_COUNT] = {
        [NAMES] = {watch->doors.fds[DOOR_NAMES], POLLIN},
        [CANCEL] = {cancel_fd_of(watch->job), POLLIN},
        [CONTROL] = {watch->launch->control, POLLIN},
        [DRIVER] = {watch->driver, POLLIN},
    };
    size_t listeners = 1 + watch->launch->plan->network.services.count;
    for (size_t i = 0; i < listeners; i++)
        fds[LISTENERS + i] = (struct pollfd){watch->doors.fds[DOOR_PROXY + i], POLLIN};
    if (poll(fds, LISTENERS + listeners, milliseconds) < 0)
        return errno == EINTR ? END_NONE : END_BROKEN;
    if (fds[NAMES].revents)
        refuse_name(watch);
    for (size_t i = 0; i < listeners; i++)
        if (fds[LISTENERS + i].revents)
            accept_client(watch, DOOR_PROXY + i);
    if (fds[CONTROL].revents || fds[DRIVER].revents)
        return read_status(watch);
    return fds[CANCEL].revents ? END_CANCELLED : END_NONE;
}

void *watch_main(void *argument)
{
    Watch *watch = argument;
    uint64_t start = clock_steady(), now = start;
    uint64_t deadline =
        watch->job->resident ? UINT64_MAX : start + watch->job->settings.limits.milliseconds;
    watch->last_active = start;
    uint64_t next_sample = start + LIMIT_POLL_MILLISECONDS;
    RunEnding ending =
        send(watch->launch->control, "\n", 1, MSG_NOSIGNAL) == 1 ? END_NONE : END_BROKEN;
    while (!ending) {
        ending = serve(watch, (int)((deadline < next_sample ? deadline : next_sample) - now));
        now = clock_steady();
        if (!ending && now >= deadline)
            ending = END_SECONDS;
        if (!ending && now >= next_sample) {
            ending = relieve(watch, check_limits(watch), now);
            next_sample = now + sample_interval(watch, now);
        }
    }
    process_kill(watch->driver);
    watch->ending = ending;
    watch->milliseconds = now - start;
    return NULL;
}
