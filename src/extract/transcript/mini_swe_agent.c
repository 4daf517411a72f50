/* mini-swe-agent. Each command runs in a new shell. */
#include "extract/transcript/format.h"

static bool is_trajectory(const Json *json)
{
    const Json *format = json_get(json, "trajectory_format");
    return format && str_starts(format->raw, STR("\"mini-swe-agent")) && has_list(json, "messages");
}

static void read_trajectory(Transcript *transcript, const Json *json)
{
    const Json *directory = json_path(json, "info.config.environment.cwd");
    emit_directory(transcript, json_string(transcript->arena, directory));
    FOR_EACH_ITEM (message, json_get(json, "messages")) {
        const Json *actions = json_path(message, "extra.actions");
        if (!first_item(actions)) {
            format_chat.read_record(transcript, message);
            continue;
        }
        emit_turn(transcript, NULL);
        FOR_EACH_ITEM (action, actions)
            emit_tool(transcript, &(ToolCall){STR("bash"), action});
    }
}

const Format format_mini_swe_agent = {"mini-swe-agent", is_trajectory, read_trajectory};
