/* What agents send and how they are answered. */
#include "base/unicode.h"
#include "hook/hook.h"

static const char nested_answer[] =
    "{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\"permissionDecision\":@VERDICT@,"
    "\"permissionDecisionReason\":@REASON@}}";

/* What the first of the `paths` that is there leads to. */
static const Json *first_of(Arena *arena, const Json *input, const char *paths)
{
    const Json *found = NULL;
    for (Str rest = str_of(paths); rest.len && !found;) {
        found = input;
        for (Str path = str_cut(&rest, ' '); path.len;)
            found = json_get(found, str_copy(arena, str_cut(&path, '/')).ptr);
    }
    return found;
}

static Str directory_of(Arena *arena, const Json *json)
{
    Str path = json_string(arena, json);
    bool usable = str_at(path, 0) == '/' && str_find_byte(path, '\0') == NOT_FOUND;
    return usable ? path_normalise(arena, text_from_bytes(arena, path)) : (Str){0};
}

/* Of an editor's open folders, the one that the call is about, or else the first. */
static Str choose_root(Arena *arena, const Json *roots, const HookCall *call)
{
    Str file = directory_of(arena, first_of(arena, call->tool.arguments, "file_path path"));
    Str subject = file.len ? file : call->cwd;
    const Json *first = json_has_kind(roots, JSON_ARRAY) ? roots->first : NULL;
    for (const Json *root = first; root; root = root->next) {
        Str folder = directory_of(arena, root);
        if (path_within(subject, folder))
            return folder;
    }
    return directory_of(arena, first);
}

static ToolCall read_tool(Arena *arena, const Json *input, const HookCall *call)
{
    const HookEvent *event = NULL;
    for (const Agent *agent = table_agents; call->event.len && !event && agent->present; agent++)
        event = agent_event(agent, call->event);
    const Json *arguments = first_of(arena, input, words_hook_arguments);
    if (event && event->tool)
        return (ToolCall){str_of(event->tool), arguments ? arguments : input};
    Str name = json_string(arena, first_of(arena, input, words_hook_tool));
    if (name.len && event && event->served && !str_starts(name, STR("MCP:")))
        name = str_concat(arena, STR("MCP:"), name);
    bool is_shell = name.len && str_equal(name, str_of(call->agent->vague_shell));
    return (ToolCall){is_shell ? STR("Shell") : name, arguments};
}

Str hook_read(Arena *arena, const Agent *agent, Str input, HookCall *call)
{
    JsonError error;
    const Json *json = json_parse(arena, encoding_to_utf8(arena, input), &error);
    if (!json)
        return str_format(arena, "invalid JSON at byte %zu: %s", error.offset + 1, error.cause);

    *call = (HookCall){
        .event = json_string(arena, first_of(arena, json, words_hook_event)),
        .session = json_string(arena, first_of(arena, json, words_hook_session)),
        .cwd = directory_of(arena, first_of(arena, json, words_hook_directory)),
    };
    call->agent = agent_calling(agent, call->event);
    call->tool = read_tool(arena, json, call);
    call->project = choose_root(arena, first_of(arena, json, words_hook_roots), call);
    return call->tool.name.len ? (Str){0} : STR("it names no tool");
}

static Str quoted(Arena *arena, Str text)
{
    Buf out = {arena};
    json_put_string(&out, text);
    return buf_str(&out);
}

Str hook_answer(Arena *arena, const Agent *agent, const HookDecision *decision)
{
    /* To some agents `allow` means "do not even prompt", which only an approval may say. */
    if (decision->verdict == VERDICT_ALLOW && !decision->approved)
        return agent->consent ? str_format(arena, "%s\n", agent->consent) : (Str){0};
    const TemplateFilling fillings[] = {
        {"@VERDICT@", quoted(arena, str_of(verdict_name(decision->verdict)))},
        {"@REASON@", quoted(arena, decision->reason)},
        {0}};
    Str answer = agent_fill(arena, agent->answer ? agent->answer : nested_answer, fillings);
    return str_concat(arena, answer, STR("\n"));
}
