/* A run's result as JSON. */
#include "runner/result.h"

#include "report/fields.h"

static void seconds_field(Buf *out, const char *key, uint64_t milliseconds)
{
    json_key(out, key);
    json_put_raw(out, seconds_text(out->arena, milliseconds));
}

static void files_fields(Buf *out, const Outcome *outcome)
{
    json_format(out, "'files':[");
    for (size_t i = 0; i < outcome->files.count; i++) {
        const Artifact *file = &outcome->files.items[i];
        json_format(out, "{'path':%.*s,'size':%zu,'sha256':%s", STR_ARG(file->path),
                    (size_t)file->size, file->sha256.hex);
        json_optional_field(out, "saved_as", file->saved_as);
        json_close(out, '}');
    }
    json_close(out, ']');
    json_count_field(out, "files_omitted", outcome->files_omitted);
    if (!outcome->skipped.count)
        return;
    json_format(out, "'skipped':[");
    for (size_t i = 0; i < outcome->skipped.count; i++)
        json_format(out, "{'path':%.*s,'reason':%.*s}", STR_ARG(outcome->skipped.items[i].path),
                    STR_ARG(outcome->skipped.items[i].reason));
    json_close(out, ']');
}

static void attempts_field(Buf *out, const char *key, AttemptList attempts)
{
    json_format(out, "%s:[", key);
    for (size_t i = 0; i < attempts.count; i++) {
        const Attempt *attempt = &attempts.items[i];
        json_format(out, "{'kind':%s,'target':%.*s", attempt->kind, STR_ARG(attempt->target));
        json_optional_field(out, "reason", str_of(attempt->reason));
        json_count_field(out, "count", attempt->count);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void attempts_fields(Buf *out, const Outcome *outcome)
{
    attempts_field(out, "attempts", outcome->attempts);
    json_count_field(out, "attempts_omitted", outcome->attempts_omitted);
    json_flag_field(out, "calls_unrecorded", outcome->calls_unrecorded);
    json_flag_field(out, "grants_unwatched", outcome->grants_unwatched);
    if (outcome->connections.count)
        attempts_field(out, "connections", outcome->connections);
    json_count_field(out, "connections_omitted", outcome->connections_omitted);
}

static void changes_fields(Buf *out, const Outcome *outcome)
{
    json_format(out, "'dry_run':true,'changes':[");
    for (size_t i = 0; i < outcome->changes.count; i++)
        json_format(out, "{'change':%s,'path':%.*s}", change_name(outcome->changes.items[i].kind),
                    STR_ARG(outcome->changes.items[i].path));
    json_close(out, ']');
    json_count_field(out, "changes_omitted", outcome->changes_omitted);
}

void fields_of_outcome(Buf *out, const RunResult *result)
{
    const Outcome *outcome = &result->outcome;
    json_string_field(out, "status", str_of(run_status_name(outcome->status)));
    json_int_field(out, "exit_code", outcome->exit_code);
    if (result->report && !result->report->error.len) /* else the report's members have it */
        json_optional_field(out, "error", outcome->error);
    json_flag_field(out, "confirmed", result->confirmed);
    json_flag_field(out, "cancelled", outcome->cancelled);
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
    json_format(out, "'used':{");
    seconds_field(out, "seconds", outcome->milliseconds);
    seconds_field(out, "cpu_seconds", outcome->cpu_milliseconds);
    json_int_field(out, "memory", (int64_t)outcome->peak_memory);
    json_close(out, '}');
}

void fields_of_settings(Buf *out, const SandboxSettings *settings)
{
    json_format(out, "'grants':{");
    json_strings_field(out, "hosts", settings->hosts);
    json_strings_field(out, "read", settings->read);
    json_strings_field(out, "env", settings->env);
    json_optional_field(out, "write", settings->write);
    if (settings->inputs.count)
        json_strings_field(out, "inputs", settings->inputs);
    json_flag_field(out, "project", settings->project.len > 0);
    json_optional_field(out, "rootfs", settings->rootfs);
    json_close(out, '}');

    json_format(out, "'limits':{");
    for (size_t i = 0; i < RUN_LIMIT_COUNT; i++) {
        uint64_t limit = settings->limits.all[i];
        if (limit && run_limit_keys[i].quantity == QUANTITY_DURATION)
            seconds_field(out, run_limit_keys[i].key, limit);
        else
            json_count_field(out, run_limit_keys[i].key, limit);
    }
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
