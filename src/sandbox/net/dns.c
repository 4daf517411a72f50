#include "sandbox/net/dns.h"

enum { DNS_HEADER_BYTES = 12, DNS_LONGEST_LABEL = 63, DNS_TYPE_AND_CLASS = 4 };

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
