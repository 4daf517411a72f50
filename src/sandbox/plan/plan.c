#include "sandbox/plan/plan.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "sandbox/guard/git.h"
#include "sandbox/plan/driver.h"
#include "sandbox/plan/system_files.h"
#include "sandbox/system.h"
#include "value/path.h"

#define USER_SITE "/stile/site-packages"

void plan_add_options(Plan *plan, const char *const *words)
{
    for (; *words; words++)
        PUSH(plan->arena, &plan->options, str_of(*words));
}

static void add_file_with_mode(Plan *plan, const char *path, const char *mode, Str contents)
{
    PLAN_ADD(plan, "--perms", mode, "--file",
             str_format(plan->arena, "%zu", plan_first_file(plan) + plan->files.count).ptr, path);
    PUSH(plan->arena, &plan->files, contents);
}

void plan_add_file(Plan *plan, const char *path, Str contents)
{
    add_file_with_mode(plan, path, "0444", contents);
}

static void add_scratch(Plan *plan, const char *path)
{
    PLAN_ADD(plan, "--tmpfs", path);
    PUSH(plan->arena, &plan->scratch, str_of(path));
}

static void add_own_folders(Plan *plan)
{
    /* Without capabilities, the machine's root could still change files of /proc that it owns. */
    PLAN_ADD(plan, "--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev");
    add_scratch(plan, "/dev/shm");
    add_scratch(plan, "/tmp");
    add_scratch(plan, SANDBOX_HOME);
    if (!path_within(plan->workspace, STR("/var/tmp")))
        PLAN_ADD(plan, "--symlink", "/tmp", "/var/tmp");
}

static void add_workspace(Plan *plan)
{
    Str granted = plan->job->settings.write;
    const char *bind = plan->job->io.dry_run ? "--ro-bind" : "--bind";
    if (!granted.len) {
        add_scratch(plan, SANDBOX_WORKSPACE);
        return;
    }
    if (plan->git_folder.len)
        PLAN_ADD(plan, bind, plan->git_folder.ptr, plan->git_folder.ptr);
    PLAN_ADD(plan, bind, granted.ptr, plan->workspace.ptr);
    if (plan->job->io.dry_run)
        PLAN_ADD(plan, "--dir", PLAN_LAYER);
}

/* Those that lie in the workspace go over it, and the rest under it. */
static void add_read_grants(Plan *plan, bool in_workspace)
{
    const StrVec *granted = &plan->job->settings.read;
    for (size_t i = 0; i < granted->count; i++)
        if (path_within(granted->items[i], plan->workspace) == in_workspace)
            PLAN_ADD(plan, "--ro-bind", granted->items[i].ptr, granted->items[i].ptr);
}

static void add_shown(Plan *plan)
{
    Shown *shown = &plan->shown;
    strs_sort(shown->mounts);
    for (size_t i = 0; i < shown->mounts.count; i++)
        PLAN_ADD(plan, "--ro-bind-try", shown->mounts.items[i].ptr, shown->mounts.items[i].ptr);
    for (size_t i = 0; i < shown->links.count; i++) {
        const ShownLink *link = &shown->links.items[i];
        bool is_there = shown_has(shown, link->path);
        for (size_t k = 0; k < i; k++)
            is_there |= str_equal(shown->links.items[k].path, link->path);
        if (!is_there)
            PLAN_ADD(plan, "--symlink", link->target.ptr, link->path.ptr);
    }
}

static void add_python(Plan *plan)
{
    const SandboxPython *python = &plan->python;
    if (str_at(python->path, 0) == '/') /* for systems that have only `python3` */
        PLAN_ADD(plan, "--symlink", python->path.ptr, "/stile/bin/python");
    /* Python notices this folder only if it is there from the start. */
    if (python->library.len)
        PLAN_ADD(plan, "--dir", driver_site_packages(plan).ptr);
    if (python->user_site.len) {
        PLAN_ADD(plan, "--ro-bind", python->user_site.ptr, USER_SITE);
        plan_add_file(plan,
                      str_concat(plan->arena, driver_site_packages(plan), STR("/user.pth")).ptr,
                      STR("import site; site.addsitedir('" USER_SITE "')\n"));
    }
    /* In a virtual environment pip does not fall back to the home by itself. */
    if (python->venv.len && !path_within(python->venv, STR("/usr")) &&
        !path_within(python->venv, plan->workspace))
        plan_add_file(plan, str_concat(plan->arena, python->venv, STR("/pip.conf")).ptr,
                      STR("[install]\nprefix = " SANDBOX_HOME "/.local\n"));
}

