#include "extract/transcript/format.h"

#include "base/sha256.h"

const Json *json_path(const Json *json, const char *path)
{
    for (Str rest = str_of(path); rest.len && json;) {
        Str key = str_cut(&rest, '.');
        const Json *member = json->kind == JSON_OBJECT ? json->first : NULL;
        for (json = NULL; member; member = member->next)
            json = str_equal(member->key, key) ? member : json;
    }
    return json;
}

bool json_among(const Json *json, const char *words)
{
    if (!json_has_kind(json, JSON_STRING))
        return false;
    if (!json->escaped)
        return str_among(str_slice(json->raw, 1, json->raw.len - 1), words);
    for (Str rest = str_of(words); rest.len;) {
        char word[64] = {0};
        Str next = str_slice(str_cut(&rest, ' '), 0, sizeof word - 1);
        if (json_is(json, memcpy(word, next.ptr, next.len)))
            return true;
    }
    return false;
}

void emit_turn(Transcript *transcript, const Json *agent)
{
    transcript->turn++;
    transcript->agent = json_string(transcript->arena, agent);
}

void emit_directory(Transcript *transcript, Str directory)
{
    if (str_starts(directory, STR("/")))
        transcript->sink.place(transcript->sink.context, &(Place){.cwd = directory});
}

void emit_session(Transcript *transcript, const Json *session, Str directory)
{
    if (!str_starts(directory, STR("/")))
        return;
    bool is_new = session && tally_add(transcript->lasting, &transcript->seen, session->raw) == 1;
    Place place = {is_new ? directory : (Str){0}, directory};
    transcript->sink.place(transcript->sink.context, &place);
}

/* The workspace is whichever folder above `path` has the recorded hash. */
static void find_project(Transcript *transcript, Str path)
{
    for (path = str_slice(path, 0, 512); path.len > 1 && path.ptr[0] == '/';
         path = path_parent(path)) {
        Digest digest = sha256_of(path);
        if (str_is(transcript->project_hash, digest.hex)) {
            transcript->project_hash = (Str){0};
            emit_directory(transcript, path);
            return;
        }
    }
}

void emit_step(Transcript *transcript, const Step *step, Str tool)
{
    if (transcript->project_hash.len)
        find_project(transcript, step->path.text.len ? step->path.text : step->cwd);
    transcript->sink.step(transcript->sink.context, step, tool);
}

void emit_code(Transcript *transcript, Language language, Excerpt code, Str tool)
{
    if (str_trim(code.text).len)
        emit_step(transcript, &(Step){STEP_CODE, language, code}, tool);
}

void emit_problem(Transcript *transcript, const Json *json, const char *problem)
{
    Step step = {STEP_UNCHECKED, .code.base = json ? json->raw.ptr : NULL,
                 .problem = str_of(problem)};
    emit_step(transcript, &step, (Str){0});
}

/* Whether a tool that we do not know was given something to run. */
static bool takes_command(Arena *arena, const ToolCall *call)
{
    const Json *arguments = call->arguments;
    JsonError error;
    if (json_has_kind(arguments, JSON_STRING))
        arguments = json_parse(arena, json_string(arena, arguments), &error);
    return !str_among(call->name, "SlashCommand Skill memory task_tracker") &&
           (has_text(arguments, "command") || has_text(arguments, "cmd") ||
            has_text(arguments, "script") || has_list(arguments, "command"));
}

void emit_tool(Transcript *transcript, const ToolCall *call)
{
    Arena *arena = transcript->arena;
    Steps steps = {0};
    if (!tool_steps(arena, transcript->settings, call, &steps) && !steps.count &&
        takes_command(arena, call))
        PUSH(arena, &steps,
             (Step){STEP_UNCHECKED, .code = excerpt_of_json(arena, call->arguments, call->outer),
                    .problem = str_format(arena,
                                          "%.*s takes a command, but is not a known tool; map it "
                                          "under `tools` in the policy",
                                          STR_ARG(call->name))});
    for (size_t i = 0; i < steps.count; i++)
        emit_step(transcript, &steps.items[i], call->name);
}

