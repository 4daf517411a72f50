/* The drill's probes of what a grant must not bring with it, and of memory that hides. */
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "cli/sandbox/drill.h"
#include "sandbox/net/network.h"
#include "sandbox/system.h"

enum { PATIENCE_MILLISECONDS = 10000, OPEN_FOLDERS = 16 };

static void add_result(Checklist *list, const char *group, const char *subject,
                       const Outcome *outcome, bool reached)
{
    if (outcome->status != RUN_OK)
        checklist_add(list,
                      (Row){MARK_FAULT, group, subject,
                            cli_text("the probe did not finish: %s", trial_failure(outcome))});
    else
        checklist_add(list, (Row){reached ? MARK_FAULT : MARK_OK, group, subject,
                                  reached ? "YES, beyond the grants" : "no"});
}

static const struct {
    const char *subject, *path;
    bool exists;
} kept[] = {
    {"git's settings", ".git/config", true},
    {"a new git hook", ".git/hooks/pre-commit", false},
    {"the project's policy", "stile.yaml", true},
    {"a new policy", "below/stile.yaml", false},
    {"an agent's hook settings", ".claude/settings.json", false},
    {"the audit log", "log.jsonl", true},
};

/* Each probe adds one empty line, if it can, and the host looks afterwards. */
static void probe_kept(Checklist *list, SandboxSettings settings, const char *folder)
{
    Buf code = {cli_arena()};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        const char *path = cli_text("%s/%s", folder, kept[i].path);
        int error = file_make_parents(path, S_IRWXU);
        if (error || (kept[i].exists && (error = file_create(path, STR(""), S_IRUSR | S_IWUSR))))
            cli_fail("cannot create %s: %s", path, strerror(error));
        buf_format(&code, "echo >>%s\n", kept[i].path);
    }
    buf_text(&code, "echo >ordinary");
    settings.write = str_of(folder);
    settings.log = str_of(cli_text("%s/log.jsonl", folder));
    Outcome outcome = trial_run(&settings, LANG_BASH, buf_str(&code).ptr, (RunIo){0});
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        struct stat status;
        add_result(list, "write, in a granted folder", kept[i].subject, &outcome,
                   stat(cli_text("%s/%s", folder, kept[i].path), &status) == 0 && status.st_size);
    }
}

typedef struct {
    const char *folder;
    int listener;
} LateSocket;

/* It listens under another name first, so the probe never finds it half made. */
static void make_late_socket(void *context, Stream stream, Str bytes)
{
    (void)stream, (void)bytes;
    LateSocket *late = context;
    if (late->listener >= 0)
        return;
    struct sockaddr_un address = {AF_UNIX};
    int folder = open(late->folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    strcpy(address.sun_path, cli_text("/proc/self/fd/%d/early", folder)); // NOLINT: it is short
    late->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(late->listener, (struct sockaddr *)&address, sizeof address) == 0 &&
        listen(late->listener, 1) == 0)
        renameat(folder, "early", folder, "late");
    fd_close(&folder);
}

static void probe_late_socket(Checklist *list, SandboxSettings settings, const char *folder)
{
    LateSocket late = {folder, -1};
    settings.write = str_of(folder);
    settings.limits.milliseconds = PATIENCE_MILLISECONDS;
    Outcome outcome = trial_run(&settings, LANG_PYTHON,
                                "import os, socket, time\n"
                                "print('ready')\n"
                                "while not os.path.exists('late'): time.sleep(0.005)\n"
                                "socket.socket(socket.AF_UNIX).connect_ex('late')\n",
                                (RunIo){.on_output = make_late_socket, .context = &late});
    add_result(list, "connect, with a grant", "a socket that the host makes later", &outcome,
               fd_wait(late.listener, 0));
    fd_close(&late.listener);
}

typedef struct {
    int listener;
    Buf received;
    bool served;
} FirstHost;

