#include "sandbox/files/inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "sandbox/system.h"
#include "value/path.h"

uint64_t inputs_size(StrVec inputs)
{
    uint64_t bytes = 0;
    struct stat status;
    for (size_t i = 0; i < inputs.count; i++)
        if (stat(inputs.items[i].ptr, &status) == 0)
            bytes += (uint64_t)status.st_size + 64 * KIB; /* for the last page */
    return bytes;
}

int input_copy(Str input, int workspace)
{
    struct stat status;
    int from = open(input.ptr, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY), to = -1;
    if (from >= 0 && fstat(from, &status) == 0)
        to = openat(workspace, path_name(input).ptr, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                    status.st_mode & S_IXUSR ? ACCESSPERMS : DEFFILEMODE);
    ssize_t sent = to >= 0 ? 1 : -1;
    while (sent > 0 || (to >= 0 && sent < 0 && errno == EINTR))
        sent = sendfile(to, from, NULL, 64 * MIB);
    int error = sent < 0 ? errno : 0;
    fd_close(&from);
    fd_close(&to);
    return error;
}
