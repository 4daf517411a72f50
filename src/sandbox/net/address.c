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

socklen_t address_to_socket(Str text, uint16_t port, InternetAddress *address)
{
    char terminated[INET6_ADDRSTRLEN] = "";
    memset(address, 0, sizeof *address);
    if (text.len == 0 || text.len >= sizeof terminated)
        return 0;
    memcpy(terminated, text.ptr, text.len);
    bool is_v6 = strchr(terminated, ':') != NULL;
    address->any.sa_family = is_v6 ? AF_INET6 : AF_INET;
    address->v4.sin_port = htons(port); /* which lies at the same place in both */
    if (is_v6)
        return inet_pton(AF_INET6, terminated, &address->v6.sin6_addr) ? sizeof address->v6 : 0;
    return inet_pton(AF_INET, terminated, &address->v4.sin_addr) ? sizeof address->v4 : 0;
}

static bool range_has(Str first, uint64_t bits, const InternetAddress *address)
{
    InternetAddress start;
    bool is_v6 = address->any.sa_family == AF_INET6;
    if (!address_to_socket(first, 0, &start) || start.any.sa_family != address->any.sa_family ||
        bits > (is_v6 ? 128U : 32U))
        return false;
    const uint8_t *ours = is_v6 ? start.v6.sin6_addr.s6_addr : (uint8_t *)&start.v4.sin_addr;
    const uint8_t *theirs =
        is_v6 ? address->v6.sin6_addr.s6_addr : (const uint8_t *)&address->v4.sin_addr;
    for (unsigned bit = 0; bit < bits; bit++)
        if ((ours[bit / 8] ^ theirs[bit / 8]) & 0x80 >> bit % 8)
            return false;
    return true;
}

AddressKind address_kind(Str canonical_host)
{
    InternetAddress address;
    if (address_to_socket(canonical_host, 0, &address))
        for (size_t i = 0; i < COUNT_OF(ranges); i++)
            if (range_has(str_of(ranges[i].start), ranges[i].bits, &address))
                return ranges[i].kind;
    return ADDRESS_NAME;
}

bool host_is_loopback(Str canonical_host)
{
    return address_kind(canonical_host) == ADDRESS_LOOPBACK || str_is(canonical_host, "localhost");
}

bool network_has(Str network, Str canonical_host)
{
    InternetAddress address;
    Str first = str_cut(&network, '/');
    int64_t bits;
    return str_to_int(network, &bits) && address_to_socket(canonical_host, 0, &address) &&
           range_has(first, (uint64_t)bits, &address);
}

static bool is_made_of(Str text, const char *punctuation)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_word(text.ptr[i]) && !is_one_of(text.ptr[i], punctuation))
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
