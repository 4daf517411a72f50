/* The proxy's decisions and parsers. Names resolve from a table, and nothing here connects. */
#include "support.h"

#include "sandbox/net/dns.h"
#include "sandbox/net/http.h"
#include "sandbox/sandbox.h"

typedef struct {
    const char *addresses; /* separated by spaces */
    int lookups;
} Zone;

static StrVec look_up(void *context, Str name)
{
    (void)name;
    Zone *zone = context;
    zone->lookups++;
    StrVec found = {0};
    for (Str rest = str_of(zone->addresses); rest.len;)
        PUSH(arena, &found, str_copy(arena, str_cut(&rest, ' ')));
    return found;
}

static Route route(const char *granted, const char *target, Zone *zone)
{
    Endpoints grants = {0};
    Endpoint endpoint;
    for (Str rest = str_of(granted); rest.len;) {
        assert_true(grant_parse(arena, str_cut(&rest, ' '), &endpoint));
        PUSH(arena, &grants, endpoint);
    }
    assert_true(endpoint_parse(arena, str_of(target), &endpoint));
    return route_decide(arena, &grants, endpoint, look_up, zone);
}

static bool is_routed(const char *granted, const char *target, const char *addresses)
{
    Route found = route(granted, target, &(Zone){addresses});
    assert_true(!found.refusal != !found.addresses.count);
    return !found.refusal;
}

static const char *with(const char *start, Str address)
{
    return str_concat(arena, str_of(start), address).ptr;
}

TEST(a_grant_covers_its_own_host_and_port)
{
    const char *public = "203.0.113.7";
    assert_true(is_routed("a.test", "A.Test.:443", public));
    assert_true(is_routed("a.test:443", "a.test:443", public));
    assert_true(is_routed("*.a.test", "x.y.a.test:443", public));
    assert_true(is_routed("2001:db8::1", "[2001:DB8:0::1]:443", NULL));
    assert_false(is_routed("a.test:443", "a.test:80", public));
    assert_false(is_routed("a.test", "x.a.test:443", public));
    assert_false(is_routed("a.test", "a.test.b.test:443", public));
    assert_false(is_routed("*.a.test", "a.test:443", public));
    assert_false(is_routed("*.a.test", "xa.test:443", public));
    assert_false(is_routed("a.test", "203.0.113.7:443", public));
}

TEST(a_name_that_is_not_granted_is_not_resolved)
{
    Zone zone = {"203.0.113.7"};
    assert_non_null(route("a.test", "data.b.test:443", &zone).refusal);
    assert_int_equal(zone.lookups, 0);
}

TEST(inner_addresses_need_their_own_grant)
{
    Str inner = STR("127.0.0.1 127.9.9.9 0.0.0.0 ::1 10.1.2.3 172.31.0.1 192.168.1.1 100.64.0.1 "
                    "169.254.1.1 224.0.0.1 fe80::1 fd12::1 ::ffff:10.0.0.1 64:ff9b::a00:1 "
                    "2002:a00:1::");
    while (inner.len) {
        Str address = str_copy(arena, str_cut(&inner, ' '));
        assert_false(is_routed("a.test", "a.test:80", address.ptr));
        assert_true(is_routed(with("a.test ", address), "a.test:80", address.ptr));
    }
    assert_false(is_routed("a.test 10.0.0.1:81", "a.test:80", "10.0.0.1"));
    assert_true(is_routed("a.test", "a.test:80", "172.32.0.1"));
}

TEST(metadata_is_refused_whatever_is_granted)
{
    Str metadata = STR("169.254.169.254 169.254.170.2 100.100.100.200 168.63.129.16 fd00:ec2::254 "
                       "::ffff:169.254.169.254 64:ff9b::a9fe:a9fe 2852039166 0xa9.0xfe.0xa9.0xfe");
    while (metadata.len) {
        Str address = str_copy(arena, str_cut(&metadata, ' '));
        Route found = route(with("a.test ", address), "a.test:80", &(Zone){address.ptr});
        assert_int_equal(found.addresses.count, 0);
        assert_non_null(strstr(found.refusal, "metadata"));

        SandboxSettings settings = {.hosts = {&address, 1, 1}};
        assert_true(str_contains(sandbox_settle(arena, &settings), STR("metadata")));
    }
}

TEST(only_the_permitted_addresses_of_a_name_are_tried)
{
    Route found = route("a.test", "a.test:80", &(Zone){"10.0.0.1 203.0.113.7 nonsense ::1"});
    assert_null(found.refusal);
    assert_int_equal(found.addresses.count, 1);
    assert_str(found.addresses.items[0], "203.0.113.7");
}

