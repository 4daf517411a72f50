/* The seccomp filters, which the build makes from the rules in seccomp/main.c. */
#pragma once

#include <linux/filter.h>

#include "base/str.h"

typedef struct {
    const struct sock_filter *code;
    unsigned short count;
} FilterProgram;

/* Refused calls and those that name a peer go to the supervisor, which records them. */
extern const FilterProgram filter_reporting;
/* The same, and the calls that could change a granted folder or reach a socket in it. */
extern const FilterProgram filter_deputing;
/* Refused calls just fail. It serves where the kernel grants no listener. */
extern const FilterProgram filter_silent;
/* The AUDIT_ARCH_… that they are for. They refuse every call of another. */
extern const uint32_t filter_architecture;
/* NULL unless the filters have a rule for that call. */
const char *filter_call_name(int number);

/* A descriptor from which the silent program can be read, or -1 with errno set. */
int filter_export_silent(void);
/* Puts the calling thread, and whatever it starts, under one of the first two. Returns the
 * listener, or -1 with errno set. */
int filter_install(const FilterProgram *filter);
