#include "sandbox/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"
#include "os/folder.h"
#include "value/path.h"

void fd_close(int *fd)
{
    int error = errno; /* callers close on their way out with a failure */
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = error;
}

bool fd_wait(int fd, int milliseconds)
{
    return fd_await(fd, POLLIN, -1, milliseconds);
}

bool fd_await(int fd, short events, int cancel, int milliseconds)
{
    struct pollfd fds[] = {{fd, events}, {cancel, POLLIN}};
    return TEMP_FAILURE_RETRY(poll(fds, COUNT_OF(fds), milliseconds)) > 0 && !fds[1].revents;
}

int process_file(pid_t pid, const char *name, int flags)
{
    char path[128];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return open(path, flags | O_CLOEXEC);
}

int process_folder(pid_t pid, const char *folder)
{
    int root = process_file(pid, "root", O_PATH | O_DIRECTORY);
    int fd = root < 0 ? -1 : openat(root, folder + 1, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    fd_close(&root);
    return fd;
}

int fd_holding(Str contents)
{
    int fd = memfd_create("stile", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd >= 0 && (file_write_fd(fd, contents) != 0 || lseek(fd, 0, SEEK_SET) != 0 ||
                    fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0))
        fd_close(&fd);
    return fd;
}

Str read_into(int folder, const char *path, char *buffer, size_t size)
{
    int fd = openat(folder, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t got = fd < 0 ? 0 : read(fd, buffer, size);
    fd_close(&fd);
    return (Str){buffer, got > 0 ? (size_t)got : 0};
}

/* 0 if the program cannot be started. */
static pid_t spawn_into(const char *const *argv, int output)
{
    pid_t pid = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) ||
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) ||
        posix_spawn(&pid, argv[0], &actions, NULL, (char *const *)argv, environ))
        pid = 0;
    posix_spawn_file_actions_destroy(&actions);
    return pid;
}

Str program_output(const char *const *argv, int cancel, int milliseconds, char *buffer, size_t size)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return (Str){0};
    pid_t pid = spawn_into(argv, ends[1]);
    fd_close(&ends[1]);
    size_t length = 0;
    ssize_t got = pid > 0;
    while (got > 0 && length < size) {
        bool ready = fd_await(ends[0], POLLIN, cancel, milliseconds);
        got = ready ? read(ends[0], buffer + length, size - length) : -1;
        length += got > 0 ? (size_t)got : 0;
    }
    if (got != 0)
        kill(pid, SIGKILL);
    fd_close(&ends[0]);
    if (pid > 0)
        TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
    return (Str){buffer, length};
}

int thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

bool remount(const char *path, unsigned long flags, const char *options)
{
    struct statvfs now; /* whose flags have the values of MS_…, and may not be dropped */
    return statvfs(path, &now) == 0 &&
           mount(NULL, path, NULL,
                 MS_REMOUNT | flags | (now.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC)),
                 options) == 0;
}

int process_open(pid_t pid)
{
    return (int)syscall(SYS_pidfd_open, pid, 0);
}

void process_kill(int pidfd)
{
    syscall(SYS_pidfd_send_signal, pidfd, SIGKILL, NULL, 0);
}

const char *error_text(int error)
{
    const char *text = strerrordesc_np(error);
    return text ? text : "Unknown error";
}

bool path_passes_through(Arena *arena, Str path, Str folder)
{
    for (; folder.len && path.len > 1; path = path_parent(path))
        if (path_within(entry_real_path(arena, path), folder))
            return true;
    return false;
}

StrVec programs_on_path(Arena *arena, const char *name, Str untrusted)
{
    StrVec found = {0};
    const char *search = getenv("PATH");
    for (Str folders = str_of(search ? search : "/usr/local/bin:/usr/bin"); folders.len;) {
        Str folder = str_cut(&folders, ':');
        Str path = str_copy(arena, path_normalise(arena, path_join(arena, folder, str_of(name))));
        struct stat status;
        if (str_at(folder, 0) == '/' && stat(path.ptr, &status) == 0 && S_ISREG(status.st_mode) &&
            access(path.ptr, X_OK) == 0 && !path_passes_through(arena, path, untrusted))
            PUSH(arena, &found, path);
    }
    return found;
}
