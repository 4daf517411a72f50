/* The pages of assets/help, each under its command's whole name, such as "stile log show". */
#pragma once

#include "cli/cli.h"

Str help_page(const char *command);
/* The names of the commands below it, with spaces between. */
const char *help_subcommands(const char *command);
/* Fails with the problem, and says where help is. */
_Noreturn void help_misuse(const char *command, const char *problem);
