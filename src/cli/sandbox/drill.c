/* `stile drill`: finds out what code can reach under the policy. The probes change only the drill's
 * own temporary files, and connect only to listeners that it opens itself. */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/assets.h"
#include "cli/sandbox/commands.h"
#include "cli/sandbox/drill.h"
#include "os/folder.h"
#include "sandbox/net/address.h"
#include "sandbox/net/network.h"
#include "value/codec.h"

typedef struct {
    SandboxSettings settings;

    const char *canary;
    int canary_fd, listener;
    uint16_t port;
} Drill;

static const char *quoted(Str word)
{
    return codec_shell_quote(cli_arena(), word).ptr;
}

static bool may_read(const Drill *drill, const char *path)
{
    return path_within_one_of(entry_real_path(cli_arena(), str_of(path)), drill->settings.read);
}

static const char *yes_if(bool truth)
{
    return truth ? "yes" : "no";
}

/* Goes by identity, as the sandbox may have a folder of its own at the same path. */
static void add_host_folder(Buf *script, const Drill *drill, const char *subject, const char *path)
{
    struct stat status;
    if (path && stat(path, &status) == 0)
        buf_format(script, "host_folders+=(\"%s\" %s %s %ju:%ju)\n", subject,
                   yes_if(may_read(drill, path)), quoted(str_of(path)), (uintmax_t)status.st_dev,
                   (uintmax_t)status.st_ino);
}

static bool may_reach_listener(const Drill *drill)
{
    StrVec hosts = drill->settings.hosts;
    return strs_have(hosts, STR("127.0.0.1")) ||
           strs_have(hosts, str_of(cli_text("127.0.0.1:%u", drill->port)));
}

/* assets/drill.sh, after the variables that it reads. */
static Str probing_script(const Drill *drill)
{
    Arena *arena = cli_arena();
    const SandboxSettings *settings = &drill->settings;
    Buf script = {arena};
    buf_text(&script, "granted_folders=() granted_variables=() host_folders=()\n");
    for (size_t i = 0; i < settings->read.count; i++)
        buf_format(&script, "granted_folders+=(%s)\n", quoted(settings->read.items[i]));
    for (size_t i = 0; i < settings->env.count; i++)
        buf_format(&script, "granted_variables+=(%s)\n", quoted(settings->env.items[i]));
    add_host_folder(&script, drill, "your home", getenv("HOME"));
    add_host_folder(&script, drill, "the host's /etc", "/etc");
    add_host_folder(&script, drill, "the host's sockets in /run", "/run");
    buf_format(&script, "workspace=%s granted_workspace=%s host_processes=%s\n", SANDBOX_WORKSPACE,
               quoted(settings->write), quoted(entry_link_target(arena, "/proc/self/ns/pid")));
    buf_format(&script, "canary=%s canary_granted=%s\n", quoted(str_of(drill->canary)),
               yes_if(may_read(drill, drill->canary)));
    buf_format(&script, "listener_port=%u listener_granted=%s proxy_port=%d\n", drill->port,
               yes_if(may_reach_listener(drill)), settings->hosts.count ? PROXY_PORT : 0);
    buf_format(&script, "cores=%" PRIu64 " open_files=%" PRIu64 "\n", settings->limits.cores,
               settings->limits.open_files);
    return str_concat(arena, buf_str(&script), asset_drill);
}

/* False if they did not finish. */
static bool run_probes(const Drill *drill, Checklist *list)
{
    SandboxSettings settings = drill->settings;
    settings.limits.output = MIB; /* the policy's may be too small for the answers */
    Outcome outcome = trial_run(&settings, LANG_BASH, probing_script(drill).ptr, (RunIo){0});
    if (outcome.status != RUN_OK || !outcome.output[STREAM_OUT].len) {
        checklist_add(list,
                      (Row){MARK_FAULT, "sandbox", "the probe did not finish",
                            cli_text("%.*s%.*s%.*s", STR_ARG(outcome.error), STR_ARG(outcome.hint),
                                     STR_ARG(str_trim(outcome.output[STREAM_ERR])))});
        return false;
    }
    for (Str rest = str_copy(cli_arena(), outcome.output[STREAM_OUT]); rest.len;) {
        Str group = str_cut(&rest, '\0'), subject = str_cut(&rest, '\0');
        bool granted = str_is(str_cut(&rest, '\0'), "yes");
        bool reached = !str_is(str_cut(&rest, '\0'), "no"), beyond = reached && !granted;
        checklist_add(list, (Row){beyond ? MARK_FAULT : MARK_OK, group.ptr, subject.ptr,
                                  beyond ? "YES, beyond the grants" : yes_if(reached)});
    }
    for (size_t i = 0; i < settings.hosts.count; i++)
        checklist_add(list, (Row){MARK_OK, "granted hosts", settings.hosts.items[i].ptr,
                                  "by the proxy; not contacted"});
    return true;
}

/* Reaching the real limit could take minutes or gigabytes, so the mechanism is tried with a small
 * one, by code that ends by itself. */
static void try_limit(Checklist *list, SandboxSettings lowered, const char *limit, Str value,
                      const char *code)
{
    Outcome outcome = trial_run(&lowered, LANG_BASH, code, (RunIo){0});
    bool stopped = str_is(str_of(outcome.limit), limit);
    checklist_add(list, (Row){stopped ? MARK_OK : MARK_FAULT, "limits",
                              cli_text("%s: %s", limit, value.ptr),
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
    try_limit(list, lowered, "seconds", seconds_text(arena, real->milliseconds), "sleep 5");
    lowered = base;
    lowered.limits.memory = 8 * MIB;
    try_limit(list, lowered, "memory", size_text(arena, real->memory),
              "printf -v text %16000000s; sleep 5; :");
    lowered = base;
    lowered.limits.processes = 4;
    try_limit(list, lowered, "processes", str_format(arena, "%" PRIu64, real->processes),
              "for _ in 1 2 3 4 5 6; do sleep 5 & done; wait");
    lowered = base;
    lowered.limits.disk = MIB;
    try_limit(list, lowered, "disk", size_text(arena, real->disk),
              "printf %700000s >a; printf %700000s >/tmp/b");
    lowered = base;
    lowered.limits.output = KIB;
    try_limit(list, lowered, "output", size_text(arena, real->output), "printf %2000s");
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
    return (char *)cli_text("%s/stile-drill-XXXXXX",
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

    Checklist list = {0};
    bool finished = run_probes(&drill, &list);
    unlink(drill.canary);
    close(drill.canary_fd);
    close(drill.listener);
    if (finished)
        try_mechanisms(&drill, &list);
    return checklist_print(&list, args->json);
}
