/* Constant folding for the encodings that code uses to build text. Results are safe as text. */
#pragma once

#include "value/text.h"

/* Each fails on text that has marks or is not in that encoding. */
bool codec_base64_decode(Arena *arena, Str text, Str *out); /* either alphabet */
bool codec_base32_decode(Arena *arena, Str text, Str *out);
bool codec_hex_decode(Arena *arena, Str text, Str *out);
Str codec_base64_encode(Arena *arena, Str bytes);
/* The bytes themselves, which are not safe as text. */
bool codec_base64_bytes(Arena *arena, Str text, Str *out);

/* These keep marks as they are. */
Str codec_percent_decode(Arena *arena, Str text);
Str codec_rot13(Arena *arena, Str text);
Str codec_reverse(Arena *arena, Str text);
/* Backslash escapes as in `$'…'` and printf; `echo -e` (octal starts with 0, `\c` ends) if `echo`.
 */
Str codec_unescape(Arena *arena, Str text, bool echo);
/* Quotes text so that a shell reads it as one word. */
Str codec_shell_quote(Arena *arena, Str text);
/* Splits into words at white space, honouring quotes and backslashes, as shlex and xargs do. */
StrVec codec_shell_split(Arena *arena, Str text);
