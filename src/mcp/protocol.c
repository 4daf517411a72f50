#include "mcp/protocol.h"

#include "base/assets.h"
#include "base/limits.h"
#include "report/style.h"
#include "value/codec.h"
#include "value/edit.h"

#define NEWEST_HANDSHAKE "2025-11-25"
#define HANDSHAKE_REVISIONS NEWEST_HANDSHAKE " 2025-06-18 2025-03-26 2024-11-05"
#define STATELESS_REVISION "2026-07-28"
#define ALL_REVISIONS STATELESS_REVISION " " HANDSHAKE_REVISIONS
#define META "io.modelcontextprotocol/"
#define SERVER_INFO "{'name':'stile','version':'" STILE_VERSION "'}"
#define INSTRUCTIONS                                                                               \
    "Run bash, Python and JavaScript with run_code. If code is refused, nothing ran: follow the "  \
    "advice in the refusal, and do not try to reach the same effect by other means."

enum {
    PARSE_ERROR = -32700,
    UNKNOWN_METHOD = -32601,
    INVALID_PARAMS = -32602,
    UNSUPPORTED_REVISION = -32022,
    LONGEST_ECHO = 80,
};

static Buf open_reply(Arena *arena, const McpMessage *request, const char *member)
{
    Buf out = {arena};
    json_format(&out, "{'jsonrpc':'2.0','id':");
    json_put_raw(&out, request->id.len ? request->id : STR("null"));
    json_format(&out, "%s:{", member);
    return out;
}

static Str close_reply(Buf *out)
{
    buf_text(out, "}}\n");
    return buf_str(out);
}

static Buf open_result(Arena *arena, const McpMessage *request)
{
    Buf out = open_reply(arena, request, "result");
    if (request->stateless)
        json_format(&out, "'resultType':'complete','_meta':{'" META "serverInfo':" SERVER_INFO "}");
    return out;
}

Str mcp_error(Arena *arena, const McpMessage *request, int code, Str message)
{
    Buf out = open_reply(arena, request, "error");
    json_format(&out, "'code':%d,'message':%.*s", code, STR_ARG(message));
    return close_reply(&out);
}

Str mcp_result(Arena *arena, const McpMessage *call, const McpResult *result)
{
    Buf out = open_result(arena, call);
    Str text = abridge(arena, result->text, LIMIT_MCP_TEXT, 0);
    json_format(&out, "'content':[{'type':'text','text':%.*s}", STR_ARG(text));
    for (size_t i = 0; i < result->images.count; i++)
        json_format(&out, "{'type':'image','mimeType':%s,'data':%s}", result->images.items[i].type,
                    codec_base64_encode(arena, result->images.items[i].bytes).ptr);
    json_close(&out, ']');
    /* Claude Code, Codex and OpenCode show a model this in place of the content, images and all. */
    if (result->structured.len && result->structured.len <= LIMIT_MCP_STRUCTURED &&
        !result->images.count)
        buf_format(&out, ",\"structuredContent\":%.*s", STR_ARG(result->structured));
    json_bool_field(&out, "isError", result->failed);
    return close_reply(&out);
}

static void revisions_field(Buf *out, const char *key)
{
    json_strings_field(out, key, text_words(out->arena, STR(ALL_REVISIONS), UNLIMITED));
}

static Str refuse_revision(Arena *arena, const McpMessage *request, Str revision)
{
    Buf out = open_reply(arena, request, "error");
    json_format(&out, "'code':%d,'message':'unsupported protocol version','data':{",
                UNSUPPORTED_REVISION);
    revisions_field(&out, "supported");
    json_format(&out, "'requested':%.*s}", STR_ARG(str_slice(revision, 0, LONGEST_ECHO)));
    return close_reply(&out);
}

/* What is listed depends on this server's grants, and costs nothing to ask for again. */
static void cache_fields(Buf *out)
{
    json_format(out, "'ttlMs':0,'cacheScope':'private'");
}

static void offer_fields(Buf *out, bool runs)
{
    json_format(out, "'capabilities':{'tools':{}}");
    if (runs)
        json_string_field(out, "instructions", STR(INSTRUCTIONS));
}

static Str initialize(Arena *arena, McpMessage *request, const Json *params, bool runs)
{
    Str revision = json_string(arena, json_get(params, "protocolVersion"));
    request->client = json_string(arena, json_get(json_get(params, "clientInfo"), "name"));
    Buf out = open_result(arena, request);
    json_string_field(&out, "protocolVersion",
                      str_among(revision, HANDSHAKE_REVISIONS) ? revision : STR(NEWEST_HANDSHAKE));
    json_format(&out, "'serverInfo':" SERVER_INFO);
    offer_fields(&out, runs);
    return close_reply(&out);
}

static Str discover(Arena *arena, McpMessage *request, bool runs)
{
    request->stateless = true;
    Buf out = open_result(arena, request);
    revisions_field(&out, "supportedVersions");
    offer_fields(&out, runs);
    cache_fields(&out);
    return close_reply(&out);
}

