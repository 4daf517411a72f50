#include "sandbox/start/cgroup.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/limits.h"
#include "os/file.h"
#include "sandbox/system.h"
#include "sandbox/watch/proc.h"

#define CGROUP_ROOT "/sys/fs/cgroup"
#define NAME_PREFIX "stile-"

/* Room for the driver, and for the supervisor to see a limit passed before the kernel acts. */
#define SPARE_MEMORY (16 * MIB)
enum { SPARE_TASKS = 8 };

static Str setting_of(Arena *arena, Str folder, const char *name)
{
    char buffer[256];
    Str path = str_format(arena, "%.*s/%s", STR_ARG(folder), name);
    return str_copy(arena, str_trim(read_into(AT_FDCWD, path.ptr, buffer, sizeof buffer)));
}

/* Everything is root's, so for root only systemd's mark tells. */
static bool is_delegated(Arena *arena, Str folder)
{
    struct stat status;
    char mark;
    const char *path = str_copy(arena, folder).ptr;
    if (geteuid() != 0)
        return stat(path, &status) == 0 && status.st_uid == geteuid();
    return (getxattr(path, "user.delegate", &mark, 1) == 1 ||
            getxattr(path, "trusted.delegate", &mark, 1) == 1) &&
           mark == '1';
}

static bool has_own_limit(Arena *arena, Str folder)
{
    static const char *const limits[] = {"memory.max", "memory.high", "cpu.max"};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (is_digit(str_at(setting_of(arena, folder, limits[i]), 0)))
            return true;
    return false;
}

/* A cgroup that holds processes, as ours does, cannot give a controller to children, so the new one
 * goes beside it. It must not thereby escape a limit that was put on us. */
Str cgroup_find_delegated(Arena *arena)
{
    char buffer[4 * KIB];
    Str own = read_into(AT_FDCWD, "/proc/self/cgroup", buffer, sizeof buffer);
    if (!str_take(&own, STR("0::/")))
        return (Str){0};
    Str folder = str_concat(arena, STR(CGROUP_ROOT "/"), str_cut(&own, '\n'));
    for (; folder.len > strlen(CGROUP_ROOT "/"); folder = path_parent(folder)) {
        if (str_among(STR("memory"), setting_of(arena, folder, "cgroup.subtree_control").ptr) &&
            is_delegated(arena, folder))
            return str_copy(arena, folder);
        if (has_own_limit(arena, folder))
            break;
    }
    return (Str){0};
}

static bool set(const Cgroup *cgroup, const char *name, uint64_t value)
{
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64, value);
    int fd = openat(cgroup->own, name, O_WRONLY | O_CLOEXEC);
    bool done = fd >= 0 && file_write_fd(fd, str_of(text)) == 0;
    fd_close(&fd);
    return done;
}

/* A stile that was killed leaves its own behind. One that holds a process cannot be removed. */
static void remove_abandoned(int parent)
{
    DIR *children = proc_list(parent, ".", ".");
    for (const struct dirent *child; children && (child = readdir(children));) {
        Str name = str_of(child->d_name);
        pid_t owner = str_take(&name, STR(NAME_PREFIX)) ? (pid_t)proc_number(name, 10) : 0;
        if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH)
            unlinkat(parent, child->d_name, AT_REMOVEDIR);
    }
    if (children)
        closedir(children);
}

void cgroup_enter(Cgroup *cgroup, Str delegated, pid_t driver, const RunLimits *limits)
{
    if (!delegated.len ||
        (cgroup->parent = open(delegated.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return;
    remove_abandoned(cgroup->parent);
    snprintf(cgroup->name, sizeof cgroup->name, NAME_PREFIX "%d-%d", getpid(), driver);
    if (mkdirat(cgroup->parent, cgroup->name, S_IRWXU) != 0) {
        fd_close(&cgroup->parent);
        return;
    }
    cgroup->own = openat(cgroup->parent, cgroup->name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Either may be missing. Files in memory are charged too, though they count as disk. */
    set(cgroup, "memory.swap.max", 0);
    set(cgroup, "pids.max", limits->processes + SPARE_TASKS);
    if (!set(cgroup, "memory.max", limits->memory + limits->disk + SPARE_MEMORY) ||
        !set(cgroup, "cgroup.procs", (uint64_t)driver))
        cgroup_remove(cgroup);
}

uint64_t cgroup_memory(const Cgroup *cgroup)
{
    char buffer[4 * KIB];
    uint64_t all = proc_number(read_into(cgroup->own, "memory.current", buffer, sizeof buffer), 10);
    Str parts = read_into(cgroup->own, "memory.stat", buffer, sizeof buffer);
    uint64_t cache =
        excess(proc_number_after(parts, "\nfile "), proc_number_after(parts, "\nshmem "));
    return excess(all, cache + proc_number_after(parts, "\nslab_reclaimable "));
}

uint64_t cgroup_kills(const Cgroup *cgroup)
{
    char buffer[256];
    return proc_number_after(read_into(cgroup->own, "memory.events", buffer, sizeof buffer),
                             "\noom_kill ");
}

void cgroup_remove(Cgroup *cgroup)
{
    if (cgroup->parent >= 0)
        unlinkat(cgroup->parent, cgroup->name, AT_REMOVEDIR);
    fd_close(&cgroup->own);
    fd_close(&cgroup->parent);
}
