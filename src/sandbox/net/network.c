#include "sandbox/net/network.h"

#include "base/limits.h"
#include "sandbox/net/resolve.h"

#define LOOPBACK "127.0.0.1"

/* A name gets an address of its own, so that several can have the same port. */
static Str inner_address(Arena *arena, const Network *network, Str host)
{
    if (address_kind(host) != ADDRESS_NAME)
        return host;
    if (str_is(host, "localhost"))
        return STR(LOOPBACK);
    for (size_t i = 0; i < network->services.count; i++)
        if (str_equal(network->services.items[i].target.host, host))
            return network->services.items[i].address;
    return str_format(arena, "127.31.28.%zu", network->services.count + 1);
}

static void add_service(Arena *arena, Network *network, Endpoint grant)
{
    if (!grant.port || str_at(grant.host, 0) == '*' || str_among(grant.host, "0.0.0.0 ::"))
        return;
    Service service = {grant, inner_address(arena, network, grant.host)};
    bool taken = str_is(service.address, LOOPBACK) && grant.port == PROXY_PORT;
    for (size_t i = 0; i < network->services.count; i++)
        taken |= str_equal(network->services.items[i].address, service.address) &&
                 network->services.items[i].target.port == grant.port;
    if (!taken)
        PUSH(arena, &network->services, service);
}

Str network_plan(Arena *arena, const SandboxSettings *settings, Network *network)
{
    StrVec hosts = settings->hosts;
    *network = (Network){0};
    if (!hosts.count)
        return (Str){0};
    network->getent = resolver_find(arena, settings->write);
    network->upstreams = upstreams_from_environment(arena);
    for (size_t i = 0; i < hosts.count; i++) {
        Endpoint grant;
        if (!grant_parse(arena, hosts.items[i], &grant))
            continue;
        if (address_kind(grant.host) == ADDRESS_NAME && !network->getent.len)
            return STR("a host name is granted, but `getent`, which resolves names, is missing");
        PUSH(arena, &network->grants, grant);
        if (network->services.count < LIMIT_SERVICES)
            add_service(arena, network, grant);
    }
    return (Str){0};
}

Str network_hosts_file(Arena *arena, const Network *network)
{
    Buf text = {arena};
    buf_text(&text, LOOPBACK " localhost sandbox\n");
    for (size_t i = 0; i < network->services.count; i++) {
        const Service *service = &network->services.items[i];
        if (address_kind(service->target.host) == ADDRESS_NAME)
            buf_format(&text, "%s %s\n", service->address.ptr, service->target.host.ptr);
    }
    return buf_str(&text);
}
