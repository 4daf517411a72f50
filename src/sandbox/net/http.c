#include "sandbox/net/http.h"

enum { STATUS_SWITCHING = 101, STATUS_NO_CONTENT = 204, STATUS_NOT_MODIFIED = 304 };

static Str take_line(Str *text)
{
    Str line = str_cut(text, '\n');
    line.len -= str_ends(line, STR("\r"));
    return line;
}

/* Where the blank line ends, or NOT_FOUND. */
static size_t head_length(Str received)
{
    for (Str rest = received; str_find_byte(rest, '\n') != NOT_FOUND;)
        if (take_line(&rest).len == 0)
            return received.len - rest.len;
    return NOT_FOUND;
}

static bool has_control(Str line)
{
    for (size_t i = 0; i < line.len; i++)
        if ((unsigned char)line.ptr[i] < ' ' && line.ptr[i] != '\t')
            return true;
    return false;
}

static bool is_token(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] <= ' ' || text.ptr[i] > '~')
            return false;
    return text.len > 0;
}

/* What the headers of a message say about its body and its connection. */
typedef struct {
    bool has_length, has_coding, is_chunked;
    uint64_t length;
    bool closes, keeps_alive, upgrades;
} Framing;

static bool lists(Str value, const char *word)
{
    while (value.len)
        if (str_equal_nocase(str_trim(str_cut(&value, ',')), str_of(word)))
            return true;
    return false;
}

static bool read_length(Framing *framing, Str value)
{
    int64_t length;
    if (!is_digit(str_at(value, 0)) || !str_to_int(value, &length) ||
        (framing->has_length && framing->length != (uint64_t)length))
        return false;
    framing->has_length = true;
    framing->length = (uint64_t)length;
    return true;
}

static bool read_header(Framing *framing, Str name, Str value)
{
    if (str_is(name, "content-length"))
        return read_length(framing, value);
    if (str_is(name, "transfer-encoding")) {
        size_t comma = str_find_last_byte(value, ',');
        framing->has_coding = true;
        framing->is_chunked = lists(str_skip(value, comma == NOT_FOUND ? 0 : comma), "chunked");
    } else if (str_among(name, "connection proxy-connection")) {
        framing->closes |= lists(value, "close");
        framing->keeps_alive |= lists(value, "keep-alive");
        framing->upgrades |= lists(value, "upgrade");
    }
    return true;
}

/* Leaves out the `dropped` names, and what concerns only the connection that they came on. */
static bool copy_headers(Buf *out, Str headers, const char *dropped, Framing *framing)
{
    for (Str line = take_line(&headers); line.len; line = take_line(&headers)) {
        Str name = str_lower(out->arena, str_slice(line, 0, str_find_byte(line, ':')));
        if (name.len == line.len || !is_token(name) || has_control(line) ||
            !read_header(framing, name, str_trim(str_skip(line, name.len + 1))))
            return false;
        if (str_among(name, "connection keep-alive proxy-connection") || str_among(name, dropped))
            continue;
        buf_add(out, line);
        buf_text(out, "\r\n");
    }
    return true;
}

static Body body_of(const Framing *framing, BodyStage otherwise)
{
    if (framing->has_coding)
        return (Body){framing->is_chunked ? BODY_CHUNKED : BODY_ENDLESS};
    if (framing->has_length)
        return (Body){framing->length ? BODY_COUNTED : BODY_DONE, framing->length};
    return (Body){otherwise};
}

/* Leaves the path and query in `*url`. */
static bool take_authority(Arena *arena, Str *url, Endpoint *target)
{
    Str scheme = STR("http://");
    if (!str_equal_nocase(str_slice(*url, 0, scheme.len), scheme))
        return false;
    *url = str_skip(*url, scheme.len);
    return endpoint_parse(arena, str_take_until(url, "/?"), target);
}

