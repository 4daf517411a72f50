/* Claude Code's sessions, and the message stream of its SDK: Anthropic messages in envelopes. */
#include "extract/transcript/format.h"

static bool is_envelope(const Json *json)
{
    const Json *type = json_get(json, "type");
    if (json_among(type, "assistant user system"))
        return json_has_kind(json_get(json, "message"), JSON_OBJECT) ||
               has_text(json, "session_id") || has_text(json, "sessionId");
    return json_among(type, "summary file-history-snapshot") ||
           (type && (has_text(json, "sessionId") || has_text(json, "session_id")) &&
            !json_get(json, "role"));
}

static void read_envelope(Transcript *transcript, const Json *json)
{
    const Json *type = json_get(json, "type"), *message = json_get(json, "message");
    const Json *cwd = has_text(json, "cwd") ? json_get(json, "cwd") : json_get(message, "cwd");
    emit_session(transcript, json_get(json, "sessionId"), json_string(transcript->arena, cwd));
    if (json_among(type, "assistant user"))
        emit_turn(transcript, json_get(json, "agentId"));
    if (json_is(type, "assistant"))
        emit_content(transcript, json_get(message ? message : json, "content"));
}

const Format format_claude_code = {
    "claude-code",      .is_record = is_envelope, .read_record = read_envelope,
    .keep_shell = true, .tools_only = true,
};
