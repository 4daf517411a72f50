/* `stile doctor`: tries what stile needs of this machine, and says how to mend what is missing. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "cli/help.h"
#include "cli/sandbox/checklist.h"
#include "cli/sandbox/commands.h"
#include "sandbox/net/resolve.h"
#include "sandbox/plan/plan.h"
#include "sandbox/start/cgroup.h"
#include "sandbox/start/confine.h"
#include "sandbox/system.h"

#define OLDEST_BWRAP "0.6.0"
#define OLDEST_KERNEL "5.5"
#define INSTALL_BWRAP                                                                              \
    "Install bubblewrap " OLDEST_BWRAP " or later: `sudo apt install bubblewrap` on Debian 12,\n"  \
    "Ubuntu 22.04 and later; `sudo dnf install bubblewrap`; `sudo pacman -S bubblewrap`."

/* "0.11.0", or the empty string if it does not say. */
static Str bwrap_version(Str bwrap)
{
    char buffer[KIB];
    Str output = program_output((const char *[]){bwrap.ptr, "--version", NULL}, -1, -1, buffer,
                                sizeof buffer);
    return str_take(&output, STR("bubblewrap ")) ? str_copy(cli_arena(), str_trim(output))
                                                 : (Str){0};
}

static bool check_bwrap(Checklist *list)
{
    Row row = {MARK_FAULT, "sandbox", "bubblewrap", "bwrap is not on the PATH", INSTALL_BWRAP};
    Str bwrap = bwrap_find(cli_arena(), (Str){0}),
        version = bwrap.len ? bwrap_version(bwrap) : (Str){0};
    if (version.len && strverscmp(version.ptr, OLDEST_BWRAP) >= 0)
        row = (Row){MARK_OK, row.group, row.subject, cli_text("%s %s", bwrap.ptr, version.ptr)};
    else if (version.len)
        row.result = cli_text("%s %s is too old", bwrap.ptr, version.ptr);
    else if (bwrap.len)
        row.result = cli_text("%s does not tell its version", bwrap.ptr);
    checklist_add(list, row);
    return row.mark == MARK_OK;
}

static void check_kernel(Checklist *list)
{
    struct utsname system = {0};
    uname(&system);
    bool recent = strverscmp(system.release, OLDEST_KERNEL) >= 0;
    checklist_add(list,
                  (Row){recent ? MARK_OK : MARK_FAULT, "sandbox", "kernel",
                        cli_text("Linux %s", system.release),
                        recent ? NULL : "The sandbox needs Linux " OLDEST_KERNEL " or later."});
}

static void check_resolver(Checklist *list)
{
    Str getent = resolver_find(cli_arena(), (Str){0});
    checklist_add(
        list, getent.len
                  ? (Row){MARK_OK, "sandbox", "host names", cli_text("resolved by %s", getent.ptr)}
                  : (Row){MARK_NOTE, "sandbox", "host names", "getent is missing",
                          "Only host grants need it. It comes with the C library."});
}

static bool kernel_setting_is(const char *name, const char *value)
{
    char text[32];
    return str_is(str_trim(read_into(AT_FDCWD, cli_text("/proc/sys/%s", name), text, sizeof text)),
                  value);
}

static const char *advice(const char *part)
{
    return str_copy(cli_arena(), str_trim(help_page(part))).ptr;
}

static const char *namespace_fix(void)
{
    if (kernel_setting_is("user/max_user_namespaces", "0"))
        return "User namespaces are turned off: `sudo sysctl user.max_user_namespaces=15000`.";
    if (kernel_setting_is("kernel/unprivileged_userns_clone", "0"))
        return "User namespaces are only for root: `sudo sysctl "
               "kernel.unprivileged_userns_clone=1`.";
    if (access("/.dockerenv", F_OK) == 0 || access("/run/.containerenv", F_OK) == 0)
        return advice("@container-fix");
    if (kernel_setting_is("kernel/apparmor_restrict_unprivileged_userns", "1"))
        return advice("@apparmor-fix");
    return advice("@namespace-fixes");
}

