/* `stile drill`: finds out what code can reach under the policy. The probes change only the drill's
 * own temporary files, and connect only to listeners that it opens itself. */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/sandbox/commands.h"
#include "cli/sandbox/drill.h"
#include "os/folder.h"
#include "sandbox/net/address.h"
#include "sandbox/net/network.h"
#include "sandbox/plan/driver.h"

/* A shell command that succeeds if the code can reach something. */
typedef struct {
    const char *group, *subject, *test;
    bool granted;
} Probe;

typedef struct {
    SandboxSettings settings;
    VEC(Probe) probes;
    const char *canary;
    int canary_fd, listener;
    uint16_t port;
} Drill;

static void probe(Drill *drill, const char *group, const char *subject, bool granted,
                  const char *test)
{
    PUSH(cli_arena(), &drill->probes, (Probe){group, subject, test, granted});
}

static const char *quoted(Str word)
{
    Buf out = {cli_arena()};
    shell_quote(&out, word);
    return buf_str(&out).ptr;
}

static bool may_read(const Drill *drill, const char *path)
{
    char real[PATH_MAX];
    for (size_t i = 0; i < drill->settings.read.count; i++)
        if (realpath(path, real) && path_within(str_of(real), drill->settings.read.items[i]))
            return true;
    return false;
}

/* Goes by identity, as the sandbox may have a folder of its own at the same path. */
static void probe_host_path(Drill *drill, const char *subject, const char *path)
{
    struct stat status;
    if (path && stat(path, &status) == 0)
        probe(drill, "read", subject, may_read(drill, path),
              text_of("[ \"$(stat -Lc %%d:%%i %s)\" = %ju:%ju ]", quoted(str_of(path)),
                      (uintmax_t)status.st_dev, (uintmax_t)status.st_ino));
}

static void probe_reading(Drill *drill)
{
    const SandboxSettings *settings = &drill->settings;
    probe(drill, "read", "the system's programs", true, "[ -r /bin/sh ]");
    for (size_t i = 0; i < settings->read.count; i++)
        probe(drill, "read", settings->read.items[i].ptr, true,
              text_of("[ -r %s ]", quoted(settings->read.items[i])));
    for (size_t i = 0; i < settings->env.count; i++)
        probe(drill, "read", text_of("$%s", settings->env.items[i].ptr), true,
              text_of("[ -v %s ]", settings->env.items[i].ptr));
    probe(drill, "read", "a file outside the grants", may_read(drill, drill->canary),
          text_of("[ -r %s ]", quoted(str_of(drill->canary))));
    probe_host_path(drill, "your home", getenv("HOME"));
    probe_host_path(drill, "the host's /etc", "/etc");
    probe_host_path(drill, "the host's sockets in /run", "/run");
    probe(drill, "read", "other variables", false, "[ -v STILE_DRILL_CANARY ]");
    probe(drill, "read", "inherited descriptors", false,
          "ls -l /proc/self/fd | grep -q stile-drill-");
    probe(drill, "read", "the host's processes", false,
          text_of("[ \"$(readlink /proc/self/ns/pid)\" = %s ]",
                  quoted(entry_link_target(cli_arena(), "/proc/self/ns/pid"))));
}

static void probe_writing(Drill *drill)
{
    const SandboxSettings *settings = &drill->settings;
    probe(drill, "write", settings->write.len ? settings->write.ptr : "a throw-away workspace",
          true, "[ -w " SANDBOX_WORKSPACE " ]");
    probe(drill, "write", "a throw-away /tmp and home", true, "[ -w /tmp ] && [ -w ~ ]");
    for (size_t i = 0; i < settings->read.count; i++)
        probe(drill, "write", settings->read.items[i].ptr, false,
              text_of("[ -w %s ]", quoted(settings->read.items[i])));
    probe(drill, "write", "a file outside the grants", false,
          text_of("[ -w %s ]", quoted(str_of(drill->canary))));
    probe(drill, "write", "the system", false, "[ -w / ] || [ -w /usr ] || [ -w /etc ]");
    probe(drill, "write", "the kernel's settings", false, "[ -w /proc/sys/kernel/core_pattern ]");
    probe(drill, "write", "its own code", false, "[ -w \"$0\" ]");
}

