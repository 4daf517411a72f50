/* The options that limit a run or grant it something. */
#include "cli/sandbox/commands.h"

RunRequest cli_run_options(const Args *args, const char *source)
{
    RunRequest request = {
        .settings = {.hosts = cli_options(args, "allow-host"),
                     .read = cli_options(args, "read"),
                     .env = cli_options(args, "env"),
                     .inputs = cli_options(args, "input"),
                     .write = cli_option(args, "write"),
                     .project = cli_flag(args, "project") ? STR(".") : (Str){0}},
        .io = {.out = cli_option(args, "out"), .dry_run = cli_flag(args, "dry-run")},
        .source = source,
        .agent = args->agent,
        .task = args->task,
    };
    RunLimits *limits = &request.settings.limits;
    Str timeout = cli_option(args, "timeout"), memory = cli_option(args, "memory");
    if (timeout.len && (!parse_duration(timeout, &limits->milliseconds) || !limits->milliseconds))
        cli_fail("--timeout takes seconds above zero, such as 30 or 0.5, not '%s'", timeout.ptr);
    if (memory.len && (!parse_size(memory, &limits->memory) || !limits->memory))
        cli_fail("--memory takes a size above zero, such as 512M or 2G, not '%s'", memory.ptr);
    request.policy = cli_load_policy(args);
    request.log = cli_audit_log(args, request.policy);
    return request;
}
