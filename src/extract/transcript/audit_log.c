/* stile's own log, so that past requests can be judged by today's policy. Each stands alone. */
#include "base/sha256.h"
#include "extract/transcript/reader.h"

static StepKind kind_of(const Json *request)
{
    static const char *const names[] = {
        [STEP_CODE] = "code",     [STEP_ARGV] = "argv",   [STEP_READ] = "read",
        [STEP_LIST] = "list",     [STEP_WRITE] = "write", [STEP_EDIT] = "edit",
        [STEP_DELETE] = "delete",
    };
    for (size_t kind = STEP_CODE; kind < COUNT_OF(names); kind++)
        if (!request || json_is(request, names[kind]))
            return (StepKind)kind;
    return STEP_UNCHECKED;
}

/* A run's code is in the records of both its start and its end. */
static bool ends_known_run(Transcript *transcript, const Json *entry)
{
    if (!has_text(entry, "run") || !has_text(entry, "code"))
        return false;
    StartedRuns *started = transcript->started;
    size_t slots = COUNT_OF(started->digests), bytes = sizeof started->digests[0];
    Digest digest = sha256_of(
        str_concat(transcript->arena, json_get(entry, "run")->raw, json_get(entry, "code")->raw));
    if (json_is(json_get(entry, "status"), "started")) {
        memcpy(started->digests[started->count++ % slots], digest.hex, bytes);
        return false;
    }
    for (size_t i = 0; i < slots && i < started->count; i++)
        if (memcmp(started->digests[i], digest.hex, bytes) == 0)
            return true;
    return false;
}

void with_audit_record(Transcript *transcript, const Json *entry)
{
    if (ends_known_run(transcript, entry))
        return;
    if (transcript->turn)
        transcript_begin(transcript, transcript->format);
    Arena *arena = transcript->arena;
    Place place = {json_string(arena, json_get(entry, "workspace")),
                   json_string(arena, json_get(entry, "cwd")),
                   json_string(arena, json_get(entry, "home")),
                   .platform = platform_from_name(json_string(arena, json_get(entry, "platform")))};
    if (transcript->sink.place)
        transcript->sink.place(transcript->sink.context, &place);
    emit_turn(transcript, json_get(entry, "agent"));

    Step step = {kind_of(json_get(entry, "request")),
                 language_from_name(json_string(arena, json_get(entry, "lang"))),
                 excerpt_of_json(arena, json_get(entry, "code"), NULL),
                 excerpt_of_json(arena, json_get(entry, "path"), NULL)};
    step.recursive = json_is_true(json_get(entry, "recursive"));
    if (json_is_true(json_get(entry, "guessed")))
        step.language = LANG_UNKNOWN;
    FOR_EACH_ITEM (word, json_get(entry, "argv"))
        PUSH(arena, &step.argv, json_string(arena, word));
    if (step.kind == STEP_UNCHECKED || !has_text(entry, "code") || json_get(entry, "error"))
        emit_problem(transcript, entry, STR("this record does not hold a whole request"));
    else
        emit_step(transcript, &step, json_string(arena, json_get(entry, "source")));
}