static bool check_namespaces(Checklist *list, bool *in_cgroup)
{
    SandboxSettings plain = {0};
    sandbox_settle(cli_arena(), &plain);
    Outcome outcome = trial_run(&plain, LANG_BASH, "true", (RunIo){0});
    if (outcome.status != RUN_OK) {
        checklist_add(list, (Row){MARK_FAULT, "sandbox", "namespaces", trial_failure(&outcome),
                                  namespace_fix()});
        return false;
    }
    *in_cgroup = outcome.in_cgroup;
    checklist_add(list, (Row){MARK_OK, "sandbox", "namespaces", "a trial run works"});
    checklist_add(list, outcome.calls_unrecorded
                            ? (Row){MARK_NOTE, "sandbox", "seccomp",
                                    "calls and direct connections are refused, but not recorded",
                                    "Something above stile already holds the one seccomp listener."}
                            : (Row){MARK_OK, "sandbox", "seccomp",
                                    "refused calls and connections are recorded"});
    return true;
}

static void check_grants(Checklist *list)
{
    char folder[] = "/tmp/stile-doctor-XXXXXX";
    if (!mkdtemp(folder))
        return;
    SandboxSettings settings = {.write = str_of(folder)};
    sandbox_settle(cli_arena(), &settings);
    Outcome outcome = trial_run(&settings, LANG_BASH, "true", (RunIo){.dry_run = true});
    Outcome granted = trial_run(&settings, LANG_BASH, "true", (RunIo){0});
    rmdir(folder);
    Row row = {MARK_OK, "sandbox", "granted folders",
               "hooks, policies and sockets are out of reach"};
    if (granted.status != RUN_OK)
        row = (Row){MARK_FAULT, row.group, row.subject, trial_failure(&granted)};
    else if (granted.grants_unwatched)
        row =
            (Row){MARK_NOTE, row.group, row.subject,
                  "new hooks and policies are only set aside afterwards, and new sockets are open",
                  "Refusing them needs Linux 5.14, the one seccomp listener, and a "
                  "kernel.yama.ptrace_scope below 3."};
    checklist_add(list, row);
    checklist_add(list, outcome.status == RUN_OK
                            ? (Row){MARK_OK, "sandbox", "dry runs", "overlays work"}
                            : (Row){MARK_NOTE, "sandbox", "dry runs", trial_failure(&outcome),
                                    "Only --dry-run needs this: Linux 5.11 or later."});
}

/* Under the policy's own settings, so this tries its grants and its root file system too. */
static void check_python(Checklist *list, const SandboxSettings *settings)
{
    Outcome outcome =
        trial_run(settings, LANG_PYTHON,
                  "import sys; print(sys.executable, sys.version.split()[0])", (RunIo){0});
    checklist_add(list, outcome.status == RUN_OK
                            ? (Row){MARK_OK, "sandbox", "python",
                                    cli_text("%.*s", STR_ARG(str_trim(outcome.output[STREAM_OUT])))}
                            : (Row){MARK_FAULT, "sandbox", "python", trial_failure(&outcome),
                                    "Install python3, or name one in `sandbox.python`; grant what "
                                    "else it needs in `sandbox.read`."});
}

static void add_limit(Checklist *list, const char *name, const char *value, const char *how)
{
    checklist_add(list, (Row){MARK_OK, "limits", name, cli_text("%-9s %s", value, how)});
}

static const char *seconds_or_none(uint64_t milliseconds)
{
    return milliseconds ? cli_text("%s s", seconds_text(cli_arena(), milliseconds).ptr) : "none";
}

