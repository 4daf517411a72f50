/* OpenHands: the events of 0.x, and those of its SDK. */
#include "extract/transcript/format.h"

static bool is_event(const Json *json)
{
    const Json *kind = json_get(json, "kind");
    return has_text(json, "source") && (has_text(json, "action") || has_text(json, "observation") ||
                                        (kind && str_ends(kind->raw, STR("Event\""))));
}

static void read_classic_action(Transcript *transcript, const Json *action, const Json *arguments)
{
    Str name = json_string(transcript->arena, action);
    if (str_is(name, "message"))
        emit_content(transcript, json_get(arguments, "content"));
    else if (str_is(name, "run"))
        emit_tool(transcript, &(ToolCall){STR("execute_bash"), arguments});
    else if (str_is(name, "edit") && has_text(arguments, "command"))
        emit_tool(transcript, &(ToolCall){STR("str_replace_editor"), arguments});
    else if (str_is(name, "call_tool_mcp"))
        emit_call(transcript, arguments, NULL);
    else if (str_among(name, "run_ipython read write edit"))
        emit_tool(transcript, &(ToolCall){name, arguments});
}

static void read_sdk_action(Transcript *transcript, const Json *event)
{
    const Json *action = json_get(event, "action"), *kind = json_get(action, "kind");
    if (json_among(kind, "TerminalAction ExecuteBashAction"))
        emit_tool(transcript, &(ToolCall){STR("terminal"), action});
    else if (json_among(kind, "FileEditorAction StrReplaceEditorAction"))
        emit_tool(transcript, &(ToolCall){STR("file_editor"), action});
    else if (json_has_kind(action, JSON_OBJECT))
        emit_tool(
            transcript,
            &(ToolCall){json_string(transcript->arena, json_get(event, "tool_name")), action});
    else /* the call was refused before it became an action */
        emit_call(transcript, json_get(event, "tool_call"), NULL);
}

static void read_event(Transcript *transcript, const Json *event)
{
    const Json *kind = json_get(event, "kind");
    emit_turn(transcript, NULL);
    if (!json_is(json_get(event, "source"), "agent"))
        return;
    if (has_text(event, "action"))
        read_classic_action(transcript, json_get(event, "action"), json_get(event, "args"));
    else if (json_is(kind, "ActionEvent"))
        read_sdk_action(transcript, event);
    else if (json_is(kind, "MessageEvent"))
        emit_content(transcript, json_path(event, "llm_message.content"));
}

const Format format_openhands = {
    "openhands",
    .is_record = is_event,
    .read_record = read_event,
    .keep_shell = true,
};
