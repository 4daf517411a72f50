/* OpenAI's Responses API: a list of typed items. Those that are messages are read as chat. */
#include "extract/transcript/format.h"

static bool is_item(const Json *json)
{
    return json_among(json_get(json, "type"),
                      "function_call mcp_call custom_tool_call local_shell_call shell_call "
                      "code_interpreter_call apply_patch_call function_call_output reasoning");
}

static void read_file_operation(Transcript *transcript, const Json *operation)
{
    Arena *arena = transcript->arena;
    const Json *type = json_get(operation, "type");
    Step step = {json_is(type, "delete_file") ? STEP_DELETE : STEP_EDIT,
                 .path = excerpt_of_json(arena, json_get(operation, "path"), NULL)};
    if (!step.path.text.len) {
        emit_problem(transcript, operation, "the patch names no file");
        return;
    }
    Excerpt diff = excerpt_of_json(arena, json_get(operation, "diff"), NULL);
    Steps steps = {0};
    if (step.kind == STEP_DELETE)
        PUSH(arena, &steps, step);
    else
        diff_steps(arena, step.path, &diff, json_is(type, "create_file"), &steps);
    for (size_t i = 0; i < steps.count; i++)
        emit_step(transcript, &steps.items[i], STR("apply_patch"));
}

static void read_item(Transcript *transcript, const Json *item)
{
    const Json *type = json_get(item, "type");
    emit_turn(transcript, NULL);
    if (json_among(type, "function_call mcp_call custom_tool_call"))
        emit_call(transcript, item, NULL);
    else if (json_among(type, "local_shell_call shell_call"))
        emit_tool(transcript, &(ToolCall){STR("shell"), json_get(item, "action")});
    else if (json_is(type, "code_interpreter_call"))
        emit_code(transcript, LANG_IPYTHON,
                  excerpt_of_json(transcript->arena, json_get(item, "code"), NULL),
                  STR("code_interpreter"));
    else if (json_is(type, "apply_patch_call"))
        read_file_operation(transcript, json_get(item, "operation"));
}

static bool holds_items(const Json *list)
{
    return has_text(first_item(list), "type") || has_text(first_item(list), "role");
}

static bool is_exchange(const Json *json)
{
    return !has_text(json, "type") && !has_text(json, "role") &&
           (holds_items(json_get(json, "input")) || holds_items(json_get(json, "output")) ||
            holds_items(json_path(json, "response.output")));
}

static void read_exchange(Transcript *transcript, const Json *json)
{
    read_records(transcript, json_path(json, "request.input"));
    read_records(transcript, json_get(json, "input"));
    read_records(transcript, json_get(json, "output"));
    read_records(transcript, json_path(json, "response.output"));
}

const Format format_responses = {"responses", is_exchange, read_exchange, is_item, read_item};
