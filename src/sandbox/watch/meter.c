#include "sandbox/watch/meter.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/limits.h"
#include "os/process.h"
#include "sandbox/system.h"
#include "sandbox/watch/buffers.h"
#include "sandbox/watch/proc.h"

/* Fields of /proc/PID/stat, counted from the one after the name. */
enum { STAT_FIRST_TIME = 11, STAT_LAST_TIME = 14, STAT_THREADS = 17 };
/* What one pass over the processes looks at, beside the cheap figures. */
typedef struct {
    bool shares; /* divides each page among the processes that have it: right after a fork, but slow
                  */
    Mappings *mappings;
    Pipes *pipes;

    Consumption total; /* whose `memory` is what is private */
    uint64_t shared, descriptor_slots;
} ProcessTally;

/* Files that a process maps are left out: the kernel can drop them at any time. False if the task
 * shows no memory. */
static bool add_memory(int proc, const char *task, ProcessTally *tally)
{
    char buffer[16 * KIB]; /* a long list of groups comes before the sizes */
    Str text = proc_read(proc, task, "status", buffer, sizeof buffer);
    if (!str_contains(text, STR("\nRssAnon:")))
        return false;
    uint64_t slots = proc_number_after(text, "\nFDSize:");
    uint64_t own = proc_number_after(text, "\nRssAnon:") + proc_number_after(text, "\nVmSwap:");
    uint64_t shared = proc_number_after(text, "\nRssShmem:");
    uint64_t tables = proc_number_after(text, "\nVmPTE:");
    text = tally->shares ? proc_read(proc, task, "smaps_rollup", buffer, sizeof buffer) : (Str){0};
    if (str_contains(text, STR("\nPss_Anon:"))) {
        own = proc_number_after(text, "\nPss_Anon:") + proc_number_after(text, "\nSwapPss:");
        shared = proc_number_after(text, "\nPss_Shmem:");
    }
    tally->total.memory += (own + tables) * KIB;
    tally->shared += shared * KIB;
    tally->descriptor_slots += slots;
    if (tally->mappings)
        mappings_add(tally->mappings, proc, task);
    if (tally->pipes)
        pipes_add(tally->pipes, proc, task, slots);
    return true;
}

/* Once its first thread has ended, a process shows its memory only under the others. */
static void add_memory_of_threads(int proc, const char *pid, ProcessTally *tally)
{
    DIR *threads = proc_list(proc, pid, "task");
    if (!threads)
        return;
    char path[PROC_PATH_BYTES];
    for (const struct dirent *thread; (thread = readdir(threads));) {
        snprintf(path, sizeof path, "%s/task/%s", pid, thread->d_name);
        if (is_digit(thread->d_name[0]) && add_memory(proc, path, tally))
            break;
    }
    closedir(threads);
}

static void add_process(int proc, const char *pid, ProcessTally *tally)
{
    char buffer[1024];
    Str fields = proc_read(proc, pid, "stat", buffer, sizeof buffer);
    size_t name_end = str_find_last_byte(fields, ')');
    if (name_end == NOT_FOUND)
        return;
    fields = str_skip(fields, name_end + 2);
    uint64_t ticks = 0; /* the times include those of children that have ended */
    for (size_t i = STAT_FIRST_TIME; i <= STAT_LAST_TIME; i++)
        ticks += proc_number(proc_word(fields, i), 10);
    tally->total.cpu_milliseconds += ticks * 1000 / (uint64_t)sysconf(_SC_CLK_TCK);
    if (strcmp(pid, "1") == 0) /* the driver is ours */
        return;
    tally->total.processes += proc_number(proc_word(fields, STAT_THREADS), 10);
    if (!add_memory(proc, pid, tally))
        add_memory_of_threads(proc, pid, tally);
}

