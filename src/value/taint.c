#include "value/value.h"

static const char *const names[] = {"network", "secret",     "cloud-key",    "outside-file",
                                    "decoded", "socket",     "process-list", "plaintext",
                                    "service", "destructive"};

const char *taint_name(unsigned kind)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (kind == 1U << i)
            return names[i];
    return "";
}

unsigned taint_from_name(Str name)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_is(name, names[i]))
            return 1U << i;
    return 0;
}
