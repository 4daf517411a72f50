/* `stile run`. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <termios.h>
#include <unistd.h>

#include "base/unicode.h"
#include "cli/sandbox/commands.h"
#include "hook/words.h"
#include "os/folder.h"
#include "report/fields.h"
#include "report/render.h"

enum { LONGEST_CHARACTER = 4 };

/* One of our output streams, as the code's output reaches it. */
typedef struct {
    int fd;
    bool terminal, mid_line;
    char held[LONGEST_CHARACTER]; /* the start of a character that the next piece completes */
    size_t held_length;
} Sink;

typedef struct {
    const Args *args;
    Sink sinks[2];
    bool reported; /* the findings are on the screen */
} Command;

/* A signal cancels the run, so that it is still logged. */
static int cancel_fd;
static volatile sig_atomic_t caught_signal;

static void on_signal(int number)
{
    int error = errno;
    if (!caught_signal)
        caught_signal = number;
    eventfd_write(cancel_fd, 1); // NOLINT(bugprone-signal-handler,cert-sig30-c): only a write()
    errno = error;
}

static void catch_signals(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    int fd = eventfd(0, EFD_CLOEXEC);
    if (fd < 0 || (cancel_fd = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) < 0)
        cli_fail("cannot prepare the run: %s", strerror(errno));
    close(fd);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        /* Only the first is caught. One that is ignored, as under nohup, stays so. */
        struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND}, before;
        if (endings[i] == SIGPIPE)
            action.sa_flags = 0;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    }
    /* Suspending us would leave the code running with nobody to enforce its limits. */
    signal(SIGTSTP, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
}

/* The length of a colour sequence or a carriage return at the start of `text`, or 0. */
static size_t harmless_control(Str text)
{
    if (!str_starts(text, STR("\033[")))
        return str_at(text, 0) == '\r';
    Str rest = str_skip(text, 2);
    str_take_any(&rest, "0123456789;");
    return str_take(&rest, STR("m")) ? text.len - rest.len : 0;
}

/* Colours and progress bars work; sequences that drive the terminal are spelt out. */
static Str for_terminal(Sink *sink, Str bytes)
{
    Str text = str_concat(cli_arena(), (Str){sink->held, sink->held_length}, bytes);
    sink->held_length = bytes.len ? utf8_unfinished(text) : 0;
    text.len -= sink->held_length;
    memcpy(sink->held, text.ptr + text.len, sink->held_length);

    Buf out = {cli_arena()};
    while (text.len) {
        size_t plain = 0;
        while (plain < text.len && !harmless_control(str_skip(text, plain)))
            plain++;
        size_t end = plain + harmless_control(str_skip(text, plain));
        escape_lines(&out, str_slice(text, 0, plain));
        buf_add(&out, str_slice(text, plain, end));
        text = str_skip(text, end);
    }
    return buf_str(&out);
}

static void show_output(void *context, Stream stream, Str bytes)
{
    Sink *sink = &((Command *)context)->sinks[stream];
    sink->mid_line = !str_ends(bytes, STR("\n"));
    if (file_write_fd(sink->fd, sink->terminal ? for_terminal(sink, bytes) : bytes) != 0)
        eventfd_write(cancel_fd, 1);
}

static void show_findings(void *context, const Report *report)
{
    Command *command = context;
    if (command->reported)
        return;
    command->reported = true;
    Buf out = {cli_arena()};
    RenderOptions options = {cli_style(STDERR_FILENO), cli_input_name(command->args)};
    render_findings(&out, report, &options);
    if (report->observed != report->verdict)
        render_verdict(&out, report, &options);
    file_write_fd(STDERR_FILENO, buf_str(&out));
}

/* The answer comes from the terminal even if the code came from a pipe. */
static bool ask_user(void *context, const Report *report)
{
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY);
    if (terminal < 0)
        return false;
    char answer[64];
    ssize_t got = 0;
    if (tcgetpgrp(terminal) == getpgrp()) {
        show_findings(context, report);
        file_write_fd(terminal, STR("Run it in the sandbox anyway? [y/N] "));
        struct pollfd fds[] = {{terminal, POLLIN}, {cancel_fd, POLLIN}};
        if (poll(fds, COUNT_OF(fds), -1) > 0 && !fds[1].revents)
            got = read(terminal, answer, sizeof answer);
    }
    close(terminal);
    return got > 0 &&
           str_among(str_lower(cli_arena(), str_trim((Str){answer, (size_t)got})), "y yes");
}

