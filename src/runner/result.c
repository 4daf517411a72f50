/* A run's result as JSON. */
#include "runner/result.h"

#include "report/fields.h"

static void count_field(Buf *out, const char *key, uint64_t count)
{
    if (count)
        json_int_field(out, key, (int64_t)count);
}

static void flag_field(Buf *out, const char *key, bool flag)
{
    if (flag)
        json_bool_field(out, key, true);
}

static void seconds_field(Buf *out, const char *key, uint64_t milliseconds)
{
    json_key(out, key);
    json_put_raw(out, seconds_text(out->arena, milliseconds));
}

static void open_field(Buf *out, const char *key, char bracket)
{
    json_key(out, key);
    json_open(out, bracket);
}

static void files_fields(Buf *out, const Outcome *outcome)
{
    open_field(out, "files", '[');
    for (size_t i = 0; i < outcome->files.count; i++) {
        const Artifact *file = &outcome->files.items[i];
        json_open(out, '{');
        json_string_field(out, "path", file->path);
        json_int_field(out, "size", (int64_t)file->size);
        json_string_field(out, "sha256", str_of(file->sha256.hex));
        json_optional_field(out, "saved_as", file->saved_as);
        json_close(out, '}');
    }
    json_close(out, ']');
    count_field(out, "files_omitted", outcome->files_omitted);
    if (!outcome->skipped.count)
        return;
    open_field(out, "skipped", '[');
    for (size_t i = 0; i < outcome->skipped.count; i++) {
        json_open(out, '{');
        json_string_field(out, "path", outcome->skipped.items[i].path);
        json_string_field(out, "reason", outcome->skipped.items[i].reason);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void attempts_field(Buf *out, const char *key, AttemptList attempts)
{
    open_field(out, key, '[');
    for (size_t i = 0; i < attempts.count; i++) {
        const Attempt *attempt = &attempts.items[i];
        json_open(out, '{');
        json_string_field(out, "kind", str_of(attempt->kind));
        json_string_field(out, "target", attempt->target);
        json_optional_field(out, "reason", str_of(attempt->reason));
        count_field(out, "count", attempt->count);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void attempts_fields(Buf *out, const Outcome *outcome)
{
    attempts_field(out, "attempts", outcome->attempts);
    count_field(out, "attempts_omitted", outcome->attempts_omitted);
    flag_field(out, "calls_unrecorded", outcome->calls_unrecorded);
    flag_field(out, "grants_unwatched", outcome->grants_unwatched);
    if (outcome->connections.count)
        attempts_field(out, "connections", outcome->connections);
    count_field(out, "connections_omitted", outcome->connections_omitted);
}

static void changes_fields(Buf *out, const Outcome *outcome)
{
    json_bool_field(out, "dry_run", true);
    open_field(out, "changes", '[');
    for (size_t i = 0; i < outcome->changes.count; i++) {
        json_open(out, '{');
        json_string_field(out, "change", str_of(change_name(outcome->changes.items[i].kind)));
        json_string_field(out, "path", outcome->changes.items[i].path);
        json_close(out, '}');
    }
    json_close(out, ']');
    count_field(out, "changes_omitted", outcome->changes_omitted);
}

void fields_of_outcome(Buf *out, const RunResult *result)
{
    const Outcome *outcome = &result->outcome;
    json_string_field(out, "status", str_of(run_status_name(outcome->status)));
    json_int_field(out, "exit_code", outcome->exit_code);
    if (result->report && !result->report->error.len) /* else the report's members have it */
        json_optional_field(out, "error", outcome->error);
    flag_field(out, "confirmed", result->confirmed);
    flag_field(out, "cancelled", outcome->cancelled);
    json_optional_field(out, "limit", str_of(outcome->limit));
    json_optional_field(out, "hint", outcome->hint);
    json_string_field(out, "stdout", outcome->output[STREAM_OUT]);
    json_string_field(out, "stderr", outcome->output[STREAM_ERR]);
    files_fields(out, outcome);
    attempts_fields(out, outcome);
    if (result->dry_run)
        changes_fields(out, outcome);
    if (!outcome->started)
        return;
    open_field(out, "used", '{');
    seconds_field(out, "seconds", outcome->milliseconds);
    seconds_field(out, "cpu_seconds", outcome->cpu_milliseconds);
    json_int_field(out, "memory", (int64_t)outcome->peak_memory);
    json_close(out, '}');
}

void fields_of_settings(Buf *out, const SandboxSettings *settings)
{
    open_field(out, "grants", '{');
    json_strings_field(out, "hosts", settings->hosts);
    json_strings_field(out, "read", settings->read);
    json_strings_field(out, "env", settings->env);
    json_optional_field(out, "write", settings->write);
    if (settings->inputs.count)
        json_strings_field(out, "inputs", settings->inputs);
    flag_field(out, "project", settings->project.len > 0);
    json_optional_field(out, "rootfs", settings->rootfs);
    json_close(out, '}');

    const RunLimits *limits = &settings->limits;
    open_field(out, "limits", '{');
    seconds_field(out, "seconds", limits->milliseconds);
    if (limits->task_milliseconds)
        seconds_field(out, "task_seconds", limits->task_milliseconds);
    if (limits->cpu_milliseconds)
        seconds_field(out, "cpu_seconds", limits->cpu_milliseconds);
    count_field(out, "cores", limits->cores);
    count_field(out, "memory", limits->memory);
    count_field(out, "processes", limits->processes);
    count_field(out, "disk", limits->disk);
    count_field(out, "open_files", limits->open_files);
    count_field(out, "output", limits->output);
    count_field(out, "artifacts", limits->artifacts);
    count_field(out, "artifact_bytes", limits->artifact_bytes);
    json_close(out, '}');
}

void fields_of_run(Buf *out, const RunResult *result)
{
    if (result->report)
        fields_of_report(out, result->report);
    else
        fields_of_error(out, result->outcome.error);
    fields_of_outcome(out, result);
    json_optional_field(out, "log_error", result->log_error);
}
