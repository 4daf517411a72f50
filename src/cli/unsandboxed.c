/* What a build without the sandbox has in place of cli/sandbox/. */
#include "cli/sandbox.h"
#include "sandbox/absent.h"

static int refuse(const char *name, int argc, char **argv)
{
    const Usage usage = {.name = name,
                         .about = "Not in this build: " SANDBOX_ABSENT ".",
                         .examples = "stile check FILE"};
    if (argc == 2 && str_among(str_of(argv[1]), "--help -h"))
        cli_parse(&usage, argc, argv);
    cli_fail("%s", SANDBOX_ABSENT "; `stile check` judges code without running it");
}

int cli_run(int argc, char **argv)
{
    return refuse("run", argc, argv);
}

int cli_session(int argc, char **argv)
{
    return refuse("session", argc, argv);
}

int cli_doctor(int argc, char **argv)
{
    return refuse("doctor", argc, argv);
}

int cli_drill(int argc, char **argv)
{
    return refuse("drill", argc, argv);
}

Str cli_sandbox_fault(SandboxSettings settings)
{
    (void)settings;
    return (Str){0};
}

const Option *cli_mcp_grants(void)
{
    return NULL;
}

void cli_mcp_offer_runs(McpSetup *setup)
{
    setup->check = (SessionOptions){.place = cli_place(&(Args){.no_log = true})};
}

void cli_mcp_end_runs(void)
{
}
