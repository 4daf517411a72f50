/* The `stile` command, which finds the subcommand. */

#include "cli/help.h"
#include "cli/sandbox.h"
#include "os/process.h"
#include "sandbox/absent.h"

/* Each has a page in assets/help. */
static const CliCommand commands[] = {
    {"stile"},
    {"stile check", cli_check},
    {"stile explain", cli_explain},
    {"stile hook", cli_hook},
    {"stile hook install", cli_hook_install},
    {"stile hook uninstall", cli_hook_uninstall},
    {"stile hook status", cli_hook_status},
    {"stile scan", cli_scan},
    {"stile why", cli_why},
    {"stile allow", cli_allow},
    {"stile mcp", cli_mcp},
    {"stile rules"},
    {"stile rules list", cli_rules_list},
    {"stile rules show", cli_rules_show},
    {"stile rules test", cli_rules_test},
    {"stile policy"},
    {"stile policy init", cli_policy_init},
    {"stile policy show", cli_policy_show},
    {"stile policy check", cli_policy_check},
    {"stile policy trust", cli_policy_trust},
    {"stile log"},
    {"stile log show", cli_log_show},
    {"stile log stats", cli_log_stats},
    {"stile log verify", cli_log_verify},
    {0},
};

static const char *own_name;

Str cli_own_name(void)
{
    return str_of(own_name);
}

static const CliCommand *command_named(Str name)
{
    const CliCommand *tables[] = {commands, cli_sandbox_commands};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const CliCommand *command = tables[i]; command->name; command++)
            if (str_is(name, command->name))
                return command;
    return NULL;
}

/* `argv` is what follows the command's name. */
static int dispatch(const CliCommand *command, char **argv)
{
    Str word = str_of(*argv);
    const CliCommand *below =
        is_alpha(str_at(word, 0))
            ? command_named(str_format(cli_arena(), "%s %s", command->name, word.ptr))
            : NULL;
    if (below && !text_has(word, ' ')) /* the rules that guard stile know each word by itself */
        return dispatch(below, argv + 1);
    if (command->run) {
        Args args = cli_parse(command->name, argv);
        return command->run(&args);
    }
    if (str_is(word, "help") && argv[1]) { /* `help WORD…` is `WORD… --help` */
        static char help_option[] = "--help";
        for (char **at = argv; *at; at++)
            *at = at[1] ? at[1] : help_option;
        return dispatch(command, argv);
    }
    Str page = help_page(command->name);
    if (str_among(word, "--help -h help")) {
        cli_print(page);
        return 0;
    }
    const char *subcommands = help_subcommands(command->name);
    if (!*subcommands)
        cli_fail("%s", SANDBOX_ABSENT "; `stile check` judges code without running it");
    if (!word.ptr)
        cli_fail("a command is needed\n\n%.*s", STR_ARG(str_trim(page)));
    help_misuse(command->name,
                cli_text("unknown command '%s'%s", word.ptr, cli_suggest(word, subcommands)));
}

static int run(char **argv)
{
    if (!str_among(str_of(*argv), "--version -V version"))
        return dispatch(commands, argv);
    cli_print(STR("stile " STILE_VERSION "\n"));
    return 0;
}

int main(int argc, char **argv)
{
    own_name = *argv;
    argv += argc > 0;
    process_keep_heap();
    /* Every other status of `run` may be the code's own. */
    return cli_guard(str_among(str_of(*argv), "run session") ? STATUS_RUN_ERROR : STATUS_ERROR, run,
                     argv);
}
