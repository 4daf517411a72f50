#include "sandbox/calls/caller.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/limits.h"
#include "sandbox/system.h"

enum { SMALLEST_PAGE = 4096 };

bool caller_read(const Syscall *call, uint64_t address, void *into, size_t size)
{
    struct iovec ours = {into, size}, theirs = {(void *)(uintptr_t)address, size};
    return process_vm_readv((pid_t)call->pid, &ours, 1, &theirs, 1, 0) == (ssize_t)size;
}

/* A page at a time, as the next may not be mapped. */
int caller_read_path(const Syscall *call, uint64_t address, char path[static PATH_MAX])
{
    for (size_t at = 0, size; at < PATH_MAX; at += size) {
        size = SMALLEST_PAGE - (address + at) % SMALLEST_PAGE;
        size = size < PATH_MAX - at ? size : PATH_MAX - at;
        if (!caller_read(call, address + at, path + at, size))
            return EFAULT;
        if (memchr(path + at, '\0', size))
            return 0;
    }
    return ENAMETOOLONG;
}

long caller_status(const Syscall *call, const char *label, int base)
{
    char path[32], buffer[16 * KIB], sought[32], word[32];
    snprintf(path, sizeof path, "/proc/%u/status", call->pid);
    snprintf(sought, sizeof sought, "\n%s:", label);
    Str text = read_into(AT_FDCWD, path, buffer, sizeof buffer);
    size_t at = str_find(text, str_of(sought));
    if (at == NOT_FOUND)
        return -1;
    text = str_skip(text, at + 1);
    Str line = str_cut(&text, '\n');
    snprintf(word, sizeof word, "%.*s", STR_ARG(str_skip(line, str_find_last_byte(line, '\t'))));
    return strtol(word, NULL, base);
}

int caller_take_descriptor(const Syscall *call, int fd)
{
    int process = process_open((pid_t)caller_status(call, "Tgid", 10));
    int ours = process < 0 ? -1 : (int)syscall(SYS_pidfd_getfd, process, fd, 0);
    fd_close(&process);
    return ours;
}

bool caller_receive(int listener, Syscall *call)
{
    memset(call, 0, sizeof *call);
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, call) == 0;
}

bool caller_is_waiting(int listener, const Syscall *call)
{
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &call->id) == 0;
}

bool caller_answer(int listener, const Syscall *call, SyscallAnswer answer)
{
    if (answer.kind == ANSWER_FILE) {
        struct seccomp_notif_addfd gift = {call->id, SECCOMP_ADDFD_FLAG_SEND, (__u32)answer.value,
                                           .newfd_flags = answer.closes_on_exec ? O_CLOEXEC : 0};
        if (ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift) >= 0)
            return true;
        answer = answer_with(errno); /* it has too many open, or has gone */
    }
    struct seccomp_notif_resp response = {.id = call->id};
    if (answer.kind == ANSWER_CONTINUE)
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else
        response.error = -answer.value;
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0;
}

/* Each call is made so as to fail, and the error tells whether it was understood and allowed. */
bool caller_can_be_served(int listener, int pid)
{
    Syscall call = {.pid = (__u32)pid};
    struct seccomp_notif_addfd gift = {.flags = SECCOMP_ADDFD_FLAG_SEND, .srcfd = (__u32)listener};
    char byte;
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift) < 0 && errno == ENOENT &&
           !caller_read(&call, 0, &byte, 1) && errno == EFAULT &&
           caller_take_descriptor(&call, -1) < 0 && errno == EBADF;
}
