#include "sandbox/watch/meter.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/limits.h"
#include "sandbox/system.h"

/* Fields of /proc/PID/stat, counted from the one after the name. */
enum { STAT_STATE = 0, STAT_FIRST_TIME = 11, STAT_LAST_TIME = 14, STAT_THREADS = 17 };
enum { PROC_PATH_BYTES = 600 };

static uint64_t excess(uint64_t amount, uint64_t base)
{
    return amount > base ? amount - base : 0;
}

static uint64_t number_in(Str text)
{
    int64_t number;
    return str_to_int(text, &number) && number > 0 ? (uint64_t)number : 0;
}

/* The value of a line such as "RssAnon:  12 kB". */
static uint64_t bytes_after(Str text, Str label)
{
    size_t at = str_find(text, label);
    Str rest = at == NOT_FOUND ? (Str){0} : str_trim(str_skip(text, at + label.len));
    return number_in(str_cut(&rest, ' ')) * KIB;
}

static Str read_of(const Meter *meter, const char *task, const char *file, char *buffer,
                   size_t size)
{
    char path[PROC_PATH_BYTES + 16];
    snprintf(path, sizeof path, "%s/%s", task, file);
    return read_into(dirfd(meter->processes), path, buffer, size);
}

/* Files that a process maps are left out: the kernel can drop them at any time. `shares` divides
 * each page among the processes that have it, which is right after a fork, but slow. */
static uint64_t memory_of(const Meter *meter, const char *task, bool shares)
{
    char buffer[16 * KIB]; /* a long list of groups comes before the sizes */
    Str text = shares ? read_of(meter, task, "smaps_rollup", buffer, sizeof buffer) : (Str){0};
    if (str_contains(text, STR("\nPss_Anon:")))
        return bytes_after(text, STR("\nPss_Anon:")) + bytes_after(text, STR("\nPss_Shmem:")) +
               bytes_after(text, STR("\nSwapPss:"));
    text = read_of(meter, task, "status", buffer, sizeof buffer);
    return bytes_after(text, STR("\nRssAnon:")) + bytes_after(text, STR("\nRssShmem:")) +
           bytes_after(text, STR("\nVmSwap:")) + bytes_after(text, STR("\nVmPTE:"));
}

/* A folder of a process, or NULL. */
static DIR *list_of(const Meter *meter, const char *pid, const char *name)
{
    char path[PROC_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", pid, name);
    int fd = openat(dirfd(meter->processes), path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder)
        fd_close(&fd);
    return folder;
}

/* Once its first thread has ended, a process shows its memory only under the others. */
static uint64_t memory_of_threads(const Meter *meter, const char *pid, bool shares)
{
    DIR *threads = list_of(meter, pid, "task");
    if (!threads)
        return 0;
    char path[PROC_PATH_BYTES];
    uint64_t memory = 0;
    for (const struct dirent *thread; !memory && (thread = readdir(threads));) {
        snprintf(path, sizeof path, "%s/task/%s", pid, thread->d_name);
        memory = is_digit(thread->d_name[0]) ? memory_of(meter, path, shares) : 0;
    }
    closedir(threads);
    return memory;
}

static void add_process(const Meter *meter, const char *pid, bool shares, Consumption *total)
{
    char buffer[1024];
    Str fields = read_of(meter, pid, "stat", buffer, sizeof buffer);
    size_t name_end = str_find_last_byte(fields, ')');
    if (name_end == NOT_FOUND)
        return;
    fields = str_skip(fields, name_end + 2);
    bool headless = false;
    uint64_t ticks = 0, threads = 0; /* the times include those of children that have ended */
    for (int i = 0; i <= STAT_THREADS; i++) {
        Str field = str_cut(&fields, ' ');
        if (i == STAT_STATE)
            headless = str_is(field, "Z");
        else if (i >= STAT_FIRST_TIME && i <= STAT_LAST_TIME)
            ticks += number_in(field);
        else if (i == STAT_THREADS)
            threads = number_in(field);
    }
    total->cpu_milliseconds += ticks * 1000 / (uint64_t)sysconf(_SC_CLK_TCK);
    if (strcmp(pid, "1") == 0) /* the driver is ours */
        return;
    total->processes += threads;
    total->memory +=
        headless ? memory_of_threads(meter, pid, shares) : memory_of(meter, pid, shares);
}

static Consumption add_processes(const Meter *meter, const RunLimits *limits, bool shares)
{
    Consumption total = {0};
    rewinddir(meter->processes);
    const struct dirent *entry;
    while (total.processes <= limits->processes && (entry = readdir(meter->processes)))
        if (is_digit(entry->d_name[0]))
            add_process(meter, entry->d_name, shares, &total);
    return total;
}

static uint64_t scratch_used(const Meter *meter)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < meter->scratch_count; i++) {
        struct statfs space;
        if (fstatfs(meter->scratch[i], &space) == 0)
            bytes += (space.f_blocks - space.f_bfree) * (uint64_t)space.f_bsize +
                     (space.f_files - space.f_ffree) * TREE_ENTRY_BYTES;
    }
    return excess(bytes, meter->scratch_before);
}

