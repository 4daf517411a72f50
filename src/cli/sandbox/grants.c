#include "cli/sandbox/grants.h"

const Option *grants_options(Grants *grants, const Option *own)
{
    SandboxSettings *settings = &grants->request->settings;
    const Option shared[] = {
        {"project", NULL, "Work in the enclosing work tree, at its real path, with its tools",
         .flag = &grants->project},
        {"input", "FILE", "Put a copy of a file into the fresh workspace",
         .list = &settings->inputs},
        {"out", "DIR", "Deliver the files that the code makes", .text = &grants->request->io.out},
        {"timeout", "SECONDS", "Limit the time (default 60; 1800 in a project)",
         .text = &grants->timeout},
        {"memory", "SIZE", "Limit the memory (default 512M; 4G in a project)",
         .text = &grants->memory},
        {"allow-host", "HOST[:PORT]", "Grant a host, through a proxy", .list = &settings->hosts},
        {"read", "DIR", "Grant a directory to read, at the same path", .list = &settings->read},
        {"write", "DIR", "Grant a directory as the workspace", .text = &settings->write},
        {"env", "NAME", "Grant an environment variable", .list = &settings->env},
    };
    return cli_join_options(shared, COUNT_OF(shared), own);
}

void grants_settle(const Grants *grants)
{
    RunLimits *limits = &grants->request->settings.limits;
    if (grants->project)
        grants->request->settings.project = STR(".");
    Str timeout = grants->timeout, memory = grants->memory;
    if (timeout.len && (!parse_duration(timeout, &limits->milliseconds) || !limits->milliseconds))
        cli_fail("--timeout takes seconds above zero, such as 30 or 0.5, not '%s'", timeout.ptr);
    if (memory.len && (!parse_size(memory, &limits->memory) || !limits->memory))
        cli_fail("--memory takes a size above zero, such as 512M or 2G, not '%s'", memory.ptr);
}
