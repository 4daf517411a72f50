/* Small wrappers over Linux that the sandbox's parts share. */
#pragma once

#include <pthread.h>
#include <sys/types.h>

#include "base/str.h"

/* Closes `*fd` if it is open, and sets it to -1. */
void fd_close(int *fd);
/* Whether `fd` is readable or hung up within the time; -1 waits for ever. */
bool fd_wait(int fd, int milliseconds);
/* Whether `fd` has one of the poll() `events` within the time, and before `cancel` is readable. */
bool fd_await(int fd, short events, int cancel, int milliseconds);
/* Opens /proc/PID/NAME. */
int process_file(pid_t pid, const char *name, int flags);
/* Opens a folder by the absolute path that the process knows it by. */
int process_folder(pid_t pid, const char *folder);
/* A sealed file in memory, or -1 with errno set. */
int fd_holding(Str contents);
/* The start of a file, such as those of /proc, or the empty string. */
Str read_into(int folder, const char *path, char *buffer, size_t size);
/* Runs the program at argv[0] and returns the start of its output. It is killed if `cancel`
 * becomes readable first, or if it is silent for `milliseconds`; -1 stands for never in both. */
Str program_output(const char *const *argv, int cancel, int milliseconds, char *buffer,
                   size_t size);
/* The thread takes none of the host's signals. Returns 0 or an errno value. */
int thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
/* Changes a mount, and keeps the flags that may not be dropped. */
bool remount(const char *path, unsigned long flags, const char *options);
/* glibc has these only from 2.36 on. */
int process_open(pid_t pid);
void process_kill(int pidfd);
/* strerror(), but safe in threads and the same in every locale. */
const char *error_text(int error);
/* Whether the absolute path, or a folder above it, really lies in `folder`: whoever can write there
 * can then make it lead anywhere. This one may jump. */
bool path_passes_through(Arena *arena, Str path, Str folder);
/* The executables called `name` in the absolute folders of $PATH, in order. Those that really lie
 * in `untrusted`, where code may have put them, are left out. This one may jump. */
StrVec programs_on_path(Arena *arena, const char *name, Str untrusted);
