/* What the commands share: options, input, the policy, output and errors. */
#pragma once

#include "audit/audit.h"
#include "base/limits.h"
#include "engine/engine.h"
#include "os/file.h"
#include "report/style.h"

/* The command line (options.c) */

typedef struct {
    Str name, value;
} GivenOption;

/* What was not given is zero. Operands and values are NUL-terminated. */
typedef struct {
    VEC(GivenOption) options;
    StrVec operands;
    bool after_dashes; /* `--` stands before all of the operands */

    /* The options that mean the same in every command. */
    Str code; /* `ptr` is set if -c was given */
    Str policy;
    Place place;
    Str log, agent, task;
    bool no_log;
    Str format; /* as the help spells it */
    bool json;  /* that is the format */
} Args;

/* Reads the arguments as the help page of `command`, such as "stile log show", describes them.
 * Exits after --help, and on misuse. */
Args cli_parse(const char *command, char **argv);
/* By an option's long name: whether it was given, its last value, and all of its values. */
bool cli_flag(const Args *args, const char *name);
Str cli_option(const Args *args, const char *name);
StrVec cli_options(const Args *args, const char *name);
/* 0 if it was not given. Fails unless it is a number from 1 up. */
size_t cli_count(const Args *args, const char *name);
/* --lang, or LANG_UNKNOWN. Fails if that names no language. */
Language cli_language(const Args *args);

/* "; did you mean 'x'?" if one of the space-separated `choices` is close to `word`; else "". */
const char *cli_suggest(Str word, const char *choices);
/* The index of `word` among the space-separated `choices`; fails, naming `what`, if it is none. */
size_t cli_choose(const char *what, Str word, const char *choices);

/* Commands (main.c) */

/* Returns the exit status. */
typedef int CommandRunner(const Args *args);

CommandRunner cli_check, cli_explain, cli_scan, cli_mcp, cli_why, cli_allow;
CommandRunner cli_hook, cli_hook_install, cli_hook_uninstall, cli_hook_status;
CommandRunner cli_rules_list, cli_rules_show, cli_rules_test;
CommandRunner cli_policy_init, cli_policy_show, cli_policy_check, cli_policy_trust;
CommandRunner cli_log_show, cli_log_stats, cli_log_verify;

typedef struct {
    const char *name;   /* NULL ends a table */
    CommandRunner *run; /* NULL for a group of commands, and for one that this build lacks */
} CliCommand;

/* argv[0] */
Str cli_own_name(void);

/* Output and errors (output.c) */

enum { STATUS_ERROR = 2, STATUS_RUN_ERROR = 125 };

/* Runs the command, whose errors exit with `error_status`, as running out of memory does. */
int cli_guard(int error_status, int (*run)(char **argv), char **argv);
/* Has cli_fail() also pass its message to `reporter`, for commands that owe an answer on stdout. */
void cli_report_failures(void (*reporter)(Str message));
/* Lives as long as the process. Exhausting it is an error like any other. */
Arena *cli_arena(void);
/* Formats into that arena. */
const char *cli_text(const char *format, ...) PRINTF_LIKE(1);
/* Prints "stile: error: …" on stderr, escaped, and exits with the command's error status. */
_Noreturn void cli_fail(const char *format, ...) PRINTF_LIKE(1);
/* Prints "stile: …" on stderr, escaped. */
void cli_warn(const char *format, ...) PRINTF_LIKE(1);
/* Writes to stdout as it is, unbuffered: build the text in a Buf first. Fails if it cannot. */
void cli_print(Str text);
/* Writes one line there, escaped. */
void cli_say(const char *format, ...) PRINTF_LIKE(1);
/* Colours for what goes to `fd`, following the terminal, NO_COLOR and CLICOLOR_FORCE. */
const Style *cli_style(int fd);

/* What commands work on (context.c) */

/* --policy, or else what is discovered from --cwd, --workspace or the current directory. Prints the
 * policy's notices, and fails on a bad one. */
const Policy *cli_load_policy(const Args *args);
/* The code from -c, the one operand or stdin, with its language and its file's name. */
Request cli_read_request(const Args *args);
/* What findings call that input: its file's name, "<stdin>" or "<code>". */
Str cli_input_name(const Args *args);
/* --workspace, --cwd and --home, completed from the real process. */
Place cli_place(const Args *args);
/* The log that --log, the policy or the environment names. Its path is empty after --no-log. */
AuditLog cli_audit_log(const Args *args, const Policy *policy);

/* Logs the entry if audit_wants() it. Failing to is only a warning. */
void cli_log_check(const AuditLog *log, const AuditEntry *entry);

/* batch.c: `check --batch` and `explain --batch`. Answers each line until standard input ends. */
void batch_serve(const Args *args, const Policy *policy, bool explain);
