#include "sandbox/watch/proc.h"

#include <fcntl.h>

#include "sandbox/system.h"

static int open_of_task(int proc, const char *task, const char *name, int flags)
{
    char path[PROC_PATH_BYTES + 32];
    snprintf(path, sizeof path, "%s/%s", task, name);
    return openat(proc, path, flags | O_RDONLY | O_CLOEXEC);
}

Str proc_read(int proc, const char *task, const char *file, char *buffer, size_t size)
{
    char path[PROC_PATH_BYTES + 32];
    snprintf(path, sizeof path, "%s/%s", task, file);
    return read_into(proc, path, buffer, size);
}

DIR *proc_list(int proc, const char *task, const char *folder)
{
    int fd = open_of_task(proc, task, folder, O_DIRECTORY);
    DIR *listing = fd < 0 ? NULL : fdopendir(fd);
    if (!listing)
        fd_close(&fd);
    return listing;
}

FILE *proc_open(int proc, const char *task, const char *file)
{
    int fd = open_of_task(proc, task, file, 0);
    FILE *stream = fd < 0 ? NULL : fdopen(fd, "r");
    if (!stream)
        fd_close(&fd);
    return stream;
}

Str proc_word(Str line, size_t index)
{
    Str word = {0};
    for (size_t i = 0; i <= index; i++) {
        line = str_trim(line);
        word = str_cut(&line, ' ');
    }
    return word;
}

uint64_t proc_number(Str text, unsigned base)
{
    uint64_t number = 0;
    for (size_t i = 0; digit_value(str_at(text, i)) < base; i++)
        number = number * base + digit_value(text.ptr[i]);
    return number;
}

uint64_t proc_number_after(Str text, const char *label)
{
    size_t at = str_find(text, str_of(label));
    return at == NOT_FOUND ? 0 : proc_number(str_trim(str_skip(text, at + strlen(label))), 10);
}