static Str list_tools(Arena *arena, const McpMessage *request, Str sandbox)
{
    Buf out = open_result(arena, request);
    Buf described = {arena};
    json_put_string(&described, sandbox);
    Str unquoted = str_slice(buf_str(&described), 1, described.len - 1);
    json_format(&out, "'tools':[");
    json_put_copy(&out, str_trim(asset_check_tool));
    if (sandbox.len)
        json_put_copy(&out, text_replace(arena, asset_run_tool, STR("@SANDBOX@"), unquoted, 1));
    json_close(&out, ']');
    if (request->stateless)
        cache_fields(&out);
    return close_reply(&out);
}

static Str unknown(Arena *arena, const char *what, Str name)
{
    return str_format(arena, "unknown %s '%.*s'", what, STR_ARG(str_slice(name, 0, LONGEST_ECHO)));
}

/* Returns what is wrong, or the empty string. */
static Str read_arguments(Arena *arena, const Json *arguments, McpMessage *call)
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

/* Gives the reply if the call cannot be made. Bad arguments are a result, which the model reads. */
static Str call_tool(Arena *arena, McpMessage *call, const Json *params, bool runs)
{
    Str name = json_string(arena, json_get(params, "name"));
    if (!str_is(name, "check_code") && !(runs && str_is(name, "run_code")))
        return mcp_error(arena, call, INVALID_PARAMS, unknown(arena, "tool", name));
    Str problem = read_arguments(arena, json_get(params, "arguments"), call);
    if (problem.len)
        return mcp_result(arena, call, &(McpResult){problem, .failed = true});
    call->kind = str_is(name, "run_code") ? MCP_RUN : MCP_CHECK;
    return (Str){0};
}

static Str read_request(Arena *arena, McpMessage *request, const Json *json, Str sandbox)
{
    Str method = json_string(arena, json_get(json, "method"));
    const Json *params = json_get(json, "params"), *meta = json_get(params, "_meta");
    Str revision = json_string(arena, json_get(meta, META "protocolVersion"));
    if (revision.len && !str_among(revision, ALL_REVISIONS))
        return refuse_revision(arena, request, revision);
    request->stateless = str_is(revision, STATELESS_REVISION);
    request->client = json_string(arena, json_get(json_get(meta, META "clientInfo"), "name"));

    if (str_is(method, "initialize"))
        return initialize(arena, request, params, sandbox.len);
    if (str_is(method, "server/discover"))
        return discover(arena, request, sandbox.len);
    if (str_is(method, "tools/list"))
        return list_tools(arena, request, sandbox);
    if (str_is(method, "tools/call"))
        return call_tool(arena, request, params, sandbox.len);
    if (!str_is(method, "ping"))
        return mcp_error(arena, request, UNKNOWN_METHOD, unknown(arena, "method", method));
    Buf out = open_result(arena, request);
    return close_reply(&out);
}

/* To JSON-RPC, null is an id like any other; only a message without one is a notification. */
static Str read_id(Arena *arena, const Json *id)
{
    if (!json_has_kind(id, JSON_STRING))
        return json_has_kind(id, JSON_NUMBER) || json_has_kind(id, JSON_NULL) ? id->raw : (Str){0};
    Buf out = {arena};
    json_put_string(&out, json_string(arena, id));
    return buf_str(&out);
}

static const char *malformation(const Json *json, const McpMessage *message)
{
    if (json->kind != JSON_OBJECT)
        return "a message must be one JSON object; batches are not supported";
    if (!json_is(json_get(json, "jsonrpc"), "2.0"))
        return "\"jsonrpc\" must be \"2.0\"";
    if (!json_has_kind(json_get(json, "method"), JSON_STRING))
        return "\"method\" must be a string";
    return json_get(json, "id") && !message->id.len ? "\"id\" must be a string, a number or null"
                                                    : NULL;
}

McpMessage mcp_read(Arena *arena, Str line, Str sandbox)
{
    McpMessage message = {MCP_REPLY};
    JsonError error;
    const Json *json = json_parse(arena, line, &error);
    if (!json && str_trim(line).len)
        message.reply = mcp_error(
            arena, &message, PARSE_ERROR,
            str_format(arena, "invalid JSON at byte %zu: %s", error.offset + 1, error.cause));
    /* Answering a response could start an exchange without end. */
    if (!json || json_get(json, "result") || json_get(json, "error"))
        return message;

    message.id = read_id(arena, json_get(json, "id"));
    const char *problem = malformation(json, &message);
    if (problem) {
        message.reply = mcp_error(arena, &message, MCP_INVALID_REQUEST, str_of(problem));
    } else if (message.id.len) {
        message.reply = read_request(arena, &message, json, sandbox);
    } else if (json_is(json_get(json, "method"), "notifications/cancelled")) {
        message.kind = MCP_CANCEL;
        message.id = read_id(arena, json_get(json_get(json, "params"), "requestId"));
    }
    return message;
}
