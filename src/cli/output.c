/* The process's own state: its memory, its output, and how it fails. */
#include <stdlib.h>

#include "cli/cli.h"

static int failure_status = STATUS_ERROR;
static void (*failure_reporter)(Str message);
static Arena process_arena = {.limit = SIZE_MAX / 2};

int cli_guard(int error_status, int (*run)(char **argv), char **argv)
{
    jmp_buf exhausted;
    process_arena.exhausted = &exhausted;
    failure_status = error_status;
    if (!setjmp(exhausted))
        return run(argv);
    file_write_fd(STANDARD_ERROR, STR("stile: error: out of memory\n"));
    return failure_status;
}

void cli_report_failures(void (*reporter)(Str message))
{
    failure_reporter = reporter;
}

Arena *cli_arena(void)
{
    return &process_arena;
}

const char *cli_text(const char *format, ...)
{
    Buf text = {cli_arena()};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    return buf_str(&text).ptr;
}

static Str __attribute__((format(printf, 2, 0)))
complain(const char *prefix, const char *format, va_list args)
{
    Buf message = {cli_arena()}, line = {cli_arena()};
    buf_vformat(&message, format, args);
    buf_text(&line, prefix);
    escape_lines(&line, buf_str(&message));
    buf_byte(&line, '\n');
    file_write_fd(STANDARD_ERROR, buf_str(&line));
    return buf_str(&message);
}

void cli_fail(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Str message = complain("stile: error: ", format, args);
    va_end(args);

    void (*reporter)(Str) = failure_reporter;
    failure_reporter = NULL; /* it may fail in turn */
    if (reporter)
        reporter(message);
    exit(failure_status);
}

void cli_warn(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    complain("stile: ", format, args);
    va_end(args);
}

void cli_print(Str text)
{
    int error = file_write_fd(STANDARD_OUTPUT, text);
    if (error) {
        failure_reporter = NULL;
        cli_fail("cannot write to standard output: %s", strerror(error));
    }
}

void cli_say(const char *format, ...)
{
    Buf text = {cli_arena()}, line = {cli_arena()};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    escape_line(&line, buf_str(&text));
    buf_byte(&line, '\n');
    cli_print(buf_str(&line));
}

const Style *cli_style(int fd)
{
    Str force = str_of(getenv("CLICOLOR_FORCE"));
    if (str_of(getenv("NO_COLOR")).len)
        return &style_plain;
    if (force.len && !str_is(force, "0"))
        return &style_colour;
    return !str_is(str_of(getenv("TERM")), "dumb") && file_is_terminal(fd) ? &style_colour
                                                                           : &style_plain;
}
