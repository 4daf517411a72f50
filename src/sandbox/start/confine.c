#include "sandbox/start/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "os/file.h"
#include "sandbox/files/inputs.h"
#include "sandbox/plan/driver.h"
#include "sandbox/start/errand.h"
#include "sandbox/system.h"

/* The kernel's cap on processes leaves room for the supervisor to see that the limit was passed. */
enum { SPARE_PROCESSES = 8 };

typedef struct {
    const Plan *plan;
    const char *size;           /* the option of each file system in memory */
    const char *workspace_size; /* which has room for the inputs too */
    const char *code;           /* the script's judged text, if it is to lie in the workspace */
    const char *layer;          /* the options of a dry run's overlay, or NULL */
} Confinement;

/* This backs up the filter. The setting is that of the namespace that the writer is in, which is
 * the sandbox's. Containers show it read-only. */
static bool forbid_user_namespaces(void)
{
    int fd = open("/proc/sys/user/max_user_namespaces", O_WRONLY | O_CLOEXEC);
    bool done = fd < 0 ? errno == EROFS : write(fd, "0", 1) == 1;
    fd_close(&fd);
    return done;
}

static bool prepare_network(const void *context, Doors *doors)
{
    const Confinement *confinement = context;
    return forbid_user_namespaces() && doors_open(doors, &confinement->plan->network);
}

/* The overlay keeps its own hold on the layer, which the code then cannot see. */
static bool lay_overlay(const Confinement *confinement)
{
    const char *workspace = confinement->plan->workspace.ptr;
    struct stat lower;
    return stat(workspace, &lower) == 0 &&
           mount("tmpfs", PLAN_LAYER, "tmpfs", MS_NOSUID | MS_NODEV, confinement->size) == 0 &&
           mkdir(PLAN_LAYER "/work", S_IRWXU) == 0 && mkdir(PLAN_LAYER "/upper", S_IRWXU) == 0 &&
           chmod(PLAN_LAYER "/upper", lower.st_mode & ACCESSPERMS) == 0 && chdir(workspace) == 0 &&
           mount("overlay", workspace, "overlay", MS_NOSUID | MS_NODEV, confinement->layer) == 0 &&
           umount2(PLAN_LAYER, MNT_DETACH) == 0;
}

/* What runs is the text that was judged, and the code cannot change it. */
static bool place_script(const Confinement *confinement)
{
    const char *script = confinement->plan->script.ptr;
    return (confinement->plan->job->settings.write.len ||
            mknod(script, S_IFREG | S_IRUSR, 0) == 0) &&
           mount(confinement->code, script, NULL, MS_BIND, NULL) == 0;
}

static bool prepare_mounts(const void *context, Doors *doors)
{
    /* These are the host's own nodes, so their owner could change their modes for everyone. On a
     * read-only mount they can still be written to. */
    static const char *const devices[] = {"/dev/null",   "/dev/zero",    "/dev/full",
                                          "/dev/random", "/dev/urandom", "/dev/tty"};
    (void)doors;
    const Confinement *confinement = context;
    const Plan *plan = confinement->plan;
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(devices); i++)
        done = remount(devices[i], MS_BIND | MS_RDONLY, NULL);
    for (size_t i = 0; done && i < plan->scratch.count; i++) {
        Str path = plan->scratch.items[i];
        bool inert = plan->job->settings.noexec_tmp && str_among(path, "/tmp /dev/shm");
        done = remount(path.ptr, inert ? MS_NOEXEC : 0,
                       str_equal(path, plan->workspace) ? confinement->workspace_size
                                                        : confinement->size);
    }
    return done && (!confinement->layer || lay_overlay(confinement)) &&
           (!confinement->code || place_script(confinement));
}

int confine_namespaces(pid_t driver, const Plan *plan, Doors *doors)
{
    const SandboxJob *job = plan->job;
    /* A little larger than the limit, so that filling one shows as exceeding the limit. */
    uint64_t size = job->settings.limits.disk + 64 * KIB;
    Confinement confinement = {
        plan, str_format(plan->arena, "size=%" PRIu64, size).ptr,
        str_format(plan->arena, "size=%" PRIu64, size + inputs_size(job->settings.inputs)).ptr};
    if (path_within(plan->script, plan->workspace))
        confinement.code = driver_step_path(plan, 0).ptr;
    if (job->io.dry_run && job->settings.write.len)
        confinement.layer =
            "userxattr,lowerdir=.,upperdir=" PLAN_LAYER "/upper,workdir=" PLAN_LAYER "/work";
    return errand_run(driver, prepare_network, prepare_mounts, &confinement, doors);
}

bool kernel_caps_processes(void)
{
    struct utsname system;
    return getuid() != 0 && uname(&system) == 0 && strverscmp(system.release, "5.14") >= 0;
}

/* Never raises what the user's own limit allows. */
static bool lower(pid_t pid, int resource, uint64_t most)
{
    struct rlimit limit;
    if (prlimit(pid, resource, NULL, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max = most < limit.rlim_max ? most : limit.rlim_max;
    return prlimit(pid, resource, &limit, NULL) == 0;
}

int confine_resources(pid_t driver, const RunLimits *limits, uint64_t largest_file, bool stays)
{
    /* Should the machine run out of memory between two samples, the sandbox goes first. */
    int score = process_file(driver, "oom_score_adj", O_WRONLY);
    if (score >= 0)
        file_write_fd(score, STR("1000"));
    fd_close(&score);

    uint64_t cores = limits->cores < CPU_SETSIZE ? limits->cores : CPU_SETSIZE;
    uint64_t cpu =
        limits->cpu_milliseconds ? limits->cpu_milliseconds : limits->milliseconds * cores;
    uint64_t cpu_seconds = cpu / 1000 < INT32_MAX ? cpu / 1000 + 2 : INT32_MAX;
    bool done = lower(driver, RLIMIT_CORE, 0) &&
                (stays || lower(driver, RLIMIT_CPU, cpu_seconds)) &&
                lower(driver, RLIMIT_NOFILE, limits->open_files) &&
                lower(driver, RLIMIT_FSIZE, largest_file + limits->disk + 64 * KIB) &&
                (!kernel_caps_processes() ||
                 lower(driver, RLIMIT_NPROC, limits->processes + SPARE_PROCESSES));
    return done ? 0 : errno;
}
