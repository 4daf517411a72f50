/* What the commands share: options, input, the policy, output and errors. */
#pragma once

#include "audit/audit.h"
#include "base/limits.h"
#include "engine/engine.h"
#include "os/file.h"
#include "report/style.h"

/* Each takes the arguments from its own name on, and returns the exit status. */
int cli_check(int argc, char **argv);
int cli_explain(int argc, char **argv);
int cli_run(int argc, char **argv);
int cli_session(int argc, char **argv);
int cli_scan(int argc, char **argv);
int cli_hook(int argc, char **argv);
int cli_mcp(int argc, char **argv);
int cli_rules(int argc, char **argv);
int cli_policy(int argc, char **argv);
int cli_log(int argc, char **argv);
int cli_why(int argc, char **argv);
int cli_allow(int argc, char **argv);
int cli_doctor(int argc, char **argv);
int cli_drill(int argc, char **argv);

/* argv[0] (main.c) */
Str cli_own_name(void);

/* Output and errors (output.c) */

enum { STATUS_ERROR = 2, STATUS_RUN_ERROR = 125 };

/* Sets the status that the running command's errors exit with. */
void cli_begin(int error_status);
/* Has cli_fail() also pass its message to `reporter`, for commands that owe an answer on stdout. */
void cli_report_failures(void (*reporter)(Str message));
/* Says so on stderr without allocating, and returns the command's error status. */
int cli_out_of_memory(void);
/* Lives as long as the process. Exhausting it is an error like any other. */
Arena *cli_arena(void);
/* Prints "stile: error: …" on stderr, escaped, and exits with the command's error status. */
_Noreturn void cli_fail(const char *format, ...) PRINTF_LIKE(1);
/* Prints "stile: …" on stderr, escaped. */
void cli_warn(const char *format, ...) PRINTF_LIKE(1);
/* Writes to stdout as it is, unbuffered: build the text in a Buf first. Fails if it cannot. */
void cli_print(Str text);
/* Colours for what goes to `fd`, following the terminal, NO_COLOR and CLICOLOR_FORCE. */
const Style *cli_style(int fd);

/* Options (options.c) */

/* Exactly one of `flag`, `text` and `list` is set. What they receive is NUL-terminated. */
typedef struct {
    const char *name;  /* without dashes; NULL ends a table */
    const char *value; /* how --help names the value, such as "DIR"; NULL for a flag */
    const char *help;
    bool *flag;
    Str *text;    /* an empty value is refused */
    StrVec *list; /* the option may be repeated */
    char letter;  /* its short form, if any */
} Option;

/* Groups of options that mean the same in every command. */
enum {
    WITH_INPUT = 1 << 0,    /* -c, --lang */
    WITH_POLICY = 1 << 1,   /* --policy */
    WITH_PLACE = 1 << 2,    /* --workspace, --cwd, --home */
    WITH_LOG = 1 << 3,      /* --log, --no-log, --agent, --task */
    WITH_LOG_FILE = 1 << 4, /* --log, to read */
};

typedef struct {
    const char *name;     /* "check", "log show" */
    const char *operands; /* as --help shows them: "[FILE]"; NULL for none */
    const char *about;    /* a paragraph or two, already wrapped */
    const char *examples; /* one on each line */
    const Option *options;
    unsigned common;     /* WITH_… */
    const char *formats; /* what --format takes, the default first: "text json"; NULL for none */
    size_t min_operands, max_operands;
} Usage;

/* The common options as given. Those not given are zero, except `format`. */
typedef struct {
    Str code; /* `ptr` is set if -c was given */
    Language language;
    Str policy;
    Place place;
    Str log, agent, task;
    bool no_log;
    Str format;
    StrVec operands;
} Args;

/* One table of `count` options and then those of the table `rest`, which may be NULL. */
const Option *cli_join_options(const Option *first, size_t count, const Option *rest);
/* Skips argv[0]. Exits after --help, and on misuse. */
Args cli_parse(const Usage *usage, int argc, char **argv);

typedef struct {
    const char *name; /* NULL ends a table */
    const char *help;
    int (*run)(int argc, char **argv);
} Subcommand;

/* Runs the subcommand that argv[1] names. Of `usage` it reads `name`, `about` and `examples`. */
int cli_dispatch(const Usage *usage, const Subcommand *subcommands, int argc, char **argv);
/* "; did you mean 'x'?" if one of the space-separated `choices` is close to `word`; else "". */
const char *cli_suggest(Str word, const char *choices);
/* The index of `word` among the space-separated `choices`; fails, naming `what`, if it is none. */
size_t cli_choose(const char *what, Str word, const char *choices);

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
void cli_warn_of_log(const AuditLog *log, int error);
/* Logs the entry if audit_wants() it. Failing to is only a warning. */
void cli_log_check(const AuditLog *log, const AuditEntry *entry);