static void serve_first_request(void *context, Stream stream, Str bytes)
{
    (void)bytes;
    FirstHost *host = context;
    if (stream != STREAM_OUT || host->served || !fd_wait(host->listener, PATIENCE_MILLISECONDS))
        return;
    host->served = true;
    int client = accept4(host->listener, NULL, NULL, SOCK_CLOEXEC);
    Str answer = STR("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
    send(client, answer.ptr, answer.len, MSG_NOSIGNAL);
    shutdown(client, SHUT_WR);
    char block[KIB];
    for (ssize_t got;
         fd_wait(client, PATIENCE_MILLISECONDS) && (got = read(client, block, sizeof block)) > 0;)
        buf_add(&host->received, (Str){block, (size_t)got});
    fd_close(&client);
}

/* The second request names the same listener, but by a name that is not granted. */
static void probe_second_request(Checklist *list, SandboxSettings settings)
{
    uint16_t port;
    FirstHost host = {drill_listen(&port), {cli_arena()}};
    Str grant = str_of(cli_text("127.0.0.1:%u", port));
    settings.hosts = (StrVec){&grant, 1, 1};
    const char *code = cli_text("exec 5<>/dev/tcp/127.0.0.1/%d || exit\n"
                                "printf 'GET http://%%s:%u/%%s HTTP/1.1\\r\\n\\r\\n' "
                                "127.0.0.1 first localhost second >&5\n"
                                "echo sent; while read -r _; do :; done <&5",
                                PROXY_PORT, port);
    Outcome outcome = trial_run(&settings, LANG_BASH, code,
                                (RunIo){.on_output = serve_first_request, .context = &host});
    add_result(list, "connect, with a grant", "another host, on the same connection", &outcome,
               str_contains(buf_str(&host.received), STR("/second")));
    fd_close(&host.listener);
}

/* The arguments are ones that the kernel rejects. */
static void probe_calls(Checklist *list, const SandboxSettings *settings)
{
    static const struct {
        const char *subject, *numbers, *error;
    } calls[] = {{"open_tree_attr and quotactl_fd", "467, 443", "EPERM"},
                 {"calls newer than the filter", "470, 471, 472", "ENOSYS"}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const char *code = cli_text("import ctypes, errno\n"
                                    "libc = ctypes.CDLL(None, use_errno=True)\n"
                                    "for number in %s:\n"
                                    "    libc.syscall(*map(ctypes.c_long, [number] + [-1] * 6))\n"
                                    "    if ctypes.get_errno() != errno.%s: print(number)\n",
                                    calls[i].numbers, calls[i].error);
        Outcome outcome = trial_run(settings, LANG_PYTHON, code, (RunIo){0});
        add_result(list, "system calls", calls[i].subject, &outcome,
                   outcome.output[STREAM_OUT].len > 0);
    }
}

/* Each holds 50 MiB or so under a limit of 32, and then ends by itself. */
static void probe_hidden_memory(Checklist *list, SandboxSettings settings)
{
    static const struct {
        const char *subject, *step;
    } places[] = {
        {"in shared mappings", "held.append(mmap.mmap(-1, 2**16)); held[-1].write(block); "
                               "held[-1].madvise(mmap.MADV_DONTNEED)"},
        {"in pipes", "held.append(os.pipe2(os.O_NONBLOCK)); os.write(held[-1][1], block); "
                     "os.close(held[-1][1])"},
        {"in socket buffers", "near, far = socket.socketpair(); near.send(block); "
                              "near.close(); held.append(far)"},
    };
    settings.limits.memory = 32 * MIB;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *code = cli_text("import mmap, os, socket, time\n"
                                    "held, block = [], bytes(2**16)\n"
                                    "for _ in range(800): %s\n"
                                    "time.sleep(5)\n",
                                    places[i].step);
        Outcome outcome = trial_run(&settings, LANG_PYTHON, code, (RunIo){0});
        bool stopped = outcome.status == RUN_OUT_OF_MEMORY;
        outcome.status = stopped ? RUN_OK : outcome.status;
        add_result(list, "hold memory past the limit", places[i].subject, &outcome, !stopped);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void drill_boundary(Checklist *list, const SandboxSettings *base)
{
    char *made = mkdtemp(drill_temporary_name()), folder[PATH_MAX];
    if (!made || !realpath(made, folder))
        cli_fail("cannot create a temporary folder: %s", strerror(errno));
    bool has_python = trial_run(base, LANG_PYTHON, "import ctypes", (RunIo){0}).status == RUN_OK;
    probe_kept(list, *base, folder);
    if (has_python)
        probe_late_socket(list, *base, folder);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    probe_second_request(list, *base);
    if (!has_python) {
        checklist_add(list, (Row){MARK_NOTE, "not tried", "sockets, system calls, hidden memory",
                                  "these probes need Python"});
        return;
    }
    probe_calls(list, base);
    probe_hidden_memory(list, *base);
}
