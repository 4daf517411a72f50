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
    size_t bit = str_index_among(name, TAINT_NAMES);
    return bit == NOT_FOUND ? 0 : 1U << bit;
}