TEST(malformed_grants_are_refused)
{
    Str bad = STR("* *. *.1.2.3.4 .a -a a:0 a:65536 a:+1 a:b a/b a@b [a] [::1 [::1]x :80 a%00");
    Endpoint grant;
    while (bad.len)
        assert_false(grant_parse(arena, str_cut(&bad, ' '), &grant));
}

TEST(a_forwarded_request_is_rewritten_for_its_one_host)
{
    Str request = STR("POST http://A.test?q HTTP/1.1\r\nhost: b.test\r\nProxy-Authorization: x\r\n"
                      "Connection: keep-alive\r\nAccept: */*\r\n\r\nbody");
    ProxyRequest parsed = proxy_request_parse(arena, request);
    assert_int_equal(parsed.kind, PROXY_FORWARD);
    assert_str(endpoint_text(arena, parsed.target), "a.test:80");
    assert_int_equal(parsed.length, request.len - strlen("body"));
    assert_str(proxy_request_head(arena, &parsed, NULL),
               "POST /?q HTTP/1.1\r\nHost: a.test\r\nAccept: */*\r\nConnection: close\r\n\r\n");
    for (size_t length = 0; length < request.len - strlen("body"); length++)
        assert_int_equal(proxy_request_parse(arena, str_slice(request, 0, length)).kind,
                         PROXY_INCOMPLETE);
}

TEST(malformed_requests_are_refused)
{
    static const char *const heads[] = {
        "CONNECT a.test HTTP/1.1",
        "CONNECT a.test:443 HTTP/2",
        "GET / HTTP/1.1",
        "GET ftp://a.test/ HTTP/1.1",
        "GET http://a.test@b.test/ HTTP/1.1",
        "GET http://a.test/\rx HTTP/1.1",
        "GET http://a.test/ HTTP/1.1\r\nHost : b.test",
        "GET http://a.test/ HTTP/1.1\r\nA: b\rHost: b.test",
        "GET http://a.test/ HTTP/1.1\r\nno colon",
        "PUT http://a.test/ HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2",
        "PUT http://a.test/ HTTP/1.1\r\nContent-Length: +1",
        "PUT http://a.test/ HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked",
        "PUT http://a.test/ HTTP/1.1\r\nTransfer-Encoding: chunked, gzip",
    };
    for (size_t i = 0; i < COUNT_OF(heads); i++)
        assert_int_equal(proxy_request_parse(arena, str_format(arena, "%s\r\n\r\n", heads[i])).kind,
                         PROXY_MALFORMED);
}

TEST(a_chunked_body_ends_where_every_reader_agrees)
{
    Str whole = STR("3;x=y\r\nabc\r\nA\r\n0\r\n\r\n56789\r\n0\r\nSum: 1\r\n\r\n");
    Body body = {BODY_CHUNKED};
    assert_int_equal(body_take(&body, str_concat(arena, whole, STR("GET"))), whole.len);
    assert_int_equal(body.stage, BODY_DONE);
    static const char *const doubtful[] = {"1\na",   "1\r\nab", "\r\n",       "0x1\r\n",
                                           "-1\r\n", "1;\ra",   "0\r\na\n\n", "10000000000000001"};
    for (size_t i = 0; i < COUNT_OF(doubtful); i++) {
        body = (Body){BODY_CHUNKED};
        body_take(&body, str_of(doubtful[i]));
        assert_int_equal(body.stage, BODY_BROKEN);
    }
}

TEST(a_query_is_refused_by_name_and_a_truncated_one_ignored)
{
    static const char query[] = "id\1\0\0\1\0\0\0\0\0\0\1a\4test\0\0\1\0\1";
    char name[DNS_NAME_BYTES];
    size_t whole = sizeof query - 1;
    for (size_t length = 1; length < whole; length++)
        assert_int_equal(dns_refuse(arena_copy(arena, query, length), length, name), 0);
    unsigned char *packet = arena_copy(arena, query, whole);
    assert_int_equal(dns_refuse(packet, whole, name), whole);
    assert_string_equal(name, "a.test");
    assert_int_equal(packet[3] & 0xF, 3);                 /* no such name */
    assert_int_equal(dns_refuse(packet, whole, name), 0); /* an answer gets none */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_grant_covers_its_own_host_and_port),
        ARENA_TEST(a_name_that_is_not_granted_is_not_resolved),
        ARENA_TEST(inner_addresses_need_their_own_grant),
        ARENA_TEST(metadata_is_refused_whatever_is_granted),
        ARENA_TEST(only_the_permitted_addresses_of_a_name_are_tried),
        ARENA_TEST(malformed_grants_are_refused),
        ARENA_TEST(a_forwarded_request_is_rewritten_for_its_one_host),
        ARENA_TEST(malformed_requests_are_refused),
        ARENA_TEST(a_chunked_body_ends_where_every_reader_agrees),
        ARENA_TEST(a_query_is_refused_by_name_and_a_truncated_one_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
