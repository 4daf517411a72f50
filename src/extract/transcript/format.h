/* What the readers of formats are written with. Every function accepts NULL for a Json. */
#pragma once

#include "extract/transcript.h"

extern const Format format_aider, format_atif, format_audit_log, format_autogen, format_chat,
    format_claude_code, format_codex, format_gemini_cli, format_jupyter, format_mini_swe_agent,
    format_openhands, format_responses, format_sharegpt, format_swe_agent;

#define FOR_EACH_ITEM(item, array)                                                                 \
    for (const Json *item = first_item(array); item; item = item->next)

static inline const Json *first_item(const Json *array)
{
    return array && array->kind == JSON_ARRAY ? array->first : NULL;
}

static inline bool has_text(const Json *object, const char *key)
{
    return json_has_kind(json_get(object, key), JSON_STRING);
}

static inline bool has_list(const Json *object, const char *key)
{
    return json_has_kind(json_get(object, key), JSON_ARRAY);
}

/* Follows keys separated by dots. */
const Json *json_path(const Json *json, const char *path);
/* Whether it is a string that is one of the space-separated `words`. */
bool json_among(const Json *json, const char *words);

/* Reads each item as the next record of the open conversation. */
void read_records(Transcript *transcript, const Json *array);

/* Starts the next turn. `agent` names the speaker, if the transcript does. */
void emit_turn(Transcript *transcript, const Json *agent);
/* The agent's directory from now on. The first is also the workspace. */
void emit_directory(Transcript *transcript, Str directory);
/* The same, but it is the workspace too if `session` is new, as in files that were joined. */
void emit_session(Transcript *transcript, const Json *session, Str directory);
void emit_step(Transcript *transcript, const Step *step, Str tool);
void emit_code(Transcript *transcript, Language language, Excerpt code, Str tool);
/* Reports that what is at `json` could not be read. */
void emit_problem(Transcript *transcript, const Json *json, const char *problem);
/* A call to the tool of that name. */
void emit_tool(Transcript *transcript, const ToolCall *call);
/* A call in any of the usual layouts: `name` or `function.name`, with `arguments`, `args` or
 * `input`. `outer` is as in ToolCall. */
void emit_call(Transcript *transcript, const Json *call, const Excerpt *outer);
/* Calls written as JSON in `text`: one, or a list. */
void emit_encoded_calls(Transcript *transcript, const Excerpt *text);
/* What the model said, as a string, a part or a list of parts: its fences and its tool calls. */
void emit_content(Transcript *transcript, const Json *content);
/* Tool calls that a model wrote into its text, in tags. */
void emit_tagged_calls(Transcript *transcript, const Excerpt *text);

/* Whether the conversation has had this very value before, under the same `id`. */
bool is_repeated(Transcript *transcript, const Json *id, const Json *value);
