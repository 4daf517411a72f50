#pragma once

/* What a build with STILE_SANDBOX=OFF says to whatever would run code. */
#define SANDBOX_ABSENT "the sandbox needs Linux, and this stile was built without it"
