#include "sandbox/watch/mappings.h"

#include <fcntl.h>

#include "base/limits.h"
#include "os/process.h"
#include "sandbox/system.h"
#include "sandbox/watch/proc.h"

enum { MAPS_RANGE = 0, MAPS_OFFSET = 2, MAPS_INODE = 4 };
enum { EXPECTED_MILLISECONDS = 1000, LINE_BYTES = 256 };

Mappings *mappings_new(Arena *arena, bool always_look)
{
    Mappings *mappings = NEW(arena, Mappings);
    mappings->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    mappings->in_use = always_look;
    return mappings;
}

static uint64_t still_expected(const SharedMapping *mapping, uint64_t now)
{
    return now < mapping->seen + EXPECTED_MILLISECONDS ? mapping->bytes : 0;
}

/* The smallest gives way, so that a flood of small ones hides no large one. */
void mappings_expect(Mappings *mappings, uint64_t bytes)
{
    uint64_t now = clock_steady();
    pthread_mutex_lock(&mappings->lock);
    SharedMapping *smallest = mappings->expected;
    for (size_t i = 0; i < MAPPINGS_EXPECTED; i++)
        if (still_expected(&mappings->expected[i], now) < still_expected(smallest, now))
            smallest = &mappings->expected[i];
    if (bytes > still_expected(smallest, now))
        *smallest = (SharedMapping){0, bytes, now};
    mappings->in_use = true;
    pthread_mutex_unlock(&mappings->lock);
}

/* The part that is mapped may have been cut from a larger whole. One that was asked for at just
 * this size explains it; failing that, the largest could. */
static uint64_t take_expected(Mappings *mappings, uint64_t visible)
{
    pthread_mutex_lock(&mappings->lock);
    SharedMapping *best = mappings->expected;
    for (size_t i = 0; i < MAPPINGS_EXPECTED; i++) {
        SharedMapping *one = &mappings->expected[i];
        uint64_t bytes = still_expected(one, mappings->now);
        if (bytes && bytes <= visible && visible - bytes < 4 * KIB) {
            best = one;
            break;
        }
        if (bytes > still_expected(best, mappings->now))
            best = one;
    }
    uint64_t bytes = still_expected(best, mappings->now);
    *best = (SharedMapping){0};
    pthread_mutex_unlock(&mappings->lock);
    return bytes;
}

bool mappings_begin(Mappings *mappings)
{
    mappings->now = clock_steady();
    mappings->unlisted = 0;
    pthread_mutex_lock(&mappings->lock);
    bool in_use = mappings->in_use;
    pthread_mutex_unlock(&mappings->lock);
    return in_use;
}

static void add_mapping(Mappings *mappings, uint64_t inode, uint64_t visible)
{
    size_t at = 0;
    while (at < mappings->known_count && mappings->known[at].inode != inode)
        at++;
    if (at == MAPPINGS_KNOWN) {
        mappings->unlisted += visible;
        return;
    }
    SharedMapping *mapping = &mappings->known[at];
    if (at == mappings->known_count) {
        *mapping = (SharedMapping){inode, take_expected(mappings, visible)};
        mappings->known_count++;
    }
    mapping->bytes = mapping->bytes > visible ? mapping->bytes : visible;
    mapping->seen = mappings->now;
}

/* 7f00000-7f10000 rw-s 00000000 00:01 1024 /dev/zero (deleted) */
void mappings_add(Mappings *mappings, int proc, const char *task)
{
    FILE *maps = proc_open(proc, task, "maps");
    for (char text[LINE_BYTES]; maps && fgets(text, sizeof text, maps);) {
        if (!strstr(text, " /dev/zero (deleted)") && !strstr(text, " [anon_shmem:"))
            continue;
        Str line = str_of(text), range = proc_word(line, MAPS_RANGE);
        uint64_t start = proc_number(str_cut(&range, '-'), 16);
        add_mapping(mappings, proc_number(proc_word(line, MAPS_INODE), 10),
                    proc_number(proc_word(line, MAPS_OFFSET), 16) +
                        excess(proc_number(range, 16), start));
    }
    if (maps)
        fclose(maps);
}

/* All the shared memory of the machine, which tells that a vast mapping is still untouched. */
static uint64_t most_in_use(void)
{
    char buffer[4 * KIB];
    Str text = read_into(AT_FDCWD, "/proc/meminfo", buffer, sizeof buffer);
    uint64_t swapped =
        excess(proc_number_after(text, "\nSwapTotal:"), proc_number_after(text, "\nSwapFree:"));
    return text.len ? (proc_number_after(text, "\nShmem:") + swapped) * KIB : UINT64_MAX;
}

/* One that a sample misses, as its process forks and leaves, is remembered for a while. */
uint64_t mappings_total(Mappings *mappings)
{
    uint64_t bytes = mappings->unlisted;
    for (size_t i = mappings->known_count; i-- > 0;) {
        SharedMapping *mapping = &mappings->known[i];
        bytes += mapping->seen == mappings->now ? mapping->bytes : 0;
        if (!still_expected(mapping, mappings->now))
            *mapping = mappings->known[--mappings->known_count];
    }
    uint64_t most = bytes ? most_in_use() : 0;
    return bytes < most ? bytes : most;
}
