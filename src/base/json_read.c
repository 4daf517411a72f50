/* yajl checks the grammar; this file builds the tree. Strings are decoded only on request, as
 * most of a transcript is never looked at. */
#include "base/json.h"

#include <yajl/yajl_parse.h>

#include "base/limits.h"
#include "base/unicode.h"

typedef struct {
    Arena *arena;
    yajl_handle parser;
    Str document, key;
    size_t token_end, depth;
    bool finishing;
    const Json *root;
    struct {
        Json *container;
        const Json **tail;
    } open[LIMIT_JSON_DEPTH + 1];
} Reader;

/* The text of the token that yajl has just consumed. */
static Str take_token(Reader *reader)
{
    Str document = reader->document;
    size_t start = reader->token_end;
    size_t end = reader->finishing ? document.len : yajl_get_bytes_consumed(reader->parser);
    while (start < end && (is_space(document.ptr[start]) || document.ptr[start] == ',' ||
                           document.ptr[start] == ':'))
        start++;
    reader->token_end = end;
    return str_slice(document, start, end);
}

static Json *add_value(Reader *reader, JsonKind kind)
{
    Json *json = arena_alloc(reader->arena, sizeof *json);
    *json = (Json){.kind = kind, .raw = take_token(reader), .key = reader->key};
    reader->key = (Str){0};
    *reader->open[reader->depth].tail = json;
    reader->open[reader->depth].tail = &json->next;
    return json;
}

static int on_null(void *reader)
{
    return add_value(reader, JSON_NULL) != NULL;
}

static int on_bool(void *reader, int truth)
{
    (void)truth;
    return add_value(reader, JSON_BOOL) != NULL;
}

static int on_number(void *reader, const char *text, size_t length)
{
    (void)text, (void)length;
    return add_value(reader, JSON_NUMBER) != NULL;
}

/* yajl passes a pointer into the document unless it had to decode escapes. */
static int on_string(void *reader, const unsigned char *text, size_t length)
{
    (void)length;
    Json *json = add_value(reader, JSON_STRING);
    json->escaped = (const char *)text != json->raw.ptr + 1;
    return 1;
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    (void)length;
    Reader *reader = context;
    Json key = {.kind = JSON_STRING, .raw = take_token(reader)};
    key.escaped = (const char *)text != key.raw.ptr + 1;
    reader->key = json_string(reader->arena, &key);
    return 1;
}

static int open_container(Reader *reader, JsonKind kind)
{
    if (reader->depth == LIMIT_JSON_DEPTH)
        return 0;
    Json *json = add_value(reader, kind);
    reader->depth++;
    reader->open[reader->depth].container = json;
    reader->open[reader->depth].tail = &json->first;
    return 1;
}

static int on_object(void *reader)
{
    return open_container(reader, JSON_OBJECT);
}

static int on_array(void *reader)
{
    return open_container(reader, JSON_ARRAY);
}

static int on_close(void *context)
{
    Reader *reader = context;
    Json *json = reader->open[reader->depth--].container;
    Str bracket = take_token(reader);
    json->raw.len = (size_t)(bracket.ptr + bracket.len - json->raw.ptr);
    return 1;
}

static void *allocate(void *arena, size_t bytes)
{
    return arena_realloc(arena, NULL, bytes);
}

static void *reallocate(void *arena, void *block, size_t bytes)
{
    return arena_realloc(arena, block, bytes);
}

static void keep(void *arena, void *block)
{
    (void)arena, (void)block;
}

static const char *describe_error(Reader *reader, yajl_status status)
{
    if (status == yajl_status_client_canceled)
        return "nested too deeply";
    if (reader->finishing)
        return "ends too early";
    Str message = str_of((const char *)yajl_get_error(reader->parser, 0, NULL, 0));
    str_cut(&message, ':');
    message = str_trim(message);
    message.len -= str_ends(message, STR("."));
    return str_copy(reader->arena, message).ptr;
}