static uint64_t free_space(int fd)
{
    struct statfs space;
    return fstatfs(fd, &space) == 0
               ? space.f_bfree * (uint64_t)space.f_bsize + space.f_ffree * TREE_ENTRY_BYTES
               : 0;
}

static uint64_t growth_of(const Meter *meter, TreeSize workspace)
{
    /* What the code hid from the walk is taken to be all that went missing. */
    if (workspace.unexplored > meter->before.unexplored)
        return meter->growth + meter->suspected;
    return excess(workspace.bytes, meter->before.bytes);
}

uint64_t meter_disk(const Meter *meter, TreeSize workspace)
{
    return scratch_used(meter) + (meter->shared ? growth_of(meter, workspace) : 0);
}

typedef struct {
    ino_t items[256];
    size_t count;
} Inodes;

/* False if it was there already. */
static bool inodes_add(Inodes *seen, ino_t inode)
{
    for (size_t i = 0; i < seen->count; i++)
        if (seen->items[i] == inode)
            return false;
    if (seen->count < COUNT_OF(seen->items))
        seen->items[seen->count++] = inode;
    return true;
}

/* What a process keeps open on the workspace's file system without a name, which no walk finds. A
 * file that several descriptors share counts once, as far as `seen` has room. */
static uint64_t nameless_of(const Meter *meter, const char *pid, dev_t device, Inodes *seen)
{
    DIR *descriptors = list_of(meter, pid, "fd");
    if (!descriptors)
        return 0;
    uint64_t bytes = 0;
    for (const struct dirent *entry; (entry = readdir(descriptors));) {
        struct stat file;
        if (fstatat(dirfd(descriptors), entry->d_name, &file, 0) == 0 && file.st_dev == device &&
            file.st_nlink == 0 && inodes_add(seen, file.st_ino))
            bytes += (uint64_t)file.st_blocks * S_BLKSIZE;
    }
    closedir(descriptors);
    return bytes;
}

static uint64_t nameless_bytes(const Meter *meter)
{
    struct stat workspace;
    Inodes seen = {0};
    uint64_t bytes = 0;
    if (fstat(meter->workspace, &workspace) != 0)
        return 0;
    rewinddir(meter->processes);
    for (const struct dirent *entry; (entry = readdir(meter->processes));)
        if (is_digit(entry->d_name[0]))
            bytes += nameless_of(meter, entry->d_name, workspace.st_dev, &seen);
    return bytes;
}

static uint64_t sample_disk(Meter *meter, uint64_t limit)
{
    uint64_t scratch = scratch_used(meter);
    if (!meter->shared)
        return scratch;
    uint64_t space = free_space(meter->workspace);
    meter->suspected += excess(meter->free_space, space);
    meter->free_space = space;
    if (scratch + meter->growth + meter->suspected > limit) {
        meter->growth = growth_of(meter, tree_measure(meter->workspace)) + nameless_bytes(meter);
        meter->suspected = 0;
    }
    return scratch + meter->growth;
}

Consumption meter_sample(Meter *meter, const RunLimits *limits)
{
    Consumption total = add_processes(meter, limits, false);
    if (total.memory > limits->memory && total.processes > 1)
        total = add_processes(meter, limits, true);
    total.disk = sample_disk(meter, limits->disk);
    return total;
}

static int open_inside(pid_t driver, const char *folder)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/root%s", driver, folder);
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

int meter_open(Meter *meter, pid_t driver, bool shared)
{
    static const char *const scratch[METER_SCRATCH] = {"/tmp", "/dev/shm", SANDBOX_HOME,
                                                       SANDBOX_WORKSPACE};
    int proc = open_inside(driver, "/proc");
    if (proc < 0 || !(meter->processes = fdopendir(proc))) {
        fd_close(&proc);
        return errno;
    }
    if ((meter->workspace = open_inside(driver, SANDBOX_WORKSPACE)) < 0)
        return errno;
    for (size_t i = 0; i < (shared ? METER_SCRATCH - 1 : METER_SCRATCH); i++) {
        if ((meter->scratch[i] = open_inside(driver, scratch[i])) < 0)
            return errno;
        meter->scratch_count++;
    }
    meter->scratch_before = scratch_used(meter);
    meter->shared = shared;
    meter->free_space = free_space(meter->workspace);
    return 0;
}

void meter_close(Meter *meter)
{
    if (meter->processes)
        closedir(meter->processes);
    fd_close(&meter->workspace);
    while (meter->scratch_count)
        fd_close(&meter->scratch[--meter->scratch_count]);
    *meter = METER_NONE;
}
