/* A system call that waits for the supervisor, and the thread that made it. */
#pragma once

#include <limits.h>
#include <linux/seccomp.h>

#include "base/str.h"

typedef struct seccomp_notif Syscall;

/* Another thread can change that memory at any time, so only a copy may be judged, and then only
 * the copy may be acted on. */
bool caller_read(const Syscall *call, uint64_t address, void *into, size_t size);
/* Returns 0 or an errno value. */
int caller_read_path(const Syscall *call, uint64_t address, char path[static PATH_MAX]);
/* The last word on a line of its /proc/PID/status, such as "Umask", in `base`; -1 if it is gone. */
long caller_status(const Syscall *call, const char *label, int base);
/* Our own descriptor for one of its open files, or -1 with errno set. */
int caller_take_descriptor(const Syscall *call, int fd);

typedef enum {
    ANSWER_RESULT,   /* `value` is 0 or an errno value */
    ANSWER_FILE,     /* `value` is our descriptor for the file to give it */
    ANSWER_CONTINUE, /* the kernel makes the call after all */
    ANSWER_LATER,    /* it would block */
} SyscallAnswerKind;

typedef struct {
    SyscallAnswerKind kind;
    int value;
    bool closes_on_exec;
} SyscallAnswer;

static inline SyscallAnswer answer_with(int error)
{
    return (SyscallAnswer){ANSWER_RESULT, error};
}

/* All of these fail only if the caller has been interrupted or killed. */
bool caller_receive(int listener, Syscall *call);
/* Until this says so, what was read may be of another thread that has come to have the same id. */
bool caller_is_waiting(int listener, const Syscall *call);
bool caller_answer(int listener, const Syscall *call, SyscallAnswer answer);

/* Whether the kernel lets us make calls for that process. It needs Linux 5.14. */
bool caller_can_be_served(int listener, int pid);
