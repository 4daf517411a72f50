#include "sandbox/net/upstream.h"

#include <stdlib.h>

#include "value/codec.h"

static Str variable(const char *lower, const char *upper)
{
    Str value = str_trim(str_of(getenv(lower)));
    return value.len ? value : str_trim(str_of(getenv(upper)));
}

/* [http://][USER:PASSWORD@]HOST[:PORT][/] */
static Upstream upstream_parse(Arena *arena, Str url)
{
    Upstream upstream = {url.len > 0};
    size_t scheme = str_find(url, STR("://"));
    if (scheme != NOT_FOUND && !str_equal_nocase(str_slice(url, 0, scheme), STR("http")))
        return (Upstream){true, "the host's own proxy is not an http:// one"};
    url = str_skip(url, scheme == NOT_FOUND ? 0 : scheme + strlen("://"));
    size_t at = str_find_last_byte(url, '@');
    if (at != NOT_FOUND) {
        Str credentials = codec_percent_decode(arena, str_slice(url, 0, at));
        if (str_find_byte(credentials, ':') == NOT_FOUND)
            credentials = str_concat(arena, credentials, STR(":"));
        upstream.headers = str_format(arena, "Proxy-Authorization: Basic %.*s\r\n",
                                      STR_ARG(codec_base64_encode(arena, credentials)));
        url = str_skip(url, at + 1);
    }
    if (upstream.is_set && !endpoint_parse(arena, str_cut(&url, '/'), &upstream.endpoint))
        upstream.fault = "the variable that names the host's own proxy is not a URL";
    if (!upstream.endpoint.port)
        upstream.endpoint.port = HTTP_PORT;
    return upstream;
}

Upstreams upstreams_from_environment(Arena *arena)
{
    Str plain = variable("http_proxy", "HTTP_PROXY"),
        tunnel = variable("https_proxy", "HTTPS_PROXY"), all = variable("all_proxy", "ALL_PROXY");
    return (Upstreams){upstream_parse(arena, plain.len ? plain : all),
                       upstream_parse(arena, tunnel.len ? tunnel : all),
                       str_replace_byte(arena, variable("no_proxy", "NO_PROXY"), ' ', ',')};
}

/* `*`, a network, an address, or a domain with its subdomains; the last two may have a port. */
static bool exception_covers(Arena *arena, Str exception, Endpoint target)
{
    if (str_is(exception, "*") || network_has(exception, target.host))
        return true;
    str_take(&exception, STR("*"));
    str_take(&exception, STR("."));
    Endpoint named;
    if (!grant_parse(arena, exception, &named) || (named.port && named.port != target.port))
        return false;
    return str_equal(target.host, named.host) ||
           (address_kind(target.host) == ADDRESS_NAME &&
            str_ends(target.host, str_concat(arena, STR("."), named.host)));
}

const Upstream *upstream_for(Arena *arena, const Upstreams *upstreams, Endpoint target, bool tunnel)
{
    const Upstream *upstream = tunnel ? &upstreams->tunnel : &upstreams->plain;
    /* To another machine, loopback would mean its own. */
    if (!upstream->is_set || host_is_loopback(target.host))
        return NULL;
    for (Str rest = upstreams->exceptions; rest.len;)
        if (exception_covers(arena, str_cut(&rest, ','), target))
            return NULL;
    return upstream;
}
