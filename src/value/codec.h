/* Constant folding for the encodings that code uses to build text. */
#pragma once

#include "value/text.h"

typedef enum { RADIX_16 = 4, RADIX_32, RADIX_64 } Radix; /* the bits in a digit */

/* Fails on text that has marks or is not in that encoding; base64 may be in either alphabet. The
 * bytes are not safe as text until they have been through text_from_bytes(). */
bool codec_decode(Arena *arena, Radix radix, Str text, Str *bytes);
Str codec_base64_encode(Arena *arena, Str bytes);

typedef enum {
    ESCAPES_C,        /* `$'…'`, and printf's format */
    ESCAPES_ECHO,     /* `echo -e`: octal starts with 0, and `\c` ends the text */
    ESCAPES_ARGUMENT, /* printf's `%b`: the same, but octal need not start with 0 */
    ESCAPES_ZSH,      /* its `$'…'`, which drops a backslash that escapes nothing */
} EscapeStyle;

/* These keep marks as they are, and make none. */
Str codec_percent_decode(Arena *arena, Str text);
Str codec_rot13(Arena *arena, Str text);
Str codec_reverse(Arena *arena, Str text);
Str codec_unescape(Arena *arena, Str text, EscapeStyle style);
/* Quotes text so that a shell reads it as one word. */
Str codec_shell_quote(Arena *arena, Str text);
/* Splits into words at white space, honouring quotes and backslashes, as shlex and xargs do. */
StrVec codec_shell_split(Arena *arena, Str text);
