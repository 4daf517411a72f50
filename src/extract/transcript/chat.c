/* Messages with roles: OpenAI's chat completions and Anthropic's messages, alone, in a request or
 * in a log of a request and its response. */
#include "extract/rewrite.h"
#include "extract/transcript/format.h"

static bool is_message(const Json *json)
{
    return has_text(json, "role");
}

/* Coding agents tell the model where it is. */
static void read_system_prompt(Transcript *transcript, const Json *prompt)
{
    static const Str label = STR_INIT("orking directory: /");
    const Json *part = first_item(prompt);
    for (const Json *text = part ? json_get(part, "text") : prompt; text;
         text = part && (part = part->next) ? json_get(part, "text") : NULL) {
        size_t at = str_find(text->raw, label);
        if (at == NOT_FOUND)
            continue;
        Str rest = json_string(transcript->arena, text);
        rest = str_skip(rest, str_find(rest, label) + label.len - 1);
        emit_directory(transcript, str_trim(take_line(&rest)));
        return;
    }
}

static void read_message(Transcript *transcript, const Json *message)
{
    const Json *role = json_get(message, "role"), *content = json_get(message, "content");
    emit_turn(transcript, json_get(message, "name"));
    if (json_among(role, "system developer"))
        read_system_prompt(transcript, content);
    if (!json_among(role, "assistant Assistant model ai agent") &&
        !(json_is(role, "user") && (transcript->lint_every_role || has_text(message, "name"))))
        return;
    emit_content(transcript, content ? content : json_get(message, "parts"));
    FOR_EACH_ITEM (call, json_get(message, "tool_calls"))
        emit_call(transcript, call, NULL);
    emit_call(transcript, json_get(message, "function_call"), NULL);
}

static const char *const lists[] = {"messages", "request.messages", "body.messages", "history",
                                    "events",   "conversation",     "contents"};
static const char *const replies[] = {"choices", "response.choices", "response.body.choices"};

static const Json *find_list(const Json *json, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (json_has_kind(json_path(json, paths[i]), JSON_ARRAY))
            return json_path(json, paths[i]);
    return NULL;
}

static bool is_conversation(const Json *json)
{
    return !is_message(json) && !has_text(json, "type") &&
           (find_list(json, lists, COUNT_OF(lists)) || find_list(json, replies, COUNT_OF(replies)));
}

static void read_conversation(Transcript *transcript, const Json *json)
{
    emit_directory(transcript, json_string(transcript->arena, json_get(json, "cwd")));
    read_system_prompt(transcript, json_get(json, "system"));
    read_records(transcript, find_list(json, lists, COUNT_OF(lists)));
    FOR_EACH_ITEM (choice, find_list(json, replies, COUNT_OF(replies)))
        if (is_message(json_get(choice, "message")))
            read_message(transcript, json_get(choice, "message"));
        else
            emit_problem(transcript, choice, "this choice holds no whole message");
    if (is_message(json_get(json, "response")))
        read_message(transcript, json_get(json, "response"));
}

const Format format_chat = {
    "chat", is_conversation, read_conversation, is_message, read_message, .keep_shell = true,
};
