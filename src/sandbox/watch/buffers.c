#include "sandbox/watch/buffers.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "sandbox/net/unix.h"
#include "sandbox/system.h"
#include "sandbox/watch/proc.h"

enum { PIPE_PAGES = 16, LINE_BYTES = 256, QUEUES_COLUMN = 4, COUNT_COLUMN = 2 };

#define LARGEST_SOCKET_BYTES (64 * MIB)
#define USUAL_SEND_BYTES (208 * KIB)

uint64_t pipe_capacity(void)
{
    return PIPE_PAGES * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void add_pipe(Pipes *pipes, ino_t inode)
{
    if (pipes->count == pipes->capacity) {
        size_t capacity = pipes->capacity * 2 + KIB;
        ino_t *larger = reallocarray(pipes->inodes, capacity, sizeof inode);
        if (!larger) {
            pipes->unlisted++;
            return;
        }
        pipes->inodes = larger;
        pipes->capacity = capacity;
    }
    pipes->inodes[pipes->count++] = inode;
}

void pipes_add(Pipes *pipes, int proc, const char *task, uint64_t slots)
{
    DIR *descriptors = proc_list(proc, task, "fd");
    if (!descriptors) {
        pipes->unlisted += slots;
        return;
    }
    for (const struct dirent *entry; (entry = readdir(descriptors));) {
        struct stat file;
        if (fstatat(dirfd(descriptors), entry->d_name, &file, 0) == 0 && S_ISFIFO(file.st_mode))
            add_pipe(pipes, file.st_ino);
    }
    closedir(descriptors);
}

static int by_inode(const void *a, const void *b)
{
    return (*(const ino_t *)a > *(const ino_t *)b) - (*(const ino_t *)a < *(const ino_t *)b);
}

uint64_t pipes_take_total(Pipes *pipes)
{
    uint64_t distinct = pipes->unlisted;
    if (pipes->count)
        qsort(pipes->inodes, pipes->count, sizeof(ino_t), by_inode);
    for (size_t i = 0; i < pipes->count; i++)
        distinct += i == 0 || pipes->inodes[i] != pipes->inodes[i - 1];
    free(pipes->inodes);
    *pipes = (Pipes){0};
    return distinct * pipe_capacity();
}

uint64_t sockets_most(int proc)
{
    char buffer[KIB];
    return LARGEST_SOCKET_BYTES *
           proc_number_after(proc_read(proc, "1", "net/sockstat", buffer, sizeof buffer), "used");
}

/* Adds up a column, in lines that start with `prefix`. Two numbers in it have a colon between. */
static uint64_t sum_column(int proc, const char *table, const char *prefix, size_t column,
                           unsigned base)
{
    FILE *file = proc_open(proc, "1", table);
    uint64_t sum = 0;
    for (char line[LINE_BYTES]; file && fgets(line, sizeof line, file);) {
        Str word =
            str_starts(str_of(line), str_of(prefix)) ? proc_word(str_of(line), column) : (Str){0};
        sum += proc_number(str_cut(&word, ':'), base);
        sum += proc_number(word, base);
    }
    if (file)
        fclose(file);
    return sum;
}

typedef struct {
    uint64_t count, bytes;
} UnixTotal;

static void add_unix(void *context, const UnixSocket *socket)
{
    UnixTotal *total = context;
    total->count++;
    total->bytes += socket->bytes;
}

/* A Unix socket that is closed, or not yet accepted, is counted by the kernel but not listed,
 * though what it sent may still wait. The filter keeps that within twice the usual size. */
static uint64_t unix_total(int proc, int census)
{
    char buffer[32];
    UnixTotal listed = {0};
    uint64_t count = sum_column(proc, "net/protocols", "UNIX", COUNT_COLUMN, 10);
    if (count)
        unix_sockets_visit(census, add_unix, &listed);
    uint64_t usual = proc_number(
        read_into(AT_FDCWD, "/proc/sys/net/core/wmem_default", buffer, sizeof buffer), 10);
    return listed.bytes + excess(count, listed.count) * 2 * (usual ? usual : USUAL_SEND_BYTES);
}

uint64_t sockets_total(int proc, int census)
{
    static const char *const tables[] = {"net/tcp", "net/tcp6", "net/udp", "net/udp6"};
    uint64_t bytes =
        unix_total(proc, census) + sum_column(proc, "net/netlink", "", QUEUES_COLUMN, 10);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        bytes += sum_column(proc, tables[i], "", QUEUES_COLUMN, 16);
    return bytes;
}
