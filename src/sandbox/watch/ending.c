#include "sandbox/watch/ending.h"

#include <inttypes.h>
#include <signal.h>

enum { SIGNALLED = 128, TAIL_BYTES = 2048, LONGEST_MODULE = 80 };

static const struct {
    RunStatus status;
    int exit_code;
    const char *limit;
} endings[] = {
    [END_NONE] = {RUN_ERROR, EXIT_ERROR},
    [END_BROKEN] = {RUN_ERROR, EXIT_ERROR},
    [END_CANCELLED] = {RUN_ERROR, EXIT_ERROR},
    [END_SECONDS] = {RUN_TIMEOUT, EXIT_TIMEOUT, "seconds"},
    [END_CPU] = {RUN_LIMIT, EXIT_KILLED, "cpu_seconds"},
    [END_MEMORY] = {RUN_OUT_OF_MEMORY, EXIT_KILLED, "memory"},
    [END_PROCESSES] = {RUN_LIMIT, EXIT_KILLED, "processes"},
    [END_DISK] = {RUN_LIMIT, EXIT_KILLED, "disk"},
    [END_OUTPUT] = {RUN_LIMIT, EXIT_KILLED, "output"},
};

const char *run_status_name(RunStatus status)
{
    static const char *const names[] = {"error",         "ok",   "failed", "blocked", "timeout",
                                        "out_of_memory", "limit"};
    return names[status];
}

const char *change_name(ChangeKind kind)
{
    static const char *const names[] = {"created", "changed", "deleted"};
    return names[kind];
}

Str size_text(Arena *arena, uint64_t bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    uint64_t scale = 1;
    for (; bytes / scale >= KIB && unit + 1 < COUNT_OF(units); unit++)
        scale *= KIB;
    uint64_t whole = bytes / scale, tenths = bytes % scale * 10 / scale;
    return tenths ? str_format(arena, "%" PRIu64 ".%" PRIu64 " %s", whole, tenths, units[unit])
                  : str_format(arena, "%" PRIu64 " %s", whole, units[unit]);
}

Str seconds_text(Arena *arena, uint64_t milliseconds)
{
    Str text =
        str_format(arena, "%" PRIu64 ".%03" PRIu64, milliseconds / 1000, milliseconds % 1000);
    while (str_ends(text, STR("0")))
        text.len--;
    text.len -= str_ends(text, STR("."));
    return str_copy(arena, text);
}

static Str limit_hint(Arena *arena, RunEnding ending, const RunLimits *limits)
{
    switch (ending) {
    case END_SECONDS:
        return str_format(arena, "killed at the time limit of %s s",
                          seconds_text(arena, limits->milliseconds).ptr);
    case END_CPU:
        return str_format(arena, "killed at the CPU time limit of %s s",
                          seconds_text(arena, limits->cpu_milliseconds).ptr);
    case END_MEMORY:
        return str_format(arena, "killed at the memory limit of %s",
                          size_text(arena, limits->memory).ptr);
    case END_PROCESSES:
        return str_format(arena, "killed at the limit of %" PRIu64 " processes and threads",
                          limits->processes);
    case END_DISK:
        return str_format(arena, "stopped at the disk limit of %s",
                          size_text(arena, limits->disk).ptr);
    case END_OUTPUT:
        return str_format(arena, "stopped at the output limit of %s",
                          size_text(arena, limits->output).ptr);
    case END_NONE:
    case END_FINISHED:
    case END_BROKEN:
    case END_CANCELLED:
        break;
    }
    return (Str){0};
}

/* The kernel answers some limits with an error, which we see only if the code prints it. */
static void read_failure(Arena *arena, const RunLimits *limits, Outcome *outcome)
{
    Str errors = outcome->output[STREAM_ERR], missing = STR("No module named '");
    errors = str_skip(errors, errors.len > TAIL_BYTES ? errors.len - TAIL_BYTES : 0);
    size_t at = str_find(errors, missing);
    if (at != NOT_FOUND) {
        Str rest = str_slice(errors, at + missing.len, at + missing.len + LONGEST_MODULE);
        Str module = str_cut(&rest, '\'');
        outcome->hint = str_format(arena,
                                   "the Python module '%.*s' is not installed; install it outside "
                                   "the sandbox, or grant a package index and use pip inside",
                                   STR_ARG(module));
    } else if (str_contains(errors, STR("Too many open files"))) {
        outcome->limit = "open_files";
        outcome->hint =
            str_format(arena, "a process may have %" PRIu64 " open files", limits->open_files);
    } else if (str_contains(errors, STR("No space left on device")) ||
               str_contains(errors, STR("File too large"))) {
        outcome->limit = "disk";
        outcome->hint =
            str_format(arena, "the disk limit is %s", size_text(arena, limits->disk).ptr);
    }
}

void ending_describe(Arena *arena, RunEnding ending, int exit_code, const RunLimits *limits,
                     Outcome *outcome)
{
    if (ending == END_FINISHED && exit_code == SIGNALLED + SIGXFSZ)
        ending = END_DISK;
    if (ending == END_FINISHED) {
        outcome->status = exit_code ? RUN_FAILED : RUN_OK;
        outcome->exit_code = exit_code;
        if (exit_code)
            read_failure(arena, limits, outcome);
        return;
    }
    outcome->status = endings[ending].status;
    outcome->exit_code = endings[ending].exit_code;
    outcome->limit = endings[ending].limit;
    outcome->cancelled = ending == END_CANCELLED;
    if (outcome->status == RUN_ERROR)
        outcome->error =
            outcome->cancelled ? STR("the run was cancelled") : STR("the sandbox ended early");
    outcome->hint = limit_hint(arena, ending, limits);
}
