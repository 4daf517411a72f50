#include "os/alarm.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "os/file.h"

int alarm_open(Alarm *alarm)
{
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    *alarm = (Alarm){ends[0], ends[1]};
    return 0;
}

void alarm_ring(const Alarm *alarm)
{
    file_write_fd(alarm->writable, STR("."));
}

void alarm_close(Alarm *alarm)
{
    if (alarm->readable >= 0) {
        close(alarm->readable);
        close(alarm->writable);
    }
    *alarm = ALARM_NONE;
}
