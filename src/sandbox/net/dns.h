/* Reads what sandboxed code sends to the name server. */
#pragma once

#include "base/str.h"

enum { DNS_PORT = 53, DNS_NAME_BYTES = 256 };

/* Turns a DNS query, in place, into the answer that there is no such name, and gives that name.
 * Returns the answer's length, or 0 if the packet is not a query. */
size_t dns_refuse(unsigned char *packet, size_t length, char name[DNS_NAME_BYTES]);
