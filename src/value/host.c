#include "value/host.h"

#include <arpa/inet.h>
#include <utf8proc.h>

#include "base/unicode.h"
#include "value/codec.h"
#include "value/edit.h"

static Str formatted(Arena *arena, int family, const void *address)
{
    char text[INET6_ADDRSTRLEN];
    return str_copy(arena, str_of(inet_ntop(family, address, text, sizeof text)));
}

static Str canonical_ipv4(Arena *arena, Str host)
{
    /* The C library would pass over whatever follows a space. */
    if (!is_digit(str_at(host, 0)) || text_has_any(host, " \t\n\v\f\r"))
        return host;
    /* URL parsers take a bare `0x` for 0, and the C library does not. */
    StrVec parts = text_split(arena, host, STR("."), UNLIMITED, SIDE_LEFT);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i].len -= str_is(parts.items[i], "0x");
    in_addr_t address = inet_addr(str_copy(arena, text_join(arena, parts, STR("."))).ptr);
    return address == (in_addr_t)-1 ? host : formatted(arena, AF_INET, &address);
}

static Str canonical_ipv6(Arena *arena, Str host)
{
    /* Mapped, translated and NAT64 addresses all reach the IPv4 address that they end in. */
    static const unsigned char carriers[][12] = {
        {[10] = 0xFF, 0xFF}, {[8] = 0xFF, 0xFF}, {0x00, 0x64, 0xFF, 0x9B}};
    static const unsigned char zeros[12];
    unsigned char bytes[16];
    if (inet_pton(AF_INET6, str_copy(arena, str_slice(host, 0, str_find_byte(host, '%'))).ptr,
                  bytes) != 1)
        return host;
    bool carried = memcmp(bytes, zeros, sizeof zeros) == 0 && (bytes[12] || bytes[13]);
    for (size_t i = 0; i < COUNT_OF(carriers); i++)
        carried |= memcmp(bytes, carriers[i], sizeof carriers[i]) == 0;
    return carried ? formatted(arena, AF_INET, bytes + 12) : formatted(arena, AF_INET6, bytes);
}

/* Resolvers fold full-width letters, circled digits and ideographic full stops into ASCII. */
static Str fold_unicode(Arena *arena, Str host)
{
    Buf folded = {arena};
    for (size_t at = 0; at < host.len;) {
        size_t start = at;
        uint32_t c = utf8_next(host, &at);
        utf8proc_int32_t parts[20];
        utf8proc_ssize_t count = -1;
        if (c >= 0x80 && c != UTF8_INVALID)
            count = utf8proc_decompose_char((utf8proc_int32_t)c, parts, COUNT_OF(parts),
                                            UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_IGNORE,
                                            NULL);
        if (count < 0 || (size_t)count > COUNT_OF(parts)) {
            buf_add(&folded, str_slice(host, start, at));
            continue;
        }
        for (utf8proc_ssize_t i = 0; i < count; i++)
            utf8_add(&folded, parts[i] == 0x3002 ? '.' : (uint32_t)parts[i]);
    }
    return buf_str(&folded);
}

Str host_canonical(Arena *arena, Str host)
{
    host = str_lower(arena, fold_unicode(arena, str_trim(host)));
    if (str_take(&host, STR("[")))
        host.len -= str_ends(host, STR("]"));
    return text_has(host, ':') ? canonical_ipv6(arena, host)
                               : canonical_ipv4(arena, text_strip(host, STR("."), SIDE_RIGHT));
}

static Str take_scheme(Arena *arena, Str *text)
{
    size_t end = 0;
    while (is_word(str_at(*text, end)) || str_at(*text, end) == '+' || is_hole(str_at(*text, end)))
        end++;
    if (!str_starts(str_skip(*text, end), STR(":/"))) {
        str_take(text, STR("//"));
        return (Str){0};
    }
    Str scheme = str_lower(arena, str_slice(*text, 0, end));
    Str rest = str_skip(*text, end + 1);
    if (str_is(scheme, "file") || str_is(scheme, "unix")) {
        str_take(&rest, STR("//"));
    } else if (str_starts(rest, STR("//")) || str_among(scheme, "http https ftp")) {
        str_take_any(&rest, "/"); /* curl takes any number */
    } else {
        return (Str){0}; /* `host:/path`, as scp writes it */
    }
    *text = rest;
    return scheme;
}

static Str default_port(Str scheme)
{
    return str_among(scheme, "http ws")     ? STR("80")
           : str_among(scheme, "https wss") ? STR("443")
           : str_is(scheme, "ftp")          ? STR("21")
           : str_among(scheme, "ssh sftp")  ? STR("22")
                                            : STR("");
}

Url url_parse(Arena *arena, Str text)
{
    text = str_trim(text);
    Url url = {.scheme = take_scheme(arena, &text)};
    Str authority = str_take_until(&text, "/?#\\");
    url.path = text;
    authority = str_cut(&authority, '\0'); /* where a client in C stops */
    authority = str_skip(authority, str_find_last_byte(authority, '@') + 1);

    size_t colon = str_find_last_byte(authority, ':');
    bool has_port = str_at(authority, 0) == '['
                        ? colon != NOT_FOUND && str_at(authority, colon - 1) == ']'
                        : colon != NOT_FOUND && colon == str_find_byte(authority, ':');
    url.port = has_port ? str_skip(authority, colon + 1) : default_port(url.scheme);
    Str host = has_port ? str_slice(authority, 0, colon) : authority;
    url.host =
        host_canonical(arena, text_has(host, ':') ? host : codec_percent_decode(arena, host));
    return url;
}
