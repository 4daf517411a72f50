/* What a sandbox is made of: bubblewrap's arguments, and the files that it copies in. */
#pragma once

#include <sched.h>

#include "sandbox/net/network.h"
#include "sandbox/plan/interpreter.h"
#include "sandbox/plan/toolchains.h"
#include "sandbox/sandbox.h"

/* bubblewrap's descriptors. A resident's channels follow these, and then those of Plan.files. */
enum { FD_INPUT, FD_OUT, FD_ERR, FD_CONTROL };

typedef struct {
    Arena *arena;
    const SandboxJob *job;
    Shown shown;
    SandboxPython python;
    Str node; /* empty if it is not needed, or there is none */
    Toolchains toolchains;
    Str git_folder; /* of a project, where that lies outside its work tree */
    Str script;     /* where the one step runs from, if it has a name of its own */
    cpu_set_t cores;
    Network network;
    Str bwrap;
    Str workspace;   /* where the code sees it */
    bool shows_host; /* a folder is granted, in which the host may put sockets */
    StrVec options;  /* NUL-terminated; the command is not among them */
    StrVec files;    /* their contents */
    StrVec scratch;  /* file systems in memory, which get their size from outside */
} Plan;

static inline size_t plan_first_file(const Plan *plan)
{
    return SANDBOX_FIRST_CHANNEL + (plan->job->resident ? plan->job->resident->channel_count : 0);
}

#define PLAN_LAYER "/stile/layer" /* where a dry run's changes are kept */
#define PLAN_SHELL "/bin/sh"
#define PLAN_DRIVER "/stile/run"

/* The system's bubblewrap, or the empty string. It is never one in the folder `untrusted`. */
Str bwrap_find(Arena *arena, Str untrusted);
/* Returns why the job cannot run, or the empty string. */
Str plan_make(Arena *arena, const SandboxJob *job, Plan *plan);

#define PLAN_ADD(plan, ...) plan_add_options(plan, (const char *const[]){__VA_ARGS__, NULL})
void plan_add_options(Plan *plan, const char *const *words);
/* A read-only file. */
void plan_add_file(Plan *plan, const char *path, Str contents);
