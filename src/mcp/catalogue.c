#include "mcp/catalogue.h"

const char mcp_instructions[] = "Run bash, Python and JavaScript with run_code. If code is "
                                "refused, nothing ran: follow the advice in the "
                                "refusal, and do not try to reach the same effect by other means.";

#define INPUT_SCHEMA(languages, more)                                                              \
    STR("{\"type\":\"object\",\"properties\":{"                                                    \
        "\"code\":{\"type\":\"string\",\"description\":\"The code\"},"                             \
        "\"language\":{\"type\":\"string\",\"enum\":[\"python\",\"bash\",\"sh\",\"javascript\","   \
        "\"typescript\"," languages "\"markdown\"],"                                               \
        "\"description\":\"markdown takes every fenced block of code, in order\"}" more            \
        "},\"required\":[\"code\",\"language\"]}")
#define PLATFORM_PROPERTY                                                                          \
    ",\"platform\":{\"type\":\"string\",\"enum\":[\"linux\",\"macos\",\"windows\"],"               \
    "\"description\":\"Only if the code is for another kind of machine\"}"
#define RESET_PROPERTY                                                                             \
    ",\"reset\":{\"type\":\"boolean\",\"description\":\"First end every process and forget all "   \
    "variables; files stay. The code may then be empty\"}"

static void add_tool(Buf *out, const char *name, const char *title, Str description, Str schema)
{
    json_open(out, '{');
    json_string_field(out, "name", str_of(name));
    json_string_field(out, "title", str_of(title));
    json_string_field(out, "description", description);
    json_key(out, "inputSchema");
    json_put_raw(out, schema);
    json_key(out, "annotations");
    json_open(out, '{');
    json_bool_field(out, "readOnlyHint", strcmp(name, MCP_CHECK_TOOL) == 0);
    buf_text(out, "}}");
}

void mcp_tools_field(Buf *out, Str sandbox)
{
    json_key(out, "tools");
    json_open(out, '[');
    add_tool(out, MCP_CHECK_TOOL, "Check code",
             STR("Judges code by itself against the user's policy, without running it. "
                 "The verdict is allow, ask (the user must approve) or deny, with the reasons and "
                 "advice."),
             INPUT_SCHEMA("\"zsh\",\"powershell\",\"cmd\",", PLATFORM_PROPERTY));
    if (sandbox.len)
        add_tool(
            out, MCP_RUN_TOOL, "Run code in a sandbox",
            str_concat(out->arena,
                       STR("Judges code and, if it is allowed, runs it in a sandbox. "
                           "The same interpreters serve every call, so variables, files, "
                           "installed packages and background processes are kept. Returns the "
                           "output, the value of Python's last expression, matplotlib's figures "
                           "and the images that the code saves. "),
                       sandbox),
            INPUT_SCHEMA("", RESET_PROPERTY));
    json_close(out, ']');
}

Str mcp_read_arguments(Arena *arena, const Json *arguments, McpMessage *call)
{
    const Json *code = json_get(arguments, "code"), *language = json_get(arguments, "language");
    const Json *reset = json_get(arguments, "reset");
    if (reset && reset->kind != JSON_BOOL && reset->kind != JSON_NULL)
        return STR("\"reset\" must be true or false");
    call->reset = json_is_true(reset);
    if (!json_has_kind(code, JSON_STRING) && (code || !call->reset))
        return STR("\"code\" must be a string");
    call->code = json_string(arena, code);
    const Json *platform = json_get(arguments, "platform");
    call->platform = platform_from_name(json_string(arena, platform));
    if (platform && platform->kind != JSON_NULL && !call->platform)
        return STR("\"platform\" must be linux, macos or windows");
    /* The schema asks for a language because a guess can be unsure, but one is still made. */
    language = language ? language : json_get(arguments, "lang");
    call->language = language_from_name(json_string(arena, language));
    if (language && language->kind != JSON_NULL && call->language == LANG_UNKNOWN)
        return str_format(arena, "\"language\" must be one of: %s",
                          language_names(arena, language_is_analysed));
    return (Str){0};
}
