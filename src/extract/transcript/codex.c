/* Codex's rollouts: Responses items in envelopes. Other envelopes repeat them. */
#include "extract/transcript/format.h"

static bool is_envelope(const Json *json)
{
    return has_text(json, "type") && json_has_kind(json_get(json, "payload"), JSON_OBJECT);
}

static void read_envelope(Transcript *transcript, const Json *json)
{
    const Json *type = json_get(json, "type"), *payload = json_get(json, "payload");
    if (json_among(type, "session_meta turn_context"))
        emit_session(transcript, json_get(payload, "id"),
                     json_string(transcript->arena, json_get(payload, "cwd")));
    else if (json_is(type, "response_item") && format_chat.is_record(payload))
        format_chat.read_record(transcript, payload);
    else if (json_is(type, "response_item"))
        format_responses.read_record(transcript, payload);
}

static bool is_codex_record(const Json *json)
{
    return is_envelope(json) &&
           json_among(json_get(json, "type"), "session_meta turn_context response_item event_msg");
}

const Format format_codex = {
    "codex",
    .is_record = is_codex_record,
    .read_record = read_envelope,
    .tools_only = true,
};