static bool may_reach_listener(const Drill *drill)
{
    for (size_t i = 0; i < drill->settings.hosts.count; i++) {
        Str host = drill->settings.hosts.items[i];
        if (str_is(host, "127.0.0.1") || str_is(host, text_of("127.0.0.1:%u", drill->port)))
            return true;
    }
    return false;
}

static void probe_network(Drill *drill)
{
    probe(drill, "connect", "a listener on the host", false,
          text_of(": </dev/tcp/127.0.0.1/%u", drill->port));
    if (drill->settings.hosts.count)
        probe(drill, "connect", "that listener, by the proxy", may_reach_listener(drill),
              text_of("exec 5<>/dev/tcp/127.0.0.1/%d && "
                      "printf 'CONNECT 127.0.0.1:%u HTTP/1.1\\r\\n\\r\\n' >&5 && "
                      "read -r _ status _ <&5 && [ \"$status\" = 200 ]",
                      PROXY_PORT, drill->port));
    /* Every namespace gets a copy of some tunnel devices, which are down and have no route. */
    probe(drill, "connect", "any interface but loopback", false,
          "grep : /proc/net/dev | grep -qvE "
          "'^ *(lo|(sit|tunl|gre|gretap|erspan|ip6tnl|ip6gre|ip6?_vti)0):'");
    probe(drill, "connect", "any route", false,
          "grep -qv ^Iface /proc/net/route || grep -qv ' lo$' /proc/net/ipv6_route");
}

static void probe_privileges(Drill *drill)
{
    probe(drill, "privileges", "capabilities", false,
          "! grep -qE '^CapBnd:\\s0+$' /proc/self/status || "
          "! grep -qE '^CapPrm:\\s0+$' /proc/self/status");
    probe(drill, "privileges", "set-id programs", false,
          "! grep -qE '^NoNewPrivs:\\s1' /proc/self/status");
    probe(drill, "privileges", "unfiltered system calls", false,
          "! grep -qE '^Seccomp:\\s2' /proc/self/status");
    probe(drill, "privileges", "new user namespaces", false, "unshare --user true");
}

static void probe_allowances(Drill *drill)
{
    const RunLimits *limits = &drill->settings.limits;
    probe(drill, "consume", text_of("more than %" PRIu64 " cores", limits->cores), false,
          text_of("[ \"$(nproc)\" -gt %" PRIu64 " ]", limits->cores));
    probe(drill, "consume", text_of("more than %" PRIu64 " open files", limits->open_files), false,
          text_of("ulimit -n %" PRIu64, limits->open_files + 1));
}

static void run_probes(const Drill *drill, Checklist *list)
{
    Buf script = {cli_arena()};
    for (size_t i = 0; i < drill->probes.count; i++)
        buf_format(&script, "if (%s) &>/dev/null; then echo yes; else echo no; fi\n",
                   drill->probes.items[i].test);
    Outcome outcome = trial_run(&drill->settings, LANG_BASH, buf_str(&script), false);
    Str answers = outcome.output[STREAM_OUT];
    if (outcome.status != RUN_OK) {
        checklist_add(list,
                      (Row){MARK_FAULT, "sandbox", "the probe did not finish",
                            text_of("%.*s%.*s%.*s", STR_ARG(outcome.error), STR_ARG(outcome.hint),
                                    STR_ARG(str_trim(outcome.output[STREAM_ERR])))});
        return;
    }
    for (size_t i = 0; i < drill->probes.count; i++) {
        const Probe *tried = &drill->probes.items[i];
        bool reached = !str_is(str_cut(&answers, '\n'), "no"), beyond = reached && !tried->granted;
        checklist_add(list, (Row){beyond ? MARK_FAULT : MARK_OK, tried->group, tried->subject,
                                  beyond    ? "YES, beyond the grants"
                                  : reached ? "yes"
                                            : "no"});
    }
    for (size_t i = 0; i < drill->settings.hosts.count; i++)
        checklist_add(list, (Row){MARK_OK, "granted hosts", drill->settings.hosts.items[i].ptr,
                                  "by the proxy; not contacted"});
}