ProxyRequest proxy_request_parse(Arena *arena, Str received)
{
    const ProxyRequest malformed = {PROXY_MALFORMED};
    Str start = received;
    str_take(&start, STR("\r\n")); /* which some clients send after a body */
    size_t length = head_length(start);
    if (length == NOT_FOUND)
        return (ProxyRequest){PROXY_INCOMPLETE};

    Str headers = str_slice(start, 0, length), version = take_line(&headers);
    Str method = str_cut(&version, ' '), url = str_cut(&version, ' ');
    if (!is_token(method) || has_control(url) || !str_among(version, "HTTP/1.0 HTTP/1.1"))
        return malformed;

    ProxyRequest request = {PROXY_TUNNEL, .length = received.len - start.len + length};
    if (str_is(method, "CONNECT"))
        return endpoint_parse(arena, url, &request.target) && request.target.port ? request
                                                                                  : malformed;
    if (!take_authority(arena, &url, &request.target))
        return malformed;

    /* `Host` is replaced, so that a request cannot name another site behind the granted address. */
    Buf rest = {arena};
    Framing framing = {0};
    request.authority = endpoint_text(arena, request.target);
    buf_format(&rest, "%s%.*s %.*s\r\nHost: %.*s\r\n", str_at(url, 0) == '/' ? "" : "/",
               STR_ARG(url), STR_ARG(version), STR_ARG(request.authority));
    /* Where a body's end is in doubt, the server could take a part of it for another request. */
    if (!copy_headers(&rest, headers, "host proxy-authorization", &framing) ||
        (framing.has_coding && (framing.has_length || !framing.is_chunked)))
        return malformed;
    request.kind = PROXY_FORWARD;
    request.target.port = request.target.port ? request.target.port : HTTP_PORT;
    request.method = str_copy(arena, method);
    request.rest = buf_str(&rest);
    request.body = body_of(&framing, BODY_DONE);
    request.keeps_alive = !framing.closes && (framing.keeps_alive || str_is(version, "HTTP/1.1"));
    request.upgrades = framing.upgrades;
    return request;
}

/* Each request has a connection of its own to the server, since the next may be for another. */
Str proxy_request_head(Arena *arena, const ProxyRequest *request, const Str *upstream_headers)
{
    Buf head = {arena};
    buf_format(&head, "%s ", request->method.ptr);
    if (upstream_headers)
        buf_format(&head, "http://%.*s", STR_ARG(request->authority));
    buf_add(&head, request->rest);
    buf_add(&head, upstream_headers ? *upstream_headers : STR(""));
    buf_format(&head, "Connection: %s\r\n\r\n", request->upgrades ? "upgrade" : "close");
    return buf_str(&head);
}

ProxyResponse proxy_response_parse(Arena *arena, Str received, const ProxyRequest *request)
{
    size_t length = head_length(received);
    if (length == NOT_FOUND)
        return (ProxyResponse){RESPONSE_INCOMPLETE};

    Str headers = str_slice(received, 0, length), line = take_line(&headers), words = line;
    Buf head = {arena};
    Framing framing = {0};
    int64_t status;
    buf_add(&head, line);
    buf_text(&head, "\r\n");
    if (!str_starts(str_cut(&words, ' '), STR("HTTP/1.")) ||
        !str_to_int(str_cut(&words, ' '), &status) || status < 100 || status > 999 ||
        (status == STATUS_SWITCHING && !request->upgrades) ||
        !copy_headers(&head, headers, "", &framing))
        return (ProxyResponse){RESPONSE_MALFORMED};

    ProxyResponse response = {RESPONSE_INTERIM, (int)status, length};
    if (status == STATUS_SWITCHING) {
        response.kind = RESPONSE_SWITCHED;
        buf_text(&head, "Connection: upgrade\r\n");
    } else if (status >= 200) {
        bool is_empty = str_is(request->method, "HEAD") || status == STATUS_NO_CONTENT ||
                        status == STATUS_NOT_MODIFIED;
        response.kind = RESPONSE_FINAL;
        response.body = is_empty ? (Body){BODY_DONE} : body_of(&framing, BODY_ENDLESS);
        response.keeps_alive = request->keeps_alive && response.body.stage != BODY_ENDLESS;
        buf_format(&head, "Connection: %s\r\n", response.keeps_alive ? "keep-alive" : "close");
    }
    buf_text(&head, "\r\n");
    response.head = buf_str(&head);
    return response;
}
