#include "os/process.h"

#include <errno.h>
#include <limits.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <malloc.h>
#include <sched.h>
#endif

#include "base/limits.h"
#include "os/folder.h"

static int64_t milliseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t clock_now(void)
{
    return milliseconds_on(CLOCK_REALTIME);
}

uint64_t clock_steady(void)
{
    return (uint64_t)milliseconds_on(CLOCK_MONOTONIC);
}

unsigned process_user(void)
{
    return geteuid();
}

size_t process_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
#else
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
#endif
}

Str process_program(Arena *arena)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    errno = ENAMETOOLONG;
    return _NSGetExecutablePath(path, &size) == 0 ? entry_real_path(arena, str_of(path)) : (Str){0};
#else
    return entry_real_path(arena, STR("/proc/self/exe"));
#endif
}

void process_keep_heap(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, 8 * MIB);
    mallopt(M_MMAP_THRESHOLD, 2 * MIB);
#endif
}
