/* What stile says about a run, as text. */
#include <inttypes.h>

#include "report/style.h"
#include "runner/runner.h"

enum { MAX_LINES = 20 }; /* of files or attempts; JSON has them all */

/* Names and targets are the code's own text, so every line is escaped. */
static PRINTF_LIKE(2) void say(Buf *out, const char *format, ...)
{
    Buf line = {out->arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&line, format, args);
    va_end(args);
    buf_text(out, "stile: ");
    escape_line(out, buf_str(&line));
    buf_byte(out, '\n');
}

static size_t shown(size_t count)
{
    return count < MAX_LINES ? count : MAX_LINES;
}

static void say_rest(Buf *out, uint64_t count, const char *what)
{
    if (count)
        say(out, "and %" PRIu64 " more %s", count, what);
}

static void say_attempts(Buf *out, const Outcome *outcome)
{
    size_t count = outcome->attempts.count;
    for (size_t i = 0; i < shown(count); i++) {
        const Attempt *attempt = &outcome->attempts.items[i];
        Str times = attempt->count > 1
                        ? str_format(out->arena, " (%" PRIu64 " times)", attempt->count)
                        : STR("");
        say(out, "refused: %s %.*s%s: %s", attempt->kind, STR_ARG(attempt->target), times.ptr,
            attempt->reason);
    }
    say_rest(out, count - shown(count) + outcome->attempts_omitted, "refused attempts");
}

static void say_file(Buf *out, const Artifact *file)
{
    const char *size = size_text(out->arena, file->size).ptr;
    if (!file->saved_as.len)
        say(out, "made %.*s (%s)", STR_ARG(file->path), size);
    else if (str_equal(file->saved_as, file->path))
        say(out, "delivered %.*s (%s)", STR_ARG(file->path), size);
    else
        say(out, "delivered %.*s (%s) as %.*s, since that name was taken", STR_ARG(file->path),
            size, STR_ARG(file->saved_as));
}

static void say_files(Buf *out, const Outcome *outcome)
{
    size_t files = outcome->files.count, skipped = outcome->skipped.count;
    for (size_t i = 0; i < shown(files); i++)
        say_file(out, &outcome->files.items[i]);
    say_rest(out, files - shown(files), "files");
    for (size_t i = 0; i < shown(skipped); i++)
        say(out, "skipped %.*s: %.*s", STR_ARG(outcome->skipped.items[i].path),
            STR_ARG(outcome->skipped.items[i].reason));
    say_rest(out, skipped - shown(skipped) + outcome->files_omitted, "skipped");
}

static void say_changes(Buf *out, const Outcome *outcome)
{
    static const char *const verbs[] = {"create", "change", "delete"};
    for (size_t i = 0; i < outcome->changes.count; i++)
        say(out, "would %s %.*s", verbs[outcome->changes.items[i].kind],
            STR_ARG(outcome->changes.items[i].path));
    say_rest(out, outcome->changes_omitted, "changes");
    say(out, "dry run: %s",
        outcome->changes.count ? "the workspace is as it was" : "nothing would change");
}

void render_run(Buf *out, const RunResult *result)
{
    const Outcome *outcome = &result->outcome;
    say_attempts(out, outcome);
    if (result->dry_run && outcome->started)
        say_changes(out, outcome);
    else if (!result->settings.project.len || result->delivers) /* a build's files are no news */
        say_files(out, outcome);
    if (outcome->hint.len)
        say(out, "%.*s", STR_ARG(outcome->hint));
    if (outcome->error.len)
        say(out, "error: %.*s", STR_ARG(outcome->error));
    if (result->log_error.len)
        say(out, "%.*s", STR_ARG(result->log_error));
}