/* A script that covers its own file has that file's mode, so that git sees no change. */
static void add_step(Plan *plan, size_t index)
{
    const SandboxJob *job = plan->job;
    Str script = plan->script;
    struct stat status = {.st_mode = S_IRUSR | S_IRGRP | S_IROTH};
    if (job->settings.write.len && path_within(script, plan->workspace))
        stat(
            str_concat(plan->arena, job->settings.write, str_skip(script, plan->workspace.len)).ptr,
            &status);
    add_file_with_mode(plan, driver_step_path(plan, index).ptr,
                       str_format(plan->arena, "%04o", status.st_mode & ACCESSPERMS).ptr,
                       job->steps[index].code);
}

static void add_everything(Plan *plan)
{
    const SandboxJob *job = plan->job;
    /* With the driver as the first process, bubblewrap ends only after every other has. */
    PLAN_ADD(plan, "--unshare-all", "--unshare-user", "--unshare-cgroup", "--cap-drop", "ALL",
             "--uid", "1000", "--gid", "1000", "--hostname", "sandbox", "--new-session",
             "--die-with-parent", "--clearenv", "--as-pid-1");
    system_files_add(plan);
    add_own_folders(plan);
    add_shown(plan);
    add_python(plan);
    add_read_grants(plan, false);
    add_workspace(plan);
    add_read_grants(plan, true);
    for (size_t i = 0; i < job->step_count; i++)
        add_step(plan, i);
    for (size_t i = 0; job->resident && i < job->resident->file_count; i++)
        plan_add_file(plan, job->resident->files[i].path, job->resident->files[i].contents);
    plan_add_file(plan, PLAN_DRIVER, driver_script(plan));
    PLAN_ADD(plan, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", plan->workspace.ptr);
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
        if (language_family(job->steps[i].language) == LANG_JAVASCRIPT && !plan->node.len)
            return STR("cannot find `node` on the PATH, which JavaScript needs");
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

/* Starts from the core that we are on, so that runs side by side spread out. */
static void choose_cores(Plan *plan)
{
    cpu_set_t allowed;
    uint64_t wanted = plan->job->settings.limits.cores;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    size_t first = (size_t)sched_getcpu();
    for (size_t i = 0; i < CPU_SETSIZE && (uint64_t)CPU_COUNT(&plan->cores) < wanted; i++)
        if (CPU_ISSET((first + i) % CPU_SETSIZE, &allowed))
            CPU_SET((first + i) % CPU_SETSIZE, &plan->cores);
}

static bool may_need_node(const SandboxJob *job)
{
    bool needed = job->resident != NULL;
    for (size_t i = 0; i < job->step_count; i++)
        needed |= language_family(job->steps[i].language) == LANG_JAVASCRIPT;
    return needed;
}

static Str find_node(Plan *plan)
{
    StrVec found = programs_on_path(plan->arena, "node", plan->job->settings.write);
    return found.count ? shown_add_program(&plan->shown, found.items[0]) : (Str){0};
}

static void find_programs(Plan *plan)
{
    const SandboxSettings *settings = &plan->job->settings;
    plan->shown = (Shown){plan->arena, settings->write, settings->project.len > 0};
    if (settings->rootfs.len) {
        plan->python.path =
            str_copy(plan->arena, settings->python.len ? settings->python : STR("python3"));
        plan->node = STR("node");
        return;
    }
    if (settings->project.len)
        plan->toolchains = toolchains_show(&plan->shown, settings->project);
    plan->python = python_find(&plan->shown, settings->python, settings->project);
    if (may_need_node(plan->job))
        plan->node = find_node(plan);
}

Str plan_make(Arena *arena, const SandboxJob *job, Plan *plan)
{
    const SandboxSettings *settings = &job->settings;
    *plan = (Plan){arena, job, .bwrap = bwrap_find(arena, settings->write),
                   .workspace = sandbox_workspace(settings), .shows_host = grants_folder(settings)};
    if (!plan->bwrap.len)
        return STR("bubblewrap (bwrap) is not on the PATH, and code never runs without it; "
                   "`stile doctor` says how to get it");
    find_programs(plan);
    choose_cores(plan);
    Str git = settings->project.len ? git_common_folder(arena, settings->write) : (Str){0};
    plan->git_folder = path_within(git, settings->write) ? (Str){0} : git;
    if (job->step_count == 1 && !job->steps[0].filename.len)
        plan->script = job->script;
    Str error = network_plan(arena, settings, &plan->network);
    if (!error.len)
        error = check_steps(plan);
    if (!error.len)
        add_everything(plan);
    return error;
}
