/* Gemini CLI's sessions: one document, or a header followed by messages and updates. A message is
 * written again whenever it changes. What was rewound may already have run, so it counts. */
#include "extract/transcript/format.h"

static void read_message(Transcript *transcript, const Json *message)
{
    const Json *id = json_get(message, "id"), *content = json_get(message, "content");
    if (!is_repeated(transcript, id, id))
        emit_turn(transcript, NULL);
    if (!json_is(json_get(message, "type"), "gemini"))
        return;
    if (!is_repeated(transcript, id, content))
        emit_content(transcript, content);
    FOR_EACH_ITEM (call, json_get(message, "toolCalls"))
        if (!is_repeated(transcript, json_get(call, "id"), json_get(call, "args")))
            emit_call(transcript, call, NULL);
}

static bool is_header(const Json *json)
{
    return has_text(json, "sessionId") && has_text(json, "projectHash");
}

static bool is_record(const Json *json)
{
    return is_header(json) || json_get(json, "$set") || json_get(json, "$rewindTo") ||
           (has_text(json, "id") && !json_get(json, "message") &&
            json_among(json_get(json, "type"), "gemini user"));
}

static void read_record(Transcript *transcript, const Json *json)
{
    if (is_header(json))
        transcript->project_hash = str_copy(
            transcript->lasting, json_string(transcript->arena, json_get(json, "projectHash")));
    if (has_text(json, "type"))
        read_message(transcript, json);
    FOR_EACH_ITEM (message, json_path(json, json_get(json, "$set") ? "$set.messages" : "messages"))
        read_message(transcript, message);
}

static bool is_session(const Json *json)
{
    return is_header(json) && first_item(json_get(json, "messages"));
}

const Format format_gemini_cli = {
    "gemini-cli", is_session, read_record, is_record, read_record, .tools_only = true,
};
