/* What a single word says about secrets. */
#pragma once

#include "base/str.h"

typedef enum {
    HINT_NONE,
    HINT_WEAK, /* as `key` or `auth`: its value is a secret if it looks generated */
    HINT_SURE, /* as `db_password` or `apiKey` */
} Hint;

/* For the name of a variable, a key, a header or an option. */
Hint name_hint(Str name);
/* Whether the word is a token that announces itself with a prefix. */
bool word_is_token(Str word);
/* Whether it is long enough, and mixed enough, to be a generated key rather than a word. */
bool word_looks_generated(Str word);
/* Whether it says that there is a value, or of what type, rather than being one. */
bool word_is_placeholder(Str word);