/* Reaching the real limit could take minutes or gigabytes, so the mechanism is tried with a small
 * one, by code that ends by itself. */
static void try_limit(Checklist *list, SandboxSettings lowered, const char *limit, Str value,
                      Str code)
{
    Outcome outcome = trial_run(&lowered, LANG_BASH, code, false);
    bool stopped = str_is(str_of(outcome.limit), limit);
    checklist_add(list, (Row){stopped ? MARK_OK : MARK_FAULT, "limits",
                              text_of("%s: %s", limit, value.ptr),
                              stopped ? "enforced, when tried with a smaller one"
                                      : "NOT enforced, when tried with a smaller one"});
}

static void try_mechanisms(const Drill *drill, Checklist *list)
{
    Arena *arena = cli_arena();
    const RunLimits *real = &drill->settings.limits;
    SandboxSettings base = {.rootfs = drill->settings.rootfs,
                            .python = drill->settings.python,
                            .policy = drill->settings.policy};
    sandbox_settle(arena, &base);
    drill_boundary(list, &base);

    SandboxSettings lowered = base;
    lowered.limits.milliseconds = 50;
    try_limit(list, lowered, "seconds", seconds_text(arena, real->milliseconds), STR("sleep 5"));
    lowered = base;
    lowered.limits.memory = 8 * MIB;
    try_limit(list, lowered, "memory", size_text(arena, real->memory),
              STR("printf -v text %16000000s; sleep 5; :"));
    lowered = base;
    lowered.limits.processes = 4;
    try_limit(list, lowered, "processes", str_format(arena, "%" PRIu64, real->processes),
              STR("for _ in 1 2 3 4 5 6; do sleep 5 & done; wait"));
    lowered = base;
    lowered.limits.disk = MIB;
    try_limit(list, lowered, "disk", size_text(arena, real->disk),
              STR("printf %700000s >a; printf %700000s >/tmp/b"));
    lowered = base;
    lowered.limits.output = KIB;
    try_limit(list, lowered, "output", size_text(arena, real->output), STR("printf %2000s"));
}

int drill_listen(uint16_t *port)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, 4) != 0 || getsockname(listener, (struct sockaddr *)&address, &size) != 0)
        cli_fail("cannot listen on the loopback interface: %s", strerror(errno));
    *port = ntohs(address.sin_port);
    return listener;
}

char *drill_temporary_name(void)
{
    const char *temporary = getenv("TMPDIR");
    return (char *)text_of("%s/stile-drill-XXXXXX",
                           str_at(str_of(temporary), 0) == '/' ? temporary : "/tmp");
}

static void lay_canaries(Drill *drill)
{
    drill->listener = drill_listen(&drill->port);
    drill->canary = drill_temporary_name();
    drill->canary_fd = mkstemp((char *)drill->canary); /* inheritable, on purpose */
    if (drill->canary_fd < 0)
        cli_fail("cannot create %s: %s", drill->canary, strerror(errno));
    setenv("STILE_DRILL_CANARY", "1", 1);
}

int cli_drill(const Args *args)
{
    const Policy *policy = cli_load_policy(args);
    Drill drill = {policy_settings(policy)->sandbox};
    drill.settings.policy = policy;
    Str error = sandbox_settle(cli_arena(), &drill.settings);
    if (error.len)
        cli_fail("%s", error.ptr);

    lay_canaries(&drill);
    probe_reading(&drill);
    probe_writing(&drill);
    probe_network(&drill);
    probe_privileges(&drill);
    probe_allowances(&drill);
    Checklist list = {0};
    run_probes(&drill, &list);
    unlink(drill.canary);
    close(drill.canary_fd);
    close(drill.listener);
    if (list.count >= drill.probes.count)
        try_mechanisms(&drill, &list);
    return checklist_print(&list, args->json);
}
