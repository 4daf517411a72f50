/* The Agent Trajectory Interchange Format of Harbor and terminal-bench. */
#include "extract/transcript/format.h"

static bool is_trajectory(const Json *json)
{
    const Json *version = json_get(json, "schema_version");
    return version && str_starts(version->raw, STR("\"ATIF-v1."));
}

/* Terminus may leave its commands in the message, as the JSON that the model wrote. */
static void read_raw_commands(Transcript *transcript, const Json *message)
{
    if (!message || !str_contains(message->raw, STR("keystrokes")))
        return;
    Excerpt whole = excerpt_of_json(transcript->arena, message, NULL);
    size_t start = str_find_byte(whole.text, '{'), end = str_find_last_byte(whole.text, '}');
    if (start == NOT_FOUND)
        return;
    JsonError error;
    Str text = str_slice(whole.text, start, end == NOT_FOUND ? end : end + 1);
    const Json *reply = json_parse(transcript->arena, text, &error);
    if (!reply)
        emit_problem(transcript, message, "the commands in this message are not valid JSON");
    FOR_EACH_ITEM (command, json_get(reply, "commands"))
        emit_tool(transcript, &(ToolCall){STR("bash_command"), command, &whole});
}

static void read_step(Transcript *transcript, const Json *step, const Json *agent)
{
    emit_turn(transcript, agent);
    emit_directory(transcript, json_string(transcript->arena, json_path(step, "extra.cwd")));
    if (!json_is(json_get(step, "source"), "agent") ||
        json_is_true(json_get(step, "is_copied_context")))
        return;
    emit_content(transcript, json_get(step, "message"));
    if (!first_item(json_get(step, "tool_calls")))
        read_raw_commands(transcript, json_get(step, "message"));
    FOR_EACH_ITEM (call, json_get(step, "tool_calls"))
        emit_call(transcript, call, NULL);
}

/* The depth of the recursion is that of the JSON, which is limited. */
static void read_trajectory(Transcript *transcript, const Json *json)
{
    const Json *directory = first_item(json_path(json, "agent.extra.cwds"));
    emit_directory(transcript, json_string(transcript->arena, directory));
    FOR_EACH_ITEM (step, json_get(json, "steps"))
        read_step(transcript, step, json_path(json, "agent.name"));
    FOR_EACH_ITEM (subagent, json_get(json, "subagent_trajectories"))
        read_trajectory(transcript, subagent);
}

const Format format_atif = {"atif", is_trajectory, read_trajectory, .keep_shell = true};