static void print_json(const RunResult *result)
{
    Buf out = fields_open(cli_arena());
    fields_of_run(&out, result);
    cli_print(fields_line(&out));
}

static void print_json_failure(Str message)
{
    RunResult result = {0};
    outcome_fail(&result.outcome, message);
    print_json(&result);
}

static void print_summary(Command *command, const RunResult *result)
{
    for (size_t i = 0; i < COUNT_OF(command->sinks); i++) {
        Sink *sink = &command->sinks[i];
        if (sink->terminal && result->outcome.output[i].len)
            file_write_fd(sink->fd, str_concat(cli_arena(), for_terminal(sink, STR("")),
                                               str_of(cli_style(sink->fd)->reset)));
    }
    Buf out = {cli_arena()};
    if (result->outcome.status == RUN_BLOCKED)
        buf_text(&out, "nothing was run\n");
    render_run(&out, result);
    if (result->outcome.files.count && !result->delivers && !result->settings.write.len)
        buf_text(&out, "stile: the workspace is gone; `--out DIR` keeps what a run makes\n");
    const Sink *sinks = command->sinks;
    if (out.len &&
        (sinks[STREAM_ERR].mid_line || (sinks[STREAM_OUT].terminal && sinks[STREAM_OUT].mid_line)))
        file_write_fd(STDERR_FILENO, STR("\n"));
    file_write_fd(STDERR_FILENO, buf_str(&out));
}

static Str read_input(const Args *args)
{
    Str input;
    if (str_is(cli_input_name(args), "<stdin>"))
        cli_fail("--stdin needs the code to come from a file or -c");
    int error = file_read_fd(cli_arena(), STDIN_FILENO, 1024 * MIB, &input);
    if (error)
        cli_fail("cannot read standard input: %s", strerror(error));
    return input;
}

/* As the line of shell that a person would have typed, which findings and the log then show. */
static Request command_request(const Args *args)
{
    if (args->code.ptr || cli_flag(args, "lang"))
        cli_fail("a command takes neither -c nor --lang");
    return (Request){.code = plain_command(cli_arena(), args->operands), .language = LANG_BASH};
}

static Request file_request(const Args *args, bool in_project)
{
    const StrVec *operands = &args->operands;
    const char *advice = "a command goes after `--project --`";
    if (operands->count > 1)
        cli_fail("unexpected argument '%s'; %s", operands->items[1].ptr, advice);
    if (in_project && operands->count && !str_is(operands->items[0], "-") &&
        !entry_exists(operands->items[0].ptr))
        cli_fail("%s: no such file; %s", operands->items[0].ptr, advice);
    return cli_read_request(args);
}

int cli_run(const Args *args)
{
    Command command = {
        args, {{STDOUT_FILENO, isatty(STDOUT_FILENO)}, {STDERR_FILENO, isatty(STDERR_FILENO)}}};
    if (args->json)
        cli_report_failures(print_json_failure);
    RunRequest request = cli_run_options(args, "run");
    bool in_project = cli_flag(args, "project");
    request.io.context = &command;
    request.io.input = cli_flag(args, "stdin") ? read_input(args) : (Str){0};
    request.request = in_project && args->after_dashes && args->operands.count
                          ? command_request(args)
                          : file_request(args, in_project);
    if (!args->json) {
        request.on_report = show_findings;
        request.io.on_output = show_output;
    }
    if (command.sinks[STREAM_ERR].terminal)
        request.confirm = ask_user;
    catch_signals();
    request.io.cancel_fd = cancel_fd;

    RunResult *result = runner_run(&request);
    if (!result)
        cli_fail("out of memory");
    if (args->json) {
        print_json(result);
        if (result->outcome.error.len)
            cli_warn("error: %.*s", STR_ARG(result->outcome.error));
    } else if (caught_signal != SIGPIPE) {
        print_summary(&command, result);
    }
    int status = result->outcome.exit_code;
    run_result_free(result);
    if (caught_signal) { /* so that a calling shell sees what ended us */
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
    return status;
}
