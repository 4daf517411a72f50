/* Looks names up with the system's `getent`. A static binary cannot load another machine's name
 * service modules, and getaddrinfo() cannot be interrupted when a run ends. */
#pragma once

#include "base/str.h"

/* The path of `getent`, or the empty string. It is never one in the folder `untrusted`. */
Str resolver_find(Arena *arena, Str untrusted);
/* The addresses of `name`, as text. Gives up once `cancel` is readable, or after `milliseconds`
 * unless that is -1. */
StrVec resolve_name(Arena *arena, Str getent, Str name, int cancel, int milliseconds);
