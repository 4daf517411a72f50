#include "audit/record.h"

#include <time.h>

#include "audit/read.h"
#include "audit/scrub.h"
#include "base/limits.h"
#include "engine/redact/redact.h"
#include "os/folder.h"
#include "os/process.h"
#include "report/fields.h"

static const char *const request_names[] = {
    [REQUEST_CODE] = "code",     [REQUEST_ARGV] = "argv",   [REQUEST_READ] = "read",
    [REQUEST_LIST] = "list",     [REQUEST_WRITE] = "write", [REQUEST_EDIT] = "edit",
    [REQUEST_DELETE] = "delete",
};

Str record_time(Arena *arena, int64_t milliseconds)
{
    const int64_t latest = 253402300799999; /* the last with a year of four digits */
    milliseconds = milliseconds < 0 ? 0 : milliseconds > latest ? latest : milliseconds;
    struct tm utc;
    gmtime_r(&(time_t){(time_t)(milliseconds / 1000)}, &utc);
    return str_format(arena, "%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", utc.tm_year + 1900,
                      utc.tm_mon + 1, utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec,
                      (int)(milliseconds % 1000));
}

static void write_request(Buf *out, const Request *request, const Report *report)
{
    json_string_field(out, "request", str_of(request_names[request->kind]));
    json_optional_field(out, "name", request->name);
    json_optional_field(out, "path", request->path);
    json_optional_field(out, "old_text", request->old_text);
    json_flag_field(out, "recursive", request->recursive);
    if (request->argv.count)
        json_strings_field(out, "argv", request->argv);
    bool is_code = request->kind == REQUEST_CODE;
    json_flag_field(out, "guessed", is_code && request->language == LANG_UNKNOWN);

    Str code = is_code && report->text.len ? redact_code(out->arena, report->text, &report->secrets)
                                           : request->code;
    json_string_field(out, "code",
                      report->error.len ? str_slice(code, 0, LIMIT_REFUSED_CODE) : code);
    json_string_field(out, "code_sha256", str_of(sha256_of(request->code).hex));
    Arena *arena = out->arena;
    const Place *place = &report->place;
    Platform platform = place->platform;
    Str cwd = path_read(arena, platform, place->cwd, text_from_bytes(arena, request->cwd));
    json_string_field(out, "workspace", path_spelt(arena, platform, place->workspace));
    json_string_field(out, "cwd",
                      path_spelt(arena, platform, path_resolve(arena, place->cwd, cwd)));
    json_string_field(out, "home", path_spelt(arena, platform, place->home));
    json_optional_field(out, "tmpdir", path_spelt(arena, platform, place->tmpdir));
    json_optional_field(out, "platform", str_of(platform_name(platform)));
}

static void add_redacted(Buf *out, Str object, const AuditEntry *entry)
{
    StrVec granted = entry->secrets;
    JsonError error;
    const Json *json = json_parse(out->arena, object, &error);
    if (json && granted.count)
        json = json_parse(out->arena, scrub_json(out->arena, json, granted), &error);
    if (json_has_kind(json, JSON_OBJECT))
        redact_members(out, json, &entry->report->secrets);
    else
        json_string_field(out, "extra", redact(out->arena, object, &entry->report->secrets));
}

void record_write(Buf *out, const AuditEntry *entry)
{
    const PolicySettings *settings = policy_settings(entry->policy);
    json_int_field(out, "schema", AUDIT_SCHEMA);
    json_string_field(out, "time", record_time(out->arena, clock_now()));
    json_string_field(out, "source", str_of(entry->source));
    json_string_field(out, "agent", entry->agent);
    json_optional_field(out, "task", entry->task);
    json_optional_field(out, "run", entry->run);
    json_optional_field(out, "stop", str_of(entry->report->stop.hex));
    if (entry->report->stop.hex[0] && !str_among(str_of(entry->source), "check hook"))
        json_optional_field(out, "started_in", folder_current(out->arena));
    json_string_field(out, "policy", settings->name);
    json_string_field(out, "policy_hash", settings->hash);

    /* Redacted as a whole, since a finding's message can repeat a secret from the code. */
    Buf judged = {out->arena};
    json_open(&judged, '{');
    fields_of_report(&judged, entry->report);
    write_request(&judged, entry->request, entry->report);
    json_close(&judged, '}');
    add_redacted(out, buf_str(&judged), entry);
    if (entry->extra.len)
        add_redacted(out, entry->extra, entry);
}

static Str directory_of(Arena *arena, const Json *record, const char *key)
{
    Str path = text_from_bytes(arena, log_text(arena, record, key));
    return path_is_absolute(path) ? path : (Str){0};
}

bool record_read(Arena *arena, const Json *record, Request *request, SessionOptions *session)
{
    size_t kind = 0;
    while (kind < COUNT_OF(request_names) &&
           !json_is(json_get(record, "request"), request_names[kind]))
        kind++;
    if (kind == COUNT_OF(request_names) || !json_has_kind(json_get(record, "code"), JSON_STRING))
        return false;

    bool guessed = json_is_true(json_get(record, "guessed"));
    *request = (Request){
        .kind = (RequestKind)kind,
        .code = log_text(arena, record, "code"),
        .language = guessed ? LANG_UNKNOWN : language_from_name(log_text(arena, record, "lang")),
        .name = log_text(arena, record, "name"),
        .path = log_text(arena, record, "path"),
        .old_text = log_text(arena, record, "old_text"),
        .recursive = json_is_true(json_get(record, "recursive")),
    };
    const Json *argv = json_get(record, "argv");
    for (const Json *word = argv ? argv->first : NULL; word; word = word->next)
        PUSH(arena, &request->argv, json_string(arena, word));

    *session = (SessionOptions){
        .place = {directory_of(arena, record, "workspace"), directory_of(arena, record, "cwd"),
                  directory_of(arena, record, "home"), directory_of(arena, record, "tmpdir"),
                  .platform = platform_from_name(log_text(arena, record, "platform"))},
        .read_disk = str_among(log_text(arena, record, "source"), "check hook"),
    };
    /* Input that was refused unread is logged only in part, and no policy would take it. */
    return !json_get(record, "error") || !json_is(json_get(record, "verdict"), "deny");
}
