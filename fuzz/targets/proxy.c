/* What sandboxed code sends to the proxy, or to the name server. */
#include "sandbox/net/dns.h"
#include "sandbox/net/http.h"
#include "support/properties.h"

/* A hostile name server: every name leads to all that a name must not lead to. */
static StrVec resolve_inwards(void *arena, Str name)
{
    REQUIRE(str_is(name, "example.com") || str_ends(name, STR(".example.org")));
    StrVec addresses = {0};
    for (Str rest = STR("127.0.0.1 169.254.169.254 10.0.0.1 ::1"); rest.len;)
        PUSH(arena, &addresses, str_cut(&rest, ' '));
    return addresses;
}

static void require_only_grants(Arena *arena, Endpoint target)
{
    Endpoints grants = {0};
    for (Str rest = STR("example.com *.example.org:443 192.0.2.1:80"); rest.len;) {
        Endpoint grant;
        REQUIRE(grant_parse(arena, str_cut(&rest, ' '), &grant));
        PUSH(arena, &grants, grant);
    }
    Route route = route_decide(arena, &grants, target, resolve_inwards, arena);
    for (size_t i = 0; i < route.addresses.count; i++)
        REQUIRE(str_is(route.addresses.items[i], "192.0.2.1") && target.port == 80);
}

static void read_request(Arena *arena, Str input)
{
    ProxyRequest request = proxy_request_parse(arena, input);
    if (request.kind != PROXY_TUNNEL && request.kind != PROXY_FORWARD)
        return;
    Str target = endpoint_text(arena, request.target);
    require_printable(target);
    Endpoint again;
    REQUIRE(endpoint_parse(arena, target, &again));
    REQUIRE(str_equal(again.host, request.target.host) && again.port == request.target.port);
    require_only_grants(arena, request.target);
    REQUIRE(request.length <= input.len);
    if (request.kind == PROXY_TUNNEL)
        return;
    Str head = proxy_request_head(arena, &request, NULL), rest = str_skip(input, request.length);
    REQUIRE(str_contains(head, STR("\r\nHost: ")));
    REQUIRE(str_find(head, STR("\r\n\r\n")) == head.len - 4);

    /* A body ends at the same byte however it is cut up. What follows serves as the response. */
    Body whole = request.body, piecemeal = request.body;
    size_t length = body_take(&whole, rest), taken = 0;
    while (body_take(&piecemeal, str_slice(rest, taken, taken + 1)))
        taken++;
    REQUIRE(taken == length && piecemeal.stage == whole.stage);
    REQUIRE(proxy_response_parse(arena, str_skip(rest, length), &request).length <= rest.len);
}

static void read_query(Arena *arena, Str input)
{
    char name[DNS_NAME_BYTES];
    size_t length = dns_refuse(arena_copy(arena, input.ptr, input.len), input.len, name);
    REQUIRE(length <= input.len);
    REQUIRE(length == 0 || memchr(name, '\0', sizeof name));
}

void fuzz(Arena *arena, Str input)
{
    read_request(arena, input);
    read_query(arena, input);
}
