#include "sandbox/plan/plan.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "sandbox/plan/driver.h"
#include "sandbox/plan/sockets.h"
#include "sandbox/system.h"
#include "value/path.h"

/* The system, and of /etc only what interpreters and their libraries need. */
static const char *const system_paths[] = {
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/os-release",
    "/etc/fonts",
    "/etc/matplotlibrc",
    "/etc/mime.types",
    "/etc/protocols",
    "/etc/services",
    "/etc/ssl/certs",
    "/etc/ssl/cert.pem",
    "/etc/ssl/openssl.cnf",
    "/etc/ca-certificates/extracted",
    "/etc/pki/ca-trust/extracted",
    "/etc/pki/tls/certs",
    "/etc/crypto-policies",
};

static const struct {
    const char *path, *contents;
} own_files[] = {
    {"/etc/passwd", "user:x:1000:1000::" SANDBOX_HOME ":/bin/bash\n"
                    "nobody:x:65534:65534::/:/bin/false\n"},
    {"/etc/group", "user:x:1000:\nnogroup:x:65534:\n"},
    {"/etc/nsswitch.conf", "hosts: files dns\n"},
    /* The system is read-only, so pip falls back to the sandbox's home and breaks nothing. */
    {"/etc/pip.conf", "[global]\nbreak-system-packages = true\ndisable-pip-version-check = true\n"
                      "no-cache-dir = true\n"},
};

#define USER_SITE "/stile/site-packages"
#define ADD(plan, ...) add_options(plan, (const char *const[]){__VA_ARGS__, NULL})

static void add_options(Plan *plan, const char *const *words)
{
    for (; *words; words++)
        PUSH(plan->arena, &plan->options, str_of(*words));
}

static void add_file(Plan *plan, const char *path, Str contents)
{
    ADD(plan, "--perms", "0444", "--file",
        str_format(plan->arena, "%zu", plan_first_file(plan) + plan->files.count).ptr, path);
    PUSH(plan->arena, &plan->files, contents);
}

static void add_scratch(Plan *plan, const char *path)
{
    ADD(plan, "--tmpfs", path);
    PUSH(plan->arena, &plan->scratch, str_of(path));
}

static void add_system(Plan *plan)
{
    for (size_t i = 0; i < COUNT_OF(system_paths); i++) {
        Str source = str_concat(plan->arena, plan->job->settings.rootfs, str_of(system_paths[i]));
        struct stat status;
        if (lstat(source.ptr, &status) != 0)
            continue;
        /* A link is copied, so that it is resolved inside. */
        Str target = S_ISLNK(status.st_mode) ? link_target(plan->arena, source) : (Str){0};
        ADD(plan, target.len ? "--symlink" : "--ro-bind", target.len ? target.ptr : source.ptr,
            system_paths[i]);
    }
    for (size_t i = 0; i < COUNT_OF(own_files); i++)
        add_file(plan, own_files[i].path, str_of(own_files[i].contents));
    add_file(plan, "/etc/hosts", network_hosts_file(plan->arena, &plan->network));
    /* Without capabilities, the machine's root could still change files of /proc that it owns. */
    ADD(plan, "--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev");
    add_scratch(plan, "/dev/shm");
    add_scratch(plan, "/tmp");
    add_scratch(plan, SANDBOX_HOME);
    ADD(plan, "--symlink", "/tmp", "/var/tmp");
}

static void add_workspace(Plan *plan)
{
    Str granted = plan->job->settings.write;
    if (!granted.len)
        add_scratch(plan, SANDBOX_WORKSPACE);
    else if (plan->job->io.dry_run)
        ADD(plan, "--ro-bind", granted.ptr, SANDBOX_WORKSPACE, "--dir", PLAN_LAYER);
    else
        ADD(plan, "--bind", granted.ptr, SANDBOX_WORKSPACE);
}

static void add_python(Plan *plan)
{
    const Interpreter *python = &plan->python;
    for (size_t i = 0; i < python->mounts.count; i++)
        ADD(plan, "--ro-bind-try", python->mounts.items[i].ptr, python->mounts.items[i].ptr);
    for (size_t i = 0; i < python->links.count; i++)
        ADD(plan, "--symlink", python->links.items[i].target.ptr, python->links.items[i].path.ptr);
    if (str_at(python->path, 0) == '/') /* for systems that have only `python3` */
        ADD(plan, "--symlink", python->path.ptr, "/stile/bin/python");
    /* Python notices this folder only if it is there from the start. */
    if (python->library.len)
        ADD(plan, "--dir", driver_site_packages(plan).ptr);
    if (python->user_site.len) {
        ADD(plan, "--ro-bind", python->user_site.ptr, USER_SITE);
        add_file(plan, str_concat(plan->arena, driver_site_packages(plan), STR("/user.pth")).ptr,
                 STR("import site; site.addsitedir('" USER_SITE "')\n"));
    }
    /* In a virtual environment pip does not fall back to the home by itself. */
    if (python->venv.len && !path_within(python->venv, STR("/usr")) &&
        !path_within(python->venv, STR(SANDBOX_WORKSPACE)))
        add_file(plan, str_concat(plan->arena, python->venv, STR("/pip.conf")).ptr,
                 STR("[install]\nprefix = " SANDBOX_HOME "/.local\n"));
}

