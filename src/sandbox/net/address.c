#include "sandbox/net/address.h"

#include <arpa/inet.h>

#include "value/host.h"

enum { LONGEST_NAME = 253 };

typedef struct {
    const char *start;
    unsigned bits;
    AddressKind kind;
} Range;

/* The first match decides. IPv4 addresses carried inside IPv6 are already canonical as IPv4. */
static const Range ranges[] = {
    {"169.254.169.0", 24, ADDRESS_METADATA},   /* most clouds */
    {"169.254.170.0", 24, ADDRESS_METADATA},   /* AWS containers */
    {"169.254.0.23", 32, ADDRESS_METADATA},    /* Tencent */
    {"169.254.42.42", 32, ADDRESS_METADATA},   /* Scaleway */
    {"100.100.100.200", 32, ADDRESS_METADATA}, /* Alibaba */
    {"168.63.129.16", 32, ADDRESS_METADATA},   /* Azure's wire server */
    {"192.0.0.192", 32, ADDRESS_METADATA},     /* Oracle */
    {"fd00:ec2::", 32, ADDRESS_METADATA},
    {"fd20:ce::254", 128, ADDRESS_METADATA},
    {"fd00:c1::a9fe:a9fe", 128, ADDRESS_METADATA},
    {"fe80::a9fe:a9fe", 128, ADDRESS_METADATA},
    {"127.0.0.0", 8, ADDRESS_LOOPBACK},
    {"0.0.0.0", 8, ADDRESS_LOOPBACK},
    {"::", 127, ADDRESS_LOOPBACK},
    {"10.0.0.0", 8, ADDRESS_PRIVATE},
    {"100.64.0.0", 10, ADDRESS_PRIVATE},
    {"169.254.0.0", 16, ADDRESS_PRIVATE},
    {"172.16.0.0", 12, ADDRESS_PRIVATE},
    {"192.0.0.0", 24, ADDRESS_PRIVATE},
    {"192.168.0.0", 16, ADDRESS_PRIVATE},
    {"198.18.0.0", 15, ADDRESS_PRIVATE},
    {"224.0.0.0", 3, ADDRESS_PRIVATE},
    {"0.0.0.0", 0, ADDRESS_PUBLIC},
    {"2001::", 32, ADDRESS_PRIVATE}, /* Teredo and 6to4 tunnel to any IPv4 address */
    {"2002::", 16, ADDRESS_PRIVATE},
    {"2000::", 3, ADDRESS_PUBLIC},
    {"::", 0, ADDRESS_PRIVATE},
};

static bool range_has(const Range *range, int family, const unsigned char *address)
{
    unsigned char start[sizeof(struct in6_addr)];
    if (inet_pton(family, range->start, start) != 1)
        return false;
    for (unsigned bit = 0; bit < range->bits; bit++)
        if ((start[bit / 8] ^ address[bit / 8]) & 0x80 >> bit % 8)
            return false;
    return true;
}

AddressKind address_kind(Str canonical_host)
{
    char text[INET6_ADDRSTRLEN] = "";
    unsigned char address[sizeof(struct in6_addr)];
    if (canonical_host.len == 0 || canonical_host.len >= sizeof text)
        return ADDRESS_NAME;
    memcpy(text, canonical_host.ptr, canonical_host.len);
    int family = strchr(text, ':') ? AF_INET6 : AF_INET;
    if (inet_pton(family, text, address) == 1)
        for (size_t i = 0; i < COUNT_OF(ranges); i++)
            if (range_has(&ranges[i], family, address))
                return ranges[i].kind;
    return ADDRESS_NAME;
}

static bool is_made_of(Str text, const char *punctuation)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_word(text.ptr[i]) && (text.ptr[i] == '\0' || !strchr(punctuation, text.ptr[i])))
            return false;
    return text.len > 0;
}

