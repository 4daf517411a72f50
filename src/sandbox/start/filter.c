#include "sandbox/start/filter.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sandbox/system.h"

int filter_export_silent(void)
{
    size_t bytes = filter_silent.count * sizeof *filter_silent.code;
    int fd = memfd_create("stile-filter", MFD_CLOEXEC);
    if (fd < 0)
        return -1;
    errno = ENOSPC; /* for a short write */
    if (pwrite(fd, filter_silent.code, bytes, 0) != (ssize_t)bytes)
        fd_close(&fd);
    return fd;
}

int filter_install(const FilterProgram *filter)
{
    enum {
        WAIT_KILLABLE = 1 << 5
    }; /* Linux 5.19: no signal interrupts a call that we have taken */
    struct sock_fprog program = {filter->count, (struct sock_filter *)filter->code};
    unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | WAIT_KILLABLE, &program);
    if (listener < 0 && errno == EINVAL)
        listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    return (int)listener;
}
