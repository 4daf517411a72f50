#include "scan/baseline.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/unicode.h"
#include "os/file.h"

enum { BASELINE_VERSION = 1 };

static Str fault(Arena *arena, Str path, Str text, const char *at, const char *cause)
{
    Position position = position_at(&(PositionCursor){text}, (size_t)(at - text.ptr));
    return str_format(arena, "%.*s:%u:%u: %s", STR_ARG(path), position.line, position.column,
                      cause);
}

Str baseline_read(Arena *arena, Str path, Tally *fingerprints)
{
    Str text;
    int failure = file_read(arena, str_copy(arena, path).ptr, LIMIT_DOCUMENT_BYTES, &text);
    if (failure)
        return str_format(arena, "cannot read the baseline %.*s: %s", STR_ARG(path),
                          strerror(failure));
    text = encoding_to_utf8(arena, text);

    JsonError error;
    int64_t version;
    const Json *json = json_parse(arena, text, &error), *findings = json_get(json, "findings");
    if (!json)
        return fault(arena, path, text, text.ptr + error.offset, error.cause);
    if (!json_to_int(json_get(json, "version"), &version) || !json_has_kind(findings, JSON_ARRAY))
        return fault(arena, path, text, json->raw.ptr,
                     "not a baseline; make one with --write-baseline");
    if (version != BASELINE_VERSION)
        return fault(arena, path, text, json_get(json, "version")->raw.ptr,
                     "this stile reads only version 1 of the baseline");
    for (const Json *finding = findings->first; finding; finding = finding->next) {
        Str fingerprint = json_string(arena, json_get(finding, "fingerprint"));
        if (!fingerprint.len)
            return fault(arena, path, text, finding->raw.ptr, "the finding has no fingerprint");
        tally_add(arena, fingerprints, fingerprint);
    }
    return (Str){0};
}

void baseline_write(Buf *out, const Scan *scan)
{
    buf_format(out, "{\"version\":%d,\"findings\":[", BASELINE_VERSION);
    for (size_t i = 0; i < scan->finding_count; i++) {
        const ScanFinding *found = scan->findings[i];
        buf_text(out, i ? ",\n" : "\n");
        json_format(out, "{'path':%.*s,'rule':%.*s,'message':%.*s,'fingerprint':%s}",
                    STR_ARG(found->file->name), STR_ARG(found->finding.rule),
                    STR_ARG(found->finding.message), found->fingerprint);
    }
    buf_text(out, "\n]}\n");
}