static bool parse_port(Str text, uint16_t *port)
{
    int64_t number;
    if (!is_digit(str_at(text, 0)) || !str_to_int(text, &number) || number < 1 ||
        number > UINT16_MAX)
        return false;
    *port = (uint16_t)number;
    return true;
}

bool endpoint_parse(Arena *arena, Str text, Endpoint *endpoint)
{
    *endpoint = (Endpoint){0};
    bool bracketed = str_take(&text, STR("["));
    size_t end = str_find_byte(text, bracketed ? ']' : ':');
    Str host = str_slice(text, 0, end), rest = str_skip(text, host.len);
    if (bracketed && !str_take(&rest, STR("]")))
        return false;
    if (rest.len && !(str_take(&rest, STR(":")) && parse_port(rest, &endpoint->port)))
        return false;
    if (host.len > LONGEST_NAME || !is_made_of(host, bracketed ? ":." : "-.") ||
        strchr("-.", host.ptr[0]))
        return false;
    endpoint->host = str_copy(arena, host_canonical(arena, host));
    return !bracketed || address_kind(endpoint->host) != ADDRESS_NAME;
}

bool grant_parse(Arena *arena, Str text, Endpoint *grant)
{
    if (str_at(text, 0) != '[' && str_find_byte(text, ':') != str_find_last_byte(text, ':'))
        return endpoint_parse(arena, str_concat(arena, str_concat(arena, STR("["), text), STR("]")),
                              grant);
    bool wildcard = str_take(&text, STR("*."));
    if (!endpoint_parse(arena, text, grant))
        return false;
    if (wildcard && address_kind(grant->host) != ADDRESS_NAME)
        return false;
    if (wildcard)
        grant->host = str_concat(arena, STR("*."), grant->host);
    return true;
}

Str endpoint_text(Arena *arena, Endpoint endpoint)
{
    bool bracketed = str_find_byte(endpoint.host, ':') != NOT_FOUND;
    Str host = bracketed ? str_format(arena, "[%.*s]", STR_ARG(endpoint.host)) : endpoint.host;
    return endpoint.port ? str_format(arena, "%.*s:%u", STR_ARG(host), endpoint.port) : host;
}

static bool is_granted(const Endpoints *grants, Endpoint target)
{
    for (size_t i = 0; i < grants->count; i++) {
        Endpoint grant = grants->items[i];
        bool same = str_take(&grant.host, STR("*")) ? str_ends(target.host, grant.host)
                                                    : str_equal(target.host, grant.host);
        if (same && (grant.port == 0 || grant.port == target.port))
            return true;
    }
    return false;
}

static const char *address_refusal(const Endpoints *grants, Endpoint address)
{
    switch (address_kind(address.host)) {
    case ADDRESS_METADATA:
        return "cloud metadata addresses are never reachable";
    case ADDRESS_LOOPBACK:
    case ADDRESS_PRIVATE:
        return is_granted(grants, address)
                   ? NULL
                   : "it resolves to a loopback or private address, which needs its own grant";
    case ADDRESS_PUBLIC:
        return NULL;
    case ADDRESS_NAME:
        break;
    }
    return "it resolves to something that is not an address";
}

Route route_decide(Arena *arena, const Endpoints *grants, Endpoint target, Resolver *resolve,
                   void *context)
{
    if (!is_granted(grants, target))
        return (Route){.refusal = "the host is not granted"};

    StrVec candidates = {0};
    if (address_kind(target.host) == ADDRESS_NAME)
        candidates = resolve(context, target.host);
    else
        PUSH(arena, &candidates, target.host);

    Route route = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        Endpoint address = {host_canonical(arena, candidates.items[i]), target.port};
        const char *refusal = address_refusal(grants, address);
        if (refusal)
            route.refusal = refusal;
        else
            PUSH(arena, &route.addresses, candidates.items[i]);
    }
    if (route.addresses.count)
        route.refusal = NULL;
    return route;
}