const Json *json_parse(Arena *arena, Str document, JsonError *error)
{
    static const yajl_callbacks callbacks = {
        on_null,   on_bool, NULL,     NULL,     on_number, on_string,
        on_object, on_key,  on_close, on_array, on_close,
    };
    Reader reader = {.arena = arena, .document = document};
    reader.open[0].tail = &reader.root;
    reader.parser =
        yajl_alloc(&callbacks, &(yajl_alloc_funcs){allocate, reallocate, keep, arena}, &reader);
    yajl_config(reader.parser, yajl_dont_validate_strings, 1);

    const char *bytes = document.ptr ? document.ptr : "";
    yajl_status status = yajl_parse(reader.parser, (const unsigned char *)bytes, document.len);
    size_t consumed = yajl_get_bytes_consumed(reader.parser);
    if (status == yajl_status_ok) {
        reader.finishing = true;
        status = yajl_complete_parse(reader.parser);
    }
    /* yajl overlooks an unfinished token after a complete value. */
    Str rest = str_trim(str_skip(document, reader.token_end));
    if (status == yajl_status_ok && rest.len == 0)
        return reader.root;
    if (!error)
        return NULL;
    error->offset = reader.finishing ? document.len : consumed - (consumed > 0);
    error->cause = status == yajl_status_ok ? "trailing garbage" : describe_error(&reader, status);
    return NULL;
}

const Json *json_get(const Json *object, const char *key)
{
    const Json *found = NULL;
    Str name = str_of(key);
    if (json_has_kind(object, JSON_OBJECT))
        for (const Json *member = object->first; member; member = member->next)
            if (str_equal(member->key, name))
                found = member;
    return found;
}

bool json_has_kind(const Json *json, JsonKind kind)
{
    return json && json->kind == kind;
}

bool json_is_true(const Json *json)
{
    return json_has_kind(json, JSON_BOOL) && json->raw.ptr[0] == 't';
}

bool json_to_int(const Json *json, int64_t *out)
{
    return json_has_kind(json, JSON_NUMBER) && str_to_int(json->raw, out);
}

static uint32_t hex4(Str raw, size_t at)
{
    uint32_t unit = 0;
    for (size_t i = at; i < at + 4; i++)
        unit = unit << 4 | digit_value(str_at(raw, i));
    return unit;
}

/* Decodes the escape whose backslash is at `*at`. */
static uint32_t read_escape(Str raw, size_t *at)
{
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    char letter = raw.ptr[*at + 1];
    *at += 2;
    if (letter != 'u') {
        const char *known = strchr(letters, letter);
        return (unsigned char)(known ? meanings[known - letters] : letter);
    }
    uint32_t unit = hex4(raw, *at);
    *at += 4;
    if ((unit & 0xFC00) == 0xD800 && str_starts(str_skip(raw, *at), STR("\\u")) &&
        (hex4(raw, *at + 2) & 0xFC00) == 0xDC00) {
        unit = 0x10000 + ((unit & 0x3FF) << 10 | (hex4(raw, *at + 2) & 0x3FF));
        *at += 6;
    }
    return unit;
}

bool json_is(const Json *json, const char *text)
{
    if (!json_has_kind(json, JSON_STRING))
        return false;
    Str raw = json->raw;
    size_t at = 1;
    for (; at < raw.len - 1 && *text; text++)
        if ((raw.ptr[at] == '\\' ? read_escape(raw, &at) : (unsigned char)raw.ptr[at++]) !=
            (unsigned char)*text)
            return false;
    return at == raw.len - 1 && !*text;
}

Str json_string_mapped(Arena *arena, const Json *json, OffsetMap *map)
{
    if (!json_has_kind(json, JSON_STRING))
        return (Str){0};
    Str raw = str_slice(json->raw, 0, json->raw.len - 1);
    if (map)
        offsets_mark(arena, map, 0, 1);
    if (!json->escaped)
        return str_skip(raw, 1);

    Buf text = {arena, arena_alloc(arena, raw.len + 1), 0, raw.len + 1};
    for (size_t at = 1; at < raw.len;) {
        Str plain = str_skip(raw, at);
        plain = str_slice(plain, 0, str_find_byte(plain, '\\'));
        buf_add(&text, plain);
        at += plain.len;
        if (at < raw.len)
            utf8_add(&text, read_escape(raw, &at));
        if (map)
            offsets_mark(arena, map, text.len, at);
    }
    return buf_str(&text);
}

Str json_string(Arena *arena, const Json *json)
{
    return json_string_mapped(arena, json, NULL);
}
