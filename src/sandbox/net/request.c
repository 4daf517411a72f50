#include "sandbox/net/request.h"

enum { HTTP_PORT = 80, DNS_HEADER_BYTES = 12, DNS_LONGEST_LABEL = 63, DNS_TYPE_AND_CLASS = 4 };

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

/* `Host` is replaced, so that a request cannot name another site behind the granted address. */
static bool copy_headers(Buf *out, Str headers)
{
    for (Str line = take_line(&headers); line.len; line = take_line(&headers)) {
        Str name = str_slice(line, 0, str_find_byte(line, ':'));
        if (name.len == line.len || !is_token(name) || has_control(line))
            return false;
        if (str_among(str_lower(out->arena, name),
                      "host connection keep-alive proxy-connection proxy-authorization"))
            continue;
        buf_add(out, line);
        buf_text(out, "\r\n");
    }
    return true;
}

/* Leaves the path and query in `*url`. */
static bool take_authority(Arena *arena, Str *url, Endpoint *target)
{
    Str scheme = STR("http://");
    if (!str_equal_nocase(str_slice(*url, 0, scheme.len), scheme))
        return false;
    size_t end = scheme.len;
    while (end < url->len && url->ptr[end] != '/' && url->ptr[end] != '?')
        end++;
    Str authority = str_slice(*url, scheme.len, end);
    *url = str_skip(*url, end);
    return endpoint_parse(arena, authority, target);
}

ProxyRequest proxy_request_parse(Arena *arena, Str received)
{
    const ProxyRequest malformed = {PROXY_MALFORMED};
    size_t length = head_length(received);
    if (length == NOT_FOUND)
        return (ProxyRequest){PROXY_INCOMPLETE};

    Str headers = str_slice(received, 0, length), body = str_skip(received, length);
    Str version = take_line(&headers);
    Str method = str_cut(&version, ' '), url = str_cut(&version, ' ');
    if (!is_token(method) || has_control(url) || !str_among(version, "HTTP/1.0 HTTP/1.1"))
        return malformed;

    Endpoint target;
    if (str_is(method, "CONNECT"))
        return endpoint_parse(arena, url, &target) && target.port
                   ? (ProxyRequest){PROXY_TUNNEL, target, body}
                   : malformed;
    if (!take_authority(arena, &url, &target))
        return malformed;

    /* One request for each connection: the next may be for another host. */
    Buf opening = {arena};
    Str host = endpoint_text(arena, target);
    buf_format(&opening, "%.*s %s%.*s %.*s\r\nHost: %.*s\r\nConnection: close\r\n", STR_ARG(method),
               str_at(url, 0) == '/' ? "" : "/", STR_ARG(url), STR_ARG(version), STR_ARG(host));
    if (!copy_headers(&opening, headers))
        return malformed;
    buf_text(&opening, "\r\n");
    buf_add(&opening, body);
    target.port = target.port ? target.port : HTTP_PORT;
    return (ProxyRequest){PROXY_FORWARD, target, buf_str(&opening)};
}

size_t dns_refuse(unsigned char *packet, size_t length, char name[DNS_NAME_BYTES])
{
    /* An authoritative NXDOMAIN that repeats the one question. */
    static const unsigned char answer[DNS_HEADER_BYTES - 2] = {0x85, 0x83, 0, 1};
    size_t at = DNS_HEADER_BYTES, used = 0;
    while (at < length && packet[at]) {
        size_t label = packet[at++];
        if (label > DNS_LONGEST_LABEL || at + label > length || used + label >= DNS_NAME_BYTES)
            return 0;
        memcpy(name + used, packet + at, label);
        at += label;
        used += label;
        name[used++] = '.';
    }
    at += 1 + DNS_TYPE_AND_CLASS;
    if (used == 0 || at > length || packet[2] & 0x80)
        return 0;
    name[used - 1] = '\0';
    memcpy(packet + 2, answer, sizeof answer);
    return at;
}
