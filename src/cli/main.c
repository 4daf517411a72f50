/* The `stile` command: finds the subcommand, and is where running out of memory ends. */
#include <stdlib.h>

#include "base/limits.h"
#include "cli/cli.h"
#include "os/process.h"

static const Subcommand commands[] = {
    {"check", "Judge code without running it", cli_check},
    {"explain", "Judge code, and show every effect that it would have", cli_explain},
    {"run", "Judge code, then run it in the sandbox if it is allowed", cli_run},
    {"session", "Keep a sandbox with a live Python and shell, judging each step", cli_session},
    {"scan", "Lint transcripts, notebooks, Markdown and scripts", cli_scan},
    {"hook", "Answer, or install, a coding agent's pre-tool hook", cli_hook},
    {"why", "Explain the latest stop in this project", cli_why},
    {"allow", "Let the latest stop through: once, for a while, or always", cli_allow},
    {"mcp", "Serve check_code and run_code to an MCP client", cli_mcp},
    {"rules", "List, show and test rules", cli_rules},
    {"policy", "Start, show, check and trust policies", cli_policy},
    {"log", "Show, summarise and verify the audit log", cli_log},
    {"doctor", "Report what works on this machine", cli_doctor},
    {"drill", "Find out what sandboxed code can reach", cli_drill},
    {0},
};

static const Usage usage = {
    .name = "",
    .about = "stile is a gate for model-written code. It works out what the code would do,\n"
             "judges that against a policy, and runs what is allowed in a sandbox.\n"
             "`stile --version` prints the version.",
    .examples = "stile check -c 'git status'\n"
                "stile run reply.md\n"
                "stile scan ~/.claude/projects\n"
                "stile hook install claude",
};

static const char *own_name;

Str cli_own_name(void)
{
    return str_of(own_name);
}

int main(int argc, char **argv)
{
    own_name = argv[0];
    process_keep_heap();
    static jmp_buf exhausted;
    cli_arena()->exhausted = &exhausted;
    if (setjmp(exhausted))
        exit(cli_out_of_memory());

    Str first = str_of(argc > 1 ? argv[1] : NULL);
    /* Every other status of `run` may be the code's own. */
    cli_begin(str_among(first, "run session") ? STATUS_RUN_ERROR : STATUS_ERROR);
    if (str_among(first, "--version -V version")) {
        cli_print(STR("stile " STILE_VERSION "\n"));
        return 0;
    }
    return cli_dispatch(&usage, commands, argc, argv);
}
