/* AutoGen. In 0.2 and AG2, roles show who saved the chat and not who wrote the code; from 0.4,
 * messages are typed and have none. Either way an executor runs anyone's fences. */
#include "extract/transcript/format.h"

static bool is_event(const Json *json)
{
    return has_text(json, "type") && has_text(json, "source") && json_get(json, "content");
}

static void read_event(Transcript *transcript, const Json *event)
{
    const Json *type = json_get(event, "type"), *content = json_get(event, "content");
    emit_turn(transcript, json_get(event, "source"));
    if (json_is(type, "CodeGenerationEvent") && !str_contains(content->raw, STR("```"))) {
        FOR_EACH_ITEM (block, json_get(event, "code_blocks"))
            emit_tool(transcript, &(ToolCall){STR("execute_code"), block});
    } else if (json_among(type, "TextMessage MultiModalMessage CodeGenerationEvent "
                                "ToolCallRequestEvent AssistantMessage")) {
        emit_content(transcript, content);
    }
}

/* Only AutoGen names its users, or has the assistant report an exit code. */
static bool is_classic_chat(const Json *messages)
{
    FOR_EACH_ITEM (message, messages) {
        const Json *role = json_get(message, "role"), *content = json_get(message, "content");
        if (!role)
            return false;
        if ((json_is(role, "user") && has_text(message, "name")) ||
            (content && str_starts(content->raw, STR("\"exitcode: "))))
            return true;
    }
    return false;
}

static const Json *find_messages(const Json *json)
{
    static const char *const own[] = {"chat_history", "llm_context.messages", "message_thread"};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (json_has_kind(json_path(json, own[i]), JSON_ARRAY))
            return json_path(json, own[i]);
    const Json *shared[] = {json, json_get(json, "messages"), json_get(json, "history")};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        if (is_event(first_item(shared[i])) || is_classic_chat(shared[i]))
            return shared[i];
    return NULL;
}

static bool is_chat(const Json *json)
{
    return find_messages(json) != NULL;
}

static void read_chat(Transcript *transcript, const Json *json)
{
    transcript->lint_every_role = true;
    read_records(transcript, find_messages(json));
}

const Format format_autogen = {"autogen", is_chat, read_chat, is_event, read_event};
