/* A descriptor that one thread makes readable, to wake another that polls it. */
#pragma once

typedef struct {
    int readable, writable;
} Alarm;

#define ALARM_NONE ((Alarm){-1, -1})

/* Returns 0 or an errno value. */
int alarm_open(Alarm *alarm);
/* Never blocks. */
void alarm_ring(const Alarm *alarm);
void alarm_close(Alarm *alarm);
