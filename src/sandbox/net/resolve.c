#include "sandbox/net/resolve.h"

#include <unistd.h>

#include "base/limits.h"
#include "sandbox/system.h"

Str resolver_find(Arena *arena, Str untrusted)
{
    StrVec found = programs_on_path(arena, "getent", untrusted);
    if (found.count)
        return found.items[0];
    return access("/usr/bin/getent", X_OK) == 0 ? STR("/usr/bin/getent") : (Str){0};
}

StrVec resolve_name(Arena *arena, Str getent, Str name, int cancel, int milliseconds)
{
    char buffer[8 * KIB];
    const char *argv[] = {getent.ptr, "ahosts", str_copy(arena, name).ptr, NULL};
    Str lines = program_output(argv, cancel, milliseconds, buffer, sizeof buffer);

    /* "192.0.2.7  STREAM example.com", and the same for DGRAM and RAW. */
    StrVec addresses = {0};
    while (lines.len && addresses.count < LIMIT_PROXY_ADDRESSES) {
        Str rest = str_cut(&lines, '\n'), address = str_cut(&rest, ' ');
        if (str_starts(str_trim(rest), STR("STREAM")))
            PUSH(arena, &addresses, str_copy(arena, address));
    }
    return addresses;
}