static void list_limits(Checklist *list, const RunLimits *limits, bool in_cgroup)
{
    Arena *arena = cli_arena();
    const char *sampled = cli_text("sampled every %d ms", LIMIT_POLL_MILLISECONDS);
    add_limit(list, "seconds", seconds_or_none(limits->milliseconds), "the supervisor's timer");
    add_limit(list, "task_seconds", seconds_or_none(limits->task_milliseconds),
              "a ledger for each --task");
    add_limit(list, "cpu_seconds", seconds_or_none(limits->cpu_milliseconds),
              cli_text("%s, and RLIMIT_CPU", sampled));
    add_limit(list, "cores", cli_text("%" PRIu64, limits->cores),
              "CPU affinity, locked by seccomp");
    add_limit(
        list, "memory", size_text(arena, limits->memory).ptr,
        in_cgroup
            ? cli_text("a cgroup in %s, %s", cgroup_find_delegated(arena).ptr, sampled)
            : cli_text("%s: processes, shared mappings, pipes and sockets; no cgroup is delegated",
                       sampled));
    add_limit(list, "processes", cli_text("%" PRIu64, limits->processes),
              cli_text("%s%s", sampled,
                       in_cgroup ? ", and the cgroup"
                       : kernel_caps_processes()
                           ? ", and RLIMIT_NPROC"
                           : "; RLIMIT_NPROC needs a user other than root, and "
                             "Linux 5.14"));
    add_limit(list, "disk", size_text(arena, limits->disk).ptr,
              cli_text("%s, and tmpfs sizes and RLIMIT_FSIZE", sampled));
    add_limit(list, "open_files", cli_text("%" PRIu64, limits->open_files), "RLIMIT_NOFILE");
    add_limit(list, "output", size_text(arena, limits->output).ptr, "counted as it is read");
}

/* Falls back on the default preset, so that the other checks can go on. */
static const Policy *check_policy(Checklist *list, const Args *args)
{
    Str error = {0};
    const Policy *policy =
        engine_load_policy(cli_arena(), args->policy, cli_place(args).cwd, &error);
    if (!policy) {
        checklist_add(list, (Row){MARK_FAULT, "gate", "policy", cli_text("%.*s", STR_ARG(error))});
        return policy_preset(STR("default"));
    }
    const PolicySettings *settings = policy_settings(policy);
    Buf layers = {cli_arena()};
    buf_add(&layers, settings->name);
    for (size_t i = 0; i < settings->files.count; i++)
        buf_format(&layers, " + %.*s", STR_ARG(settings->files.items[i]));
    checklist_add(list, (Row){MARK_OK, "gate", "policy", buf_str(&layers).ptr});
    for (size_t i = 0; i < settings->notices.count; i++)
        checklist_add(list, (Row){MARK_NOTE, "gate", "policy",
                                  cli_text("%.*s", STR_ARG(settings->notices.items[i]))});
    if (settings->observe)
        checklist_add(list, (Row){MARK_NOTE, "gate", "policy", "observe mode: nothing is stopped"});
    return policy;
}

static void check_log(Checklist *list, const Policy *policy)
{
    AuditLog log = audit_locate(cli_arena(), policy, (Str){0});
    int error = audit_probe(&log);
    size_t files = 0;
    Str size = size_text(cli_arena(), audit_size(&log, &files));
    checklist_add(
        list, error ? (Row){policy_settings(policy)->log.optional ? MARK_NOTE : MARK_FAULT, "gate",
                            "audit log", cli_text("%s: %s", log.path.ptr, strerror(error)),
                            "Make it writable, or set `log.path` in the policy."}
                    : (Row){MARK_OK, "gate", "audit log",
                            cli_text("%s: %s in %zu file%s", log.path.ptr, size.ptr, files,
                                     files == 1 ? "" : "s")});
}

int cli_doctor(const Args *args)
{
    Checklist list = {0};
    const Policy *policy = check_policy(&list, args);
    check_log(&list, policy);

    SandboxSettings settings = policy_settings(policy)->sandbox;
    Str error = sandbox_settle(cli_arena(), &settings);
    if (error.len)
        checklist_add(&list, (Row){MARK_FAULT, "sandbox", "grants", error.ptr});
    check_kernel(&list);
    bool in_cgroup = false;
    if (check_bwrap(&list) && check_namespaces(&list, &in_cgroup)) {
        check_grants(&list);
        check_resolver(&list);
        if (!error.len)
            check_python(&list, &settings);
        list_limits(&list, &settings.limits, in_cgroup);
    }
    return checklist_print(&list, args->json);
}