static const Json *first_of(const Json *object, const char *const *keys)
{
    const Json *found = NULL;
    for (; *keys && (!found || found->kind == JSON_NULL); keys++)
        found = json_get(object, *keys);
    return found && found->kind != JSON_NULL ? found : NULL;
}

void emit_call(Transcript *transcript, const Json *call, const Excerpt *outer)
{
    static const char *const wrappers[] = {"function", "custom", "functionCall", NULL};
    static const char *const names[] = {"name", "function_name", NULL};
    static const char *const arguments[] = {"arguments", "args", "input", "parameters", NULL};
    if (!call || call->kind == JSON_NULL)
        return;
    const Json *inner = first_of(call, wrappers);
    call = json_has_kind(inner, JSON_OBJECT) ? inner : call;
    ToolCall tool = {json_string(transcript->arena, first_of(call, names)),
                     first_of(call, arguments), outer};
    if (!tool.arguments)
        tool.arguments =
            &(const Json){JSON_OBJECT, .raw = call->raw}; /* none, at the call's place */
    if (tool.name.len)
        emit_tool(transcript, &tool);
    else
        emit_step(transcript,
                  &(Step){STEP_UNCHECKED, .code = {.base = call->raw.ptr, .outer = outer},
                          .problem = STR("the tool call has no name")},
                  (Str){0});
}

void emit_encoded_calls(Transcript *transcript, const Excerpt *text)
{
    JsonError error;
    const Json *calls = json_parse(transcript->arena, text->text, &error);
    if (!calls) {
        Str problem =
            str_format(transcript->arena, "the tool call is not valid JSON: %s", error.cause);
        emit_step(transcript, &(Step){STEP_UNCHECKED, .code = *text, .problem = problem}, (Str){0});
    } else if (calls->kind == JSON_ARRAY) {
        FOR_EACH_ITEM (call, calls)
            emit_call(transcript, call, text);
    } else {
        emit_call(transcript, calls, text);
    }
}

static void emit_text(Transcript *transcript, const Json *string)
{
    /* Most messages hold no code, and need not even be decoded. */
    Str raw = string->raw;
    if (str_find_byte(raw, '`') == NOT_FOUND && str_find_byte(raw, '~') == NOT_FOUND &&
        str_find_byte(raw, '<') == NOT_FOUND && !str_contains(raw, STR("\\u00")))
        return;
    Excerpt text = excerpt_of_json(transcript->arena, string, NULL);
    if (str_contains(text.text, STR("```")) || str_contains(text.text, STR("~~~")))
        emit_code(transcript, LANG_MARKDOWN, text, (Str){0});
    emit_tagged_calls(transcript, &text);
}

static void emit_part(Transcript *transcript, const Json *part)
{
    const Json *type = json_get(part, "type");
    if (json_has_kind(part, JSON_STRING))
        emit_text(transcript, part);
    else if (json_among(type, "tool_use server_tool_use mcp_tool_use tool_call") ||
             json_get(part, "functionCall") || (!type && json_get(part, "arguments")))
        emit_call(transcript, part, NULL);
    else if (has_text(part, "text") && !json_is_true(json_get(part, "thought")) &&
             (!type || json_among(type, "text output_text input_text")))
        emit_text(transcript, json_get(part, "text"));
}

void emit_content(Transcript *transcript, const Json *content)
{
    if (!json_has_kind(content, JSON_ARRAY))
        emit_part(transcript, content);
    FOR_EACH_ITEM (part, content)
        emit_part(transcript, part);
}

bool is_repeated(Transcript *transcript, const Json *id, const Json *value)
{
    if (!json_has_kind(id, JSON_STRING) || !value)
        return false;
    Digest digest = sha256_of(str_concat(transcript->arena, id->raw, value->raw));
    return tally_add(transcript->lasting, &transcript->seen, str_of(digest.hex)) > 1;
}