static void cover(Plan *plan, Str path)
{
    ADD(plan, "--ro-bind", "/dev/null", path.ptr);
}

/* A folder's grant is for its files. A socket is reachable only if it is granted by its own name.
 * The deputy sees to that; this is for sandboxes that can have none. */
static void cover_sockets(Plan *plan)
{
    const SandboxSettings *settings = &plan->job->settings;
    bool shared = settings->write.len && !plan->job->io.dry_run; /* an overlay passes on none */
    StrVec sockets = settings->read.count || shared ? host_sockets(plan->arena) : (StrVec){0};
    for (size_t i = 0; i < sockets.count; i++) {
        Str socket = sockets.items[i];
        bool shown = false, named = false;
        for (size_t k = 0; k < settings->read.count; k++) {
            shown |= path_within(socket, settings->read.items[k]);
            named |= str_equal(socket, settings->read.items[k]);
        }
        if (shown && !named)
            cover(plan, socket);
        if (shared && !named && path_within(socket, settings->write))
            cover(plan, str_concat(plan->arena, STR(SANDBOX_WORKSPACE),
                                   str_skip(socket, settings->write.len)));
    }
}

static void add_everything(Plan *plan)
{
    const SandboxJob *job = plan->job;
    /* With the driver as the first process, bubblewrap ends only after every other has. */
    ADD(plan, "--unshare-all", "--unshare-user", "--unshare-cgroup", "--cap-drop", "ALL", "--uid",
        "1000", "--gid", "1000", "--hostname", "sandbox", "--new-session", "--die-with-parent",
        "--clearenv", "--as-pid-1");
    add_system(plan);
    add_workspace(plan);
    add_python(plan);
    for (size_t i = 0; i < job->settings.read.count; i++)
        ADD(plan, "--ro-bind", job->settings.read.items[i].ptr, job->settings.read.items[i].ptr);
    cover_sockets(plan);
    for (size_t i = 0; i < job->step_count; i++)
        add_file(plan, driver_step_path(plan, i).ptr, job->steps[i].code);
    for (size_t i = 0; job->resident && i < job->resident->file_count; i++)
        add_file(plan, job->resident->files[i].path, job->resident->files[i].contents);
    add_file(plan, PLAN_DRIVER, driver_script(plan));
    ADD(plan, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", SANDBOX_WORKSPACE);
}

Str bwrap_find(Arena *arena, Str untrusted)
{
    /* The system's wins wherever it stands, as AppArmor grants user namespaces by path. */
    StrVec found = programs_on_path(arena, "bwrap", untrusted);
    for (size_t i = 0; i < found.count; i++)
        if (str_is(found.items[i], "/usr/bin/bwrap"))
            return found.items[i];
    return found.count ? found.items[0] : (Str){0};
}

static bool is_inside_workspace(Str filename)
{
    if (str_at(filename, 0) == '/' || str_find_byte(filename, '\0') != NOT_FOUND)
        return false;
    while (filename.len)
        if (str_is(str_cut(&filename, '/'), ".."))
            return false;
    return true;
}

static Str check_steps(const Plan *plan)
{
    const SandboxJob *job = plan->job;
    if (job->step_count > LIMIT_RUN_BLOCKS)
        return str_format(plan->arena, "a run takes at most %d blocks", LIMIT_RUN_BLOCKS);
    for (size_t i = 0; i < job->step_count; i++) {
        if (!is_inside_workspace(job->steps[i].filename))
            return str_format(plan->arena, "the file '%.*s' is not in the workspace",
                              STR_ARG(job->steps[i].filename));
        if (job->steps[i].language == LANG_PYTHON && !plan->python.path.len)
            return str_format(
                plan->arena,
                "cannot find the interpreter '%.*s'; set `sandbox.python` in the policy",
                STR_ARG(job->settings.python.len ? job->settings.python : STR("python3")));
    }
    return (Str){0};
}

static bool grants_folder(const SandboxSettings *settings)
{
    struct stat status;
    for (size_t i = 0; i < settings->read.count; i++)
        if (stat(settings->read.items[i].ptr, &status) != 0 || S_ISDIR(status.st_mode))
            return true;
    return settings->write.len > 0;
}

Str plan_make(Arena *arena, const SandboxJob *job, Plan *plan)
{
    const SandboxSettings *settings = &job->settings;
    *plan = (Plan){arena, job, .bwrap = bwrap_find(arena, settings->write),
                   .workspace = STR(SANDBOX_WORKSPACE), .shows_host = grants_folder(settings)};
    if (!plan->bwrap.len)
        return STR("bubblewrap (bwrap) is not on the PATH, and code never runs without it; "
                   "`stile doctor` says how to get it");
    if (settings->rootfs.len)
        plan->python.path =
            str_copy(arena, settings->python.len ? settings->python : STR("python3"));
    else
        plan->python = interpreter_find(arena, settings->python);
    Str error = network_plan(arena, settings, &plan->network);
    if (!error.len)
        error = check_steps(plan);
    if (!error.len)
        add_everything(plan);
    return error;
}
