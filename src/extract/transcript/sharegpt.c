/* ShareGPT, the convention of fine-tuning sets. */
#include "extract/transcript/format.h"

static bool is_message(const Json *json)
{
    return has_text(json, "from") && json_get(json, "value");
}

static void read_message(Transcript *transcript, const Json *message)
{
    const Json *from = json_get(message, "from"), *value = json_get(message, "value");
    emit_turn(transcript, NULL);
    if (json_among(from, "function_call tool_call") && value->kind == JSON_STRING) {
        Excerpt calls = excerpt_of_json(transcript->arena, value, NULL);
        emit_encoded_calls(transcript, &calls);
    } else if (json_among(from, "function_call tool_call")) {
        emit_call(transcript, value, NULL);
    } else if (!json_among(from, "human user system observation tool function_response")) {
        emit_content(transcript, value); /* the model goes by many names */
    }
}

static bool is_conversation(const Json *json)
{
    return has_list(json, "conversations");
}

static void read_conversation(Transcript *transcript, const Json *json)
{
    read_records(transcript, json_get(json, "conversations"));
}

const Format format_sharegpt = {"sharegpt", is_conversation, read_conversation, is_message,
                                read_message};
