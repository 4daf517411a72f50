#include "sandbox/start/filter.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sandbox/system.h"

int filter_export_silent(void)
{
    size_t bytes = filter_silent.count * sizeof *filter_silent.code;
    return fd_holding((Str){(const char *)filter_silent.code, bytes});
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