static ProcessTally tally_processes(const Meter *meter, const RunLimits *limits, ProcessTally tally)
{
    rewinddir(meter->processes);
    const struct dirent *entry;
    while (tally.total.processes <= limits->processes && (entry = readdir(meter->processes)))
        if (is_digit(entry->d_name[0]))
            add_process(dirfd(meter->processes), entry->d_name, &tally);
    return tally;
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
    DIR *descriptors = proc_list(dirfd(meter->processes), pid, "fd");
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

/* Looking at every descriptor is slow, so it is done only while they could matter, and less often.
 */
static uint64_t sample_buffers(Meter *meter, const RunLimits *limits, const ProcessTally *tally,
                               uint64_t room)
{
    int proc = dirfd(meter->processes);
    uint64_t now = clock_steady(), sockets = excess(sockets_most(proc), meter->own_sockets);
    if (tally->descriptor_slots * pipe_capacity() + sockets <= room)
        return meter->buffers = 0;
    if (now < meter->buffers_measured + LIMIT_BUFFER_POLL_MILLISECONDS && meter->buffers <= room)
        return meter->buffers;
    Pipes pipes = {0};
    tally_processes(meter, limits, (ProcessTally){.pipes = &pipes});
    meter->buffers_measured = now;
    meter->buffers = pipes_take_total(&pipes) + (sockets ? sockets_total(proc, meter->census) : 0);
    return meter->buffers;
}

static Consumption sample_pieces(Meter *meter, const RunLimits *limits, bool shares)
{
    Mappings *mappings = mappings_begin(meter->mappings) ? meter->mappings : NULL;
    ProcessTally tally = tally_processes(meter, limits, (ProcessTally){shares, mappings});
    uint64_t mapped = mappings ? mappings_total(mappings) : 0;
    tally.total.memory += mapped > tally.shared ? mapped : tally.shared;
    tally.total.memory +=
        sample_buffers(meter, limits, &tally, excess(limits->memory, tally.total.memory));
    return tally.total;
}

static Consumption sample_cgroup(Meter *meter, const RunLimits *limits)
{
    Consumption total = tally_processes(meter, limits, (ProcessTally){0}).total;
    uint64_t kills = cgroup_kills(&meter->cgroup), files = scratch_used(meter);
    total.memory = cgroup_memory(&meter->cgroup);
    uint64_t files_now = scratch_used(meter); /* which may be growing or shrinking meanwhile */
    total.memory = excess(total.memory, files > files_now ? files : files_now);
    if (kills > meter->kills && total.memory <= limits->memory)
        total.memory = limits->memory + 1;
    meter->kills = kills;
    return total;
}

Consumption meter_sample(Meter *meter, const RunLimits *limits)
{
    bool has_cgroup = meter->cgroup.own >= 0;
    Consumption total =
        has_cgroup ? sample_cgroup(meter, limits) : sample_pieces(meter, limits, false);
    if (!has_cgroup && total.memory > limits->memory && total.processes > 1)
        total = sample_pieces(meter, limits, true);
    total.disk = sample_disk(meter, limits->disk);
    return total;
}

int meter_open(Meter *meter, pid_t driver, const Plan *plan)
{
    const char *const scratch[METER_SCRATCH] = {"/tmp", "/dev/shm", SANDBOX_HOME,
                                                plan->workspace.ptr};
    bool shared = plan->job->settings.write.len && !plan->job->io.dry_run;
    int proc = process_folder(driver, "/proc");
    if (proc < 0 || !(meter->processes = fdopendir(proc))) {
        fd_close(&proc);
        return errno;
    }
    if ((meter->workspace = process_folder(driver, plan->workspace.ptr)) < 0 ||
        (plan->script.len && (meter->mounts = process_file(driver, "ns/mnt", O_RDONLY)) < 0))
        return errno;
    for (size_t i = 0; i < (shared ? METER_SCRATCH - 1 : METER_SCRATCH); i++) {
        if ((meter->scratch[i] = process_folder(driver, scratch[i])) < 0)
            return errno;
        meter->scratch_count++;
    }
    meter->own_sockets = sockets_most(proc);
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
    fd_close(&meter->mounts);
    while (meter->scratch_count)
        fd_close(&meter->scratch[--meter->scratch_count]);
    cgroup_remove(&meter->cgroup);
    *meter = METER_NONE;
}
